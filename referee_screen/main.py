"""Start-up: arguments, folders, and the wiring of the window."""

import argparse
import gc
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from referee_screen import __version__


def _arguments(given: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="referee-screen", description="A Dungeon Master's screen for Basic/Expert play."
    )
    parser.add_argument("file", nargs="?", type=Path, help="a campaign to open")
    parser.add_argument("--version", action="version", version=f"Referee Screen {__version__}")
    parser.add_argument(
        "--self-check", action="store_true", help="try the sample in a temporary folder, and exit"
    )
    parser.add_argument("-platform", help=argparse.SUPPRESS)  # Qt's own
    return parser.parse_args(given)


def main() -> int:
    arguments = _arguments(sys.argv[1:])
    # Start-up makes much that lasts and little garbage, so collecting would only slow it.
    gc.disable()
    # Imported late, so that --version and --help need no display and no wait.
    from referee_screen.application import Application  # noqa: PLC0415

    platform = ["-platform", arguments.platform] if arguments.platform else []
    application = Application([sys.argv[0], *platform])
    if arguments.self_check:
        from referee_screen import self_check  # noqa: PLC0415

        gc.enable()
        return self_check.run()
    # Python would hear Ctrl+C only in the next slot, as a fault. There is nothing left to save.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    application.open_window(arguments.file)
    gc.freeze()
    gc.enable()
    return application.exec()
