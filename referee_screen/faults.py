"""Unexpected errors: logged to a file, and told in plain words."""

import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import TracebackType

from referee_screen import __version__

LOG = "errors.log"
LONGEST_LOG = 1_000_000  # bytes, after which it makes way for a new one


class Report:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.tell: Callable[[str], None] | None = None

    def __call__(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        details = f" The details are in {self.path}." if self._log(error) else ""
        if sys.stderr:
            sys.__excepthook__(kind, error, trace)
        if self.tell is None:
            return
        with suppress(RuntimeError):  # the window has gone
            if isinstance(error, OSError):
                self.tell(f"That could not be done: {error.strerror or error}.{details}")
            else:
                self.tell(
                    "Something went wrong inside Referee Screen. Any action that it interrupted "
                    f"has been taken back, and the campaign is safe.{details}"
                )

    def _log(self, error: BaseException) -> bool:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with suppress(OSError):
                if self.path.stat().st_size > LONGEST_LOG:
                    self.path.replace(self.path.with_suffix(".old.log"))
            with self.path.open("a", encoding="utf-8", errors="backslashreplace") as log:
                print(f"\n{time.strftime('%Y-%m-%d %H:%M:%S')}, version {__version__}", file=log)
                traceback.print_exception(error, file=log)
        except OSError:
            return False
        return True


def install(folder: Path) -> Report:
    """An exception in a Qt slot stops nothing and, with no console, would be seen by nobody."""
    sys.excepthook = report = Report(folder / LOG)
    return report
