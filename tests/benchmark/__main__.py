"""`python3 dev.py bench`: the figures of docs/speed.md. It exits with 1 if a target is missed."""

import argparse
import os
import platform
import sys
from collections import defaultdict
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import PySide6
from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from data.store.keeper import Keeper
from tests.benchmark import (
    campaigns,
    imports,
    launches,
    release,
    report,
    tour,
    trials,
    unended,
)
from tests.benchmark.clicks import Table
from tests.data.store import killing
from tests.table import BOOK

ATTACKS, LAUNCHES, SLOW_THINGS = 31, 31, 5


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def time_launches(paths: dict[str, Path | None], figures: dict[str, dict]) -> None:
    """In turns, so that a busy spell falls on all alike. The first warms the caches."""
    for turn in range(LAUNCHES + 1):
        for name, path in paths.items():
            usable, memory = launches.launch(path)
            if turn:
                figures[name]["launch"].append(usable)
                figures[name]["memory"].append(memory)


def time_clicks(paths: dict[str, Path], figures: dict[str, dict]) -> None:
    tables = {name: Table(path) for name, path in paths.items()}
    for times, step in (
        (ATTACKS, lambda table: (table.attack(), table.write_bare())),
        (1, Table.visit_tabs),
        (SLOW_THINGS, Table.back_up),
    ):
        for _ in range(times):
            for table in tables.values():
                step(table)
    for _ in range(SLOW_THINGS if "five" in tables else 0):
        tables["five"].insert_by_stock()
    for name, table in tables.items():
        figures[name].update(table.times, size=paths[name].stat().st_size)
        table.dm.quit()


def time_crowds(keeper: Keeper, folder: Path, figures: dict[str, dict]) -> None:
    """The same new campaign, with 40 and with 400 in the fight. They take turns."""
    sizes = {f"{campaigns.COMBATANTS * scale} in a fight": scale for scale in (1, 10)}
    tables = {
        name: Table(keeper.create(folder / f"{name}.campaign", campaigns.new(scale)).path)
        for name, scale in sizes.items()
    }
    for _ in range(ATTACKS):
        for table in tables.values():
            table.attack()
    for name, table in tables.items():
        figures[name].update(table.times)
        table.dm.quit()


def main() -> int:
    parser = argparse.ArgumentParser(prog="dev.py bench", description=__doc__)
    parser.add_argument("--kills", type=int, default=200, help="how often to kill a process")
    parser.add_argument("--small", action="store_true", help="leave out the tenfold campaign")
    arguments = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication([])
    qInstallMessageHandler(lambda _, __, text: None if "does not support" in text else say(text))
    makers = {"new": campaigns.new, "five": campaigns.long, "fifty": lambda: campaigns.long(10)}
    figures = defaultdict(lambda: defaultdict(list))
    # Not the system's temporary folder, which may be in memory, where fsync is free.
    (scratch := launches.ROOT / "build").mkdir(exist_ok=True)
    with TemporaryDirectory(prefix="bench-", dir=scratch) as folder:
        say("Building the campaigns")
        keeper, paths = Keeper(Path(folder), BOOK), {}
        for name in list(makers)[: 2 if arguments.small else 3]:
            paths[name] = keeper.create(Path(folder, f"{name}.campaign"), makers[name]()).path
        large = {name: paths.pop(name) for name in ["fifty"] if name in paths}
        say("Launching")
        time_launches({"empty": None, "five": paths["five"], **large}, figures)
        say("Clicking")
        time_clicks(paths, figures)
        time_clicks(large, figures)
        time_crowds(keeper, Path(folder), figures)
        figures["release"] = release.attacks(Path(folder), 2 * ATTACKS)
        figures.update(unended.actions(Path(folder)))
        say("Touring every feature")
        tours = tour.take(keeper, Path(folder), list(tour.SIZES)[: 1 if arguments.small else 2])
        say("Trying fights")
        figures["rates"] = trials.rates(Path(folder))
        figures["meanwhile"] = trials.meanwhile(paths["five"])
        figures.update(trials.through_the_window(Path(folder)))
        say("Importing")
        pastes = imports.paste_each(Path(folder))
        say(f"Killing a playing process {arguments.kills} times")
        chance = Random(1)
        midway = sum(killing.kill(paths["five"], chance) for _ in range(arguments.kills))
    table, reached = report.targets(figures, tours)
    print(
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
        f"Python {platform.python_version()}, "
        f"PySide6 {PySide6.__version__} ({application.platformName()})",
        table,
        report.details(figures),
        report.steps(tours),
        report.trials(figures),
        report.imports(pastes),
        f"Killed {arguments.kills} times, {midway} of them in the midst of a write: the file was "
        "always whole, and held every action that had been shown as saved.",
        sep="\n\n",
    )
    return 0 if reached else 1


if __name__ == "__main__":
    sys.exit(main())
