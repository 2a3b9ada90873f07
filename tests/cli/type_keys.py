"""type_keys.py SHELL KEYS: types a line at a real prompt, and prints its arguments."""

import os
import pty
import re
import sys

SHELLS = {
    "bash": (["bash", "--norc"], 'eval "$(kibitz completion bash)"'),
    "zsh": (["zsh", "-f"], 'autoload compinit; compinit -uD; eval "$(kibitz completion zsh)"'),
    "fish": (["fish", "--no-config"], "kibitz completion fish | source"),
}


def await_text(terminal: int, pattern: bytes) -> re.Match[bytes]:
    shown = b""
    while not (found := re.search(pattern, shown)):
        more = os.read(terminal, 4096)
        if b"\x1b[0c" in more:  # Fish 4 asks what the terminal is, and waits.
            os.write(terminal, b"\x1b[?62c")
        shown += more
    return found


def main() -> None:
    command, setup = SHELLS[sys.argv[1]]
    pid, terminal = pty.fork()
    if pid == 0:
        os.execvpe(command[0], command, {**os.environ, "TERM": "vt100", "HOME": os.getcwd()})
    os.write(terminal, f"{setup}; printf 'is%s\\n' ready\n".encode())
    await_text(terminal, rb"isready")
    # Go back to the start of the line, and put printf before the finished words.
    os.write(terminal, f"{sys.argv[2]} END\x01printf '%s|' \n".encode())
    print(await_text(terminal, rb"kibitz\|(.*)END\|")[1].decode(), end="")
    os.close(terminal)
    os.waitpid(pid, 0)


main()
