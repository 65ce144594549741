"""The `tflir` command, which is the same code as the Rust binary."""

import os
import signal
import sys

from . import _native


def main() -> int:
    """Run the command with the arguments of this process, and return its exit status."""
    _restore_signals()
    _fill_closed_streams()
    return _native.run_command(["tflir", *sys.argv[1:]])


def _restore_signals() -> None:
    """Undo what the interpreter set up, which would hold Ctrl-C back until the work is done."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)


def _fill_closed_streams() -> None:
    """Do as a Rust binary does, so that no file that is opened later becomes a standard stream."""
    for descriptor in range(3):
        try:
            os.fstat(descriptor)
        except OSError:
            os.open(os.devnull, os.O_RDWR)


if __name__ == "__main__":
    sys.exit(main())
