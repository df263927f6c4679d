"""The same work in release 0.1.0 and here, in processes that take turns."""

import subprocess
import sys
from contextlib import ExitStack
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from tests.benchmark.launches import ROOT

COMMIT = "a1d5249"
_ATTACKS = """
import sys
from pathlib import Path
from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtWidgets import QApplication
from data.store import layout
from tests.benchmark import campaigns, clicks
from tests.table import BOOK

application, path = QApplication([]), Path(sys.argv[1])
qInstallMessageHandler(lambda *_: None)
path.write_bytes(layout.encode(campaigns.long(), None, BOOK))
table = clicks.Table(path)
for _ in sys.stdin:
    table.attack()
    print(table.times["repainted"][-1], flush=True)
table.dm.quit()
"""


def in_turn(
    folder: Path, scripts: dict[str, tuple[bool, str]], times: int
) -> dict[str, list[float]]:
    """Each script says if it is for the release, and answers a line with a figure.

    Nothing, in a copy without git's history.
    """
    try:
        packed = subprocess.check_output(["git", "archive", "--format=zip", COMMIT], cwd=ROOT)
    except (OSError, subprocess.CalledProcessError):
        return {}
    ZipFile(BytesIO(packed)).extractall(folder / COMMIT)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    found = {name: [] for name in scripts}
    with ExitStack() as stack:
        players = {}
        for name, (released, script) in scripts.items():
            command = [sys.executable, "-c", script, str(folder / f"{name}.campaign")]
            root = folder / COMMIT if released else ROOT
            players[name] = stack.enter_context(subprocess.Popen(command, cwd=root, **pipes))
        for _ in range(times):
            for name, player in players.items():
                print(file=player.stdin, flush=True)
                found[name].append(float(player.stdout.readline()))
    return found


def attacks(folder: Path, times: int) -> dict[str, list[float]]:
    """Milliseconds from click to repainted."""
    return in_turn(folder, {"then": (True, _ATTACKS), "now": (False, _ATTACKS)}, times)
