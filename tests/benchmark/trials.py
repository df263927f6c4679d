"""Trials: how many a second, against release 0.1.0, and what the window feels of them."""

from collections import defaultdict
from pathlib import Path
from time import perf_counter

from PySide6.QtCore import QEventLoop, QTimer

from tests.benchmark import release
from tests.benchmark.clicks import Table
from tests.benchmark.imports import timed
from tests.dm import DM
from tests.table import Referee
from tests.trials import TO_THE_END, prepared, six_fighters
from ui.shared import trying

TURNS, RUNS, ATTACKS = 15, 3, 31
ORCS = "6 fighters, 8 orcs"
# The clicks that a trial makes, with nothing to paint and nothing saved.
_THROUGH_THE_CONTROLLER = """
import sys, time
from random import Random
from rules.combat import attack, ending, initiative, morale, muster, order
from rules.controller import Controller
from tests.table import BOOK, Referee

ref, lots = Referee(), Random(1).random
for name in ("Ada", "Bo", "Cy", "Di", "Ed", "Flo"):
    ref.add(name, hp=6, gear=["sword", "chain", "shield"])
ref.store.save = lambda *_: None

def fight():
    table = Controller(ref.campaign, BOOK, lambda n: int(lots() * n) + 1, ref.store, lambda: "")
    def do(action):
        table.perform(action)
        while table.question:
            table.answer(button=2 if "will die" in table.question.title else 0)
    do(muster.add_arrivals((muster.Arrival(BOOK.monsters["orc"], "8"),)))
    while any(each.standing for each in table.campaign.characters):
        if not (foes := [foe for foe in table.game.fight.foes if foe.standing]):
            return do(ending.end_fight())
        if table.game.fight.morale_due:
            do(morale.check())
        elif not (up := order.acting(table.game)):
            do(initiative.next_turn())
        elif up[0].side == "party":
            do(attack.attack(up[0].id, (foes[0].id,)))
        else:
            do(attack.group_attack(up[0].id))

for _ in sys.stdin:
    start = time.process_time()
    for _ in range(100):
        fight()
    print(100 / (time.process_time() - start), flush=True)
"""
_AS_TRIALS = """
import sys, time
from data import trials
from tests.trials import against, outcomes, six_fighters

setting = against(six_fighters(), "orc", "8")
trials.spare_the_collector()
for seed, _ in enumerate(sys.stdin):
    start = time.process_time()
    outcomes(setting, times=400, seed=seed)
    print(400 / (time.process_time() - start), flush=True)
"""


def rates(folder: Path) -> dict[str, list[float]]:
    """Fights a CPU-second."""
    scripts = {
        "then": (True, _THROUGH_THE_CONTROLLER),
        "controller": (False, _THROUGH_THE_CONTROLLER),
        "now": (False, _AS_TRIALS),
    }
    return release.in_turn(folder, scripts, TURNS)


def _veterans() -> Referee:
    ref = Referee()
    for name in ("Ada", "Bo"):
        ref.add(name, level=5, hp=26, gear=["sword", "plate", "shield"], rank=1)
    prayers = prepared("Cure Light Wounds", "Cure Light Wounds", "Hold Person", "Bless")
    ref.add("Col", "cleric", 5, 20, gear=["mace", "plate", "shield"], prepared=prayers, rank=2)
    spells = prepared("Sleep", "Magic Missile", "Web", "Mirror Image", "Fire Ball")
    ref.add("Mim", "magic-user", 5, 12, gear=["dagger"], prepared=spells, rank=3)
    bow = ["long bow", "arrows", "sword", "chain"]
    ref.add("Lia", "elf", 4, 16, gear=bow, prepared=prepared("Sleep", "Shield", "Web"), rank=2)
    ref.add("Tam", "thief", 6, 16, gear=["short bow", "arrows", "sword", "leather"], rank=3)
    return ref


FIGHTS = {
    ORCS: (six_fighters, "orc", "8", "open"),
    "6 veterans, a red dragon": (_veterans, "red_dragon", "1", "open"),
    "6 veterans, an NPC party with casters": (_veterans, "expert_adventurers", "1", "ranks"),
    "6 veterans, 100 goblins": (_veterans, "goblin", "100", "open"),
    "The same, in a corridor": (_veterans, "goblin", "100", "corridor"),
}


def _until(done) -> None:
    """In the event loop, which sleeps as the app's does."""
    loop, timer = QEventLoop(), QTimer(interval=10)
    timer.timeout.connect(lambda: done() and loop.quit())
    timer.start()
    loop.exec()


def _try(dm: DM, key: str, count: str, ground: str, cores: int) -> dict[str, float]:
    tried = trying.of(dm.window.desk)
    tried.workers.cores, tried.plan = cores, TO_THE_END
    opening = timed(
        lambda: (dm.window.in_play.open("trial", "monster", dm.game.kind(key), count), dm.settle())
    )
    tried.plan = TO_THE_END.but(ground=ground)
    start = perf_counter()
    tried.sow(1)
    _until(lambda: "%" in dm.find("The party wins").accessibleDescription())
    first = perf_counter() - start
    _until(lambda: not tried.workers.busy)
    whole = perf_counter() - start
    assert len(tried.outcomes) == tried.trials
    dm.press("Escape")
    return {"open": opening, "first": 1_000 * first, "whole": 1_000 * whole}


def through_the_window(folder: Path) -> dict[str, dict[str, list[float]]]:
    """In milliseconds, with the workers' starting counted."""
    figures = defaultdict(lambda: defaultdict(list))
    for name, (party, *fight) in FIGHTS.items():
        dm = DM(folder / f"trials {len(figures)}")
        dm.take_over(party())
        for cores in (1, 2) * RUNS if name == ORCS else (2,):
            for step, time in _try(dm, *fight, cores).items():
                figures[name][step if cores == 2 else f"{step}, one core"].append(time)
        dm.quit()
    return figures


def meanwhile(path: Path) -> dict[str, list[float]]:
    """An attack in the five-year campaign, while every core plays trials and while none does."""
    table, figures = Table(path), defaultdict(list)
    tried = trying.of(table.dm.window.desk)
    for _ in range(RUNS):
        for name in ("idle", "busy"):
            if name == "busy":
                tried.trials = 100_000
                tried.begin(("fight",))
                _until(lambda: tried.outcomes)
            for _ in range(ATTACKS // RUNS):
                table.attack()
                figures[name].append(table.times["repainted"][-1])
            assert tried.workers.busy == (name == "busy")
            tried.close()
    table.dm.quit()
    return figures
