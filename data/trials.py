"""The worker process that plays trials: a job comes in, and reports go out a line at a time."""

import gc
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from time import monotonic

import msgspec

from data.rulebook import BundledRulebook
from rules.model.journal import Entry
from rules.model.record import Record
from rules.refusal import Refusal
from rules.rulebook import Rulebook
from rules.trials.plan import Plan
from rules.trials.scene import Scene
from rules.trials.trial import Outcome, Trial

FLAG = "--trial-worker"  # by which the frozen app knows that it is one: see packaging/launch.py
HOME = Path(__file__).parent.parent  # where a worker finds the app's packages
_EVERY = 0.1  # seconds between reports
_NICE = 15
_YOUNG = 50_000  # objects between collections. Nearly all are freed without one


class Job(Record, frozen=True):
    scenes: tuple[Scene, ...]  # two for a comparison
    plan: Plan
    seed: int
    numbers: tuple[int, ...]
    worded: bool = False


class Report(Record, frozen=True):
    outcomes: dict[int, tuple[Outcome, ...]] = {}  # by the trial's number, one for each scene
    left_out: dict[str, set[str]] = {}
    journal: tuple[Entry, ...] = ()
    refusal: str = ""


def command(share: int, of: int) -> list[str]:
    """For the worker that plays that share of a job."""
    way = [FLAG] if getattr(sys, "frozen", False) else ["-m", __name__]
    return [sys.executable, *way, str(share), str(of)]


def trial(job: Job, scene: Scene, number: int, book: Rulebook) -> Trial:
    """Its dice follow from the seed and its number, whoever plays it and after whatever else."""
    lots = Random(job.seed << 32 | number).random
    return Trial(scene, job.plan, book, lambda sides: int(lots() * sides) + 1, lots, job.worded)


def reports(job: Job, book: Rulebook) -> Iterator[Report]:
    report, due = Report(), 0.0
    for number in job.numbers:
        played = [trial(job, scene, number, book) for scene in job.scenes]
        try:
            report.outcomes[number] = tuple(each.run() for each in played)
        except Refusal as refusal:
            yield Report(refusal=str(refusal))
            return
        for whose, names in (pair for each in played for pair in each.left_out.items()):
            report.left_out.setdefault(whose, set()).update(names)
        if job.worded or monotonic() >= due or number == job.numbers[-1]:
            yield report.but(journal=tuple(played[0].session.entries))
            report, due = Report(), monotonic() + _EVERY


def spare_the_collector() -> None:
    gc.freeze()
    gc.set_threshold(_YOUNG)


def serve(arguments: Sequence[str]) -> int:
    share, of = map(int, arguments)
    if sys.platform != "win32":  # which favours the window in front by itself
        os.nice(_NICE)
    job = msgspec.json.decode(sys.stdin.buffer.read(), type=Job)
    spare_the_collector()
    for report in reports(job.but(numbers=job.numbers[share::of]), BundledRulebook()):
        sys.stdout.buffer.write(msgspec.json.encode(report) + b"\n")
        sys.stdout.buffer.flush()
    return 0


if __name__ == "__main__":
    sys.exit(serve(sys.argv[1:]))
