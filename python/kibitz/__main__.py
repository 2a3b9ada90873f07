"""The `kibitz` command: the bundled binary, told which Python runs its py: agents."""

import os
import signal
import sys
from pathlib import Path


def main() -> None:
    binary = Path(__file__).parent / "bin" / "kibitz"
    os.environ.setdefault("KIBITZ_PYTHON", sys.executable)
    # Python ignores these, and the binary would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(binary, [Path(sys.argv[0]).name, *sys.argv[1:]])


if __name__ == "__main__":
    main()
