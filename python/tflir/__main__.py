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
    """Restore the default signal handling. Python's would delay Ctrl-C until the work is done."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)


def _fill_closed_streams() -> None:
    """Open the null device on each closed standard stream, as a Rust binary does.

    Otherwise the next file to be opened would get that descriptor, and be used as the stream.
    """
    for descriptor in range(3):
        try:
            os.fstat(descriptor)
        except OSError:
            os.open(os.devnull, os.O_RDWR)


if __name__ == "__main__":
    sys.exit(main())
