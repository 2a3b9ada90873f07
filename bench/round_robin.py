"""Times a class's round robin with and without the sandbox.

    python3 bench/round_robin.py --kibitz build/release/bin/kibitz

The class has 30 copies of the C starter. Unless --sound is given, ten of them are broken.
"""

import argparse
import resource
import subprocess
import tempfile
import time
from pathlib import Path

STARTER = Path(__file__).parents[1] / "examples/bots/gm_c.c"
PLAY = "static void play(int side) {"

# What each does on its third move.
FAULTS = {
    "crashes": "abort();",
    "quits": 'puts("#quit"); fflush(stdout); return;',
    "hangs": "pause();",
    "detaches": "if (fork() == 0) setsid(); pause();",
    "floods": 'for (;;) puts("more");',
    "cheats": 'puts("MOVE a 1 TO a 8"); fflush(stdout); return;',
    "usurps": 'puts("#master"); fflush(stdout); return;',
    "swells": "for (;;) { char* volatile p = malloc(1 << 20); memset(p, 1, 1 << 20); }",
}


def write_class(folder: Path, sound: bool) -> None:
    starter = "#include <unistd.h>\n" + STARTER.read_text()
    sources = {}
    if not sound:
        sources = {"unbuilt": starter + "oops", "exits": "int main() {}"}
        for name, fault in FAULTS.items():
            sources[name] = starter.replace(PLAY, f"{PLAY} static int n; if (++n == 3) {{{fault}}}")
    sources |= {f"student{i}": starter for i in range(30 - len(sources))}
    folder.mkdir()
    for name, source in sources.items():
        (folder / f"{name}.c").write_text(source)


def cpu_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kibitz", default="kibitz")
    parser.add_argument("--sound", action="store_true", help="break none of the bots")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bots = Path(folder, "class")
        write_class(bots, arguments.sound)
        command = [arguments.kibitz, "tournament", "breakthrough", "--bots", str(bots)]
        command += ["--games", "2", "--move-time", "1", "--memory", "64", "--threads", "4"]
        for name, flags in {"without": ["--no-sandbox"], "with": []}.items():
            start, cpu = time.monotonic(), cpu_seconds()
            subprocess.run(
                [*command, *flags, "--out", f"{folder}/{name}"], check=True, capture_output=True
            )
            seconds, cpu = time.monotonic() - start, cpu_seconds() - cpu
            print(f"{name} the sandbox: {seconds:.1f} s, {cpu:.1f} s of CPU time")


if __name__ == "__main__":
    main()
