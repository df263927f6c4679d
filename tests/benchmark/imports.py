"""Pastes into the real previews, small and at the limit. Times are in milliseconds."""

from pathlib import Path
from statistics import median

from PySide6.QtWidgets import QAbstractButton, QApplication

from rules.model.dungeon import MOST_ROOMS
from tests.benchmark.campaigns import KEY_ROOM
from tests.benchmark.clicks import now
from tests.dm import DM
from tests.ui.material import start

KINDS = {
    "Import a dungeon key": ("", KEY_ROOM, "Rooms read", "Add the rooms"),
    "Import monsters": (
        "",
        "Eel {n}th: AC 7, HD 2, hp 9, MV 90', #AT 1 bite, D 1d6 + poison, ML 8. Regenerates 2.",
        "Monsters read",
        "Add to the bestiary",
    ),
    "Import a table": (
        "", "{n}. Blow {n} does double damage, and the foe is stunned for 1d3 rounds.", "Rows",
        "Add the table",
    ),
    "Import characters": (
        "Name\tClass\tHP\tItems\n", "Hand {n}\tFighter 2\t9\tsword; chain; 6 torches; a goat",
        "Characters read", "Add {n:,} characters",
    ),
}  # fmt: skip
SIZES = {10: 7, 500: 3, 10_000: 1}  # entries, and how often each is timed


def timed(step, *arguments) -> float:
    started = now()
    step(*arguments)
    return now() - started


def paste_each(folder: Path) -> list[tuple[str, ...]]:
    """A row for each kind and size: the paste, a click on an entry, and taking them in."""
    rows, dm = [], start(DM(folder / "imports"))
    for title, (heading, line, grid, accept) in KINDS.items():
        for most, times in SIZES.items():
            size = min(most, MOST_ROOMS) if line is KEY_ROOM else most
            lines = (line.format(n=n) for n in range(1, size + 1))
            QApplication.clipboard().setText(heading + "\n".join(lines))
            figures = []
            for _ in range(times):
                dm.menu("File", title)
                paste = timed(dm.press, "Ctrl+V")
                dm.activate()
                dm.find(grid).setFocus()
                click = median(timed(dm.press, "Down") for _ in range(5))
                taking = timed(dm.find(accept.format(n=size), QAbstractButton).click)
                figures.append((paste, click, taking + timed(dm.settle)))
                dm.click(f"Undo {dm.window.desk.undo_name}")
            shown = (f"{median(each):,.0f} ms" for each in zip(*figures, strict=True))
            rows.append((f"{title}: {size:,}", *shown))
    dm.quit()
    return rows
