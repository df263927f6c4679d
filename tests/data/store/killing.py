"""Kill a process while it plays, and see what is left. Run as a module, this is that process."""

import subprocess
import sys
import time
from itertools import count
from pathlib import Path
from random import Random

from data.store.keeper import Keeper
from rules.controller import Controller
from rules.creatures import edits
from rules.model.campaign import Campaign
from tests.table import BOOK, TODAY

ROOT = Path(__file__).parents[3]
MARK = "Action "


def marks(campaign: Campaign) -> list[int]:
    texts = (entry.text for entry in campaign.sessions[-1].entries)
    return [int(text.removeprefix(MARK)) for text in texts if text.startswith(MARK)]


def play(path: Path) -> None:
    """Prints each action's number at the moment that the window would show it as saved."""
    opening = Keeper(path.parent / "data", BOOK).open(path)
    file, contents = opening.file, opening.contents
    controller = Controller(contents.campaign, BOOK, lambda sides: 1, file, lambda: TODAY)
    for number in count(len(marks(contents.campaign)) + 1):
        controller.perform(edits.jot(f"{MARK}{number}"))
        assert controller.save_error is None
        sys.stdout.buffer.write(b"%d\n" % number)
        sys.stdout.flush()


def kill(path: Path, chance: Random) -> bool:
    """True if it was caught in the midst of a write. Fails if anything saved is lost."""
    command = [sys.executable, "-m", "tests.data.store.killing", str(path)]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as player:
        try:
            shown, started = [int(player.stdout.readline())], time.monotonic()
            shown.append(int(player.stdout.readline()))
            time.sleep(chance.uniform(0, 3 * (time.monotonic() - started) + 0.002))
        finally:
            player.kill()
        shown += map(int, player.stdout.read().split())
    midway = any(path.parent.glob(".*"))
    kept = marks(Keeper(path.parent / "data", BOOK).open(path).contents.campaign)
    assert kept == list(range(1, len(kept) + 1)), "an action is missing"
    assert len(kept) - shown[-1] in (0, 1), f"{shown[-1]} were shown as saved, {len(kept)} kept"
    assert not any(path.parent.glob(".*")), "a temporary file was left"
    return midway


if __name__ == "__main__":
    play(Path(sys.argv[1]))
