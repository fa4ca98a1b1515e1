"""The native module and the `taquin` command.

They stand outside the package `taquin` so that the command starts without importing NumPy.
"""

import signal
import sys

from . import native


def main() -> int:
    """Run the command, and return its exit status."""
    # The command handles Ctrl-C itself, and Python's handler would swallow it.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return native.run_command(["taquin", *sys.argv[1:]])
