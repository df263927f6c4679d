"""Unexpected errors: logged to a file, and told in plain words."""

import logging
import sys
from collections.abc import Callable
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from referee_screen import __version__

LOG = "errors.log"


class Report:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.tell: Callable[[str], None] | None = None

    def __call__(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        logging.getLogger().error("Version %s", __version__, exc_info=(kind, error, trace))
        if self.tell is None:
            sys.__excepthook__(kind, error, trace)
        elif isinstance(error, OSError):
            self.tell(f"That could not be done: {error}.")
        else:
            self.tell(
                "Something went wrong inside Referee Screen. No action is ever left half done, "
                f"so the campaign is safe. The details are in {self.path}."
            )


def install(folder: Path) -> Report:
    """An exception in a Qt slot stops nothing and, with no console, would be seen by nobody."""
    report = Report(folder / LOG)
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    handler = RotatingFileHandler(report.path, "a", 1_000_000, 1, "utf-8", delay=True)
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    logging.getLogger().addHandler(handler)
    sys.excepthook = report
    return report
