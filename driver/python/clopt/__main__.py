"""The `clopt` command: the process becomes the program that the package carries."""

import os
import signal
import sys

from ._native import PROGRAM


def main() -> None:
    # Python ignores these, and a program under `clopt run` would inherit that.
    for number in signal.SIGPIPE, signal.SIGXFSZ:
        signal.signal(number, signal.SIG_DFL)
    os.execv(PROGRAM, [str(PROGRAM), *sys.argv[1:]])


if __name__ == "__main__":
    main()
