import json
import os
import random
import subprocess
import sys
from collections import Counter

import pytest

from referee_screen import __version__
from referee_screen.application import fair_die
from tests.data.store.killing import ROOT
from tests.data.store.shelf import SAMPLE

# The real start-up, with the user's folders moved, which reports what it shows and quits.
LAUNCH = """
import json, sys
from PySide6.QtCore import QStandardPaths, QTimer
from PySide6.QtWidgets import QLabel
from referee_screen import application, main

home, opening = sys.argv.pop(1), application.Application.open_window
QStandardPaths.writableLocation = lambda place: f"{home}/{place.name}"

def open_window(self, path):
    window = opening(self, path)
    def report():
        labels = [label.text() for label in window.findChildren(QLabel) if label.isVisible()]
        print(json.dumps([window.windowTitle(), " ".join(labels)]))
        window.close()
    QTimer.singleShot(0, lambda: 1 / 0 if path is None else None)
    QTimer.singleShot(0, lambda: QTimer.singleShot(0, report))

application.Application.open_window = open_window
sys.exit(main.main())
"""


def run(folder, *arguments):
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, check=True, timeout=120
    ).stdout.decode()


def test_an_argument_opens_and_is_remembered_and_the_hook_is_in_place(tmp_path):
    (tmp_path / "Old.campaign").write_bytes(SAMPLE.read_bytes())
    title, text = json.loads(run(tmp_path, "-c", LAUNCH, tmp_path, "Old.campaign"))
    assert (title, "went wrong" in text) == ("Old – Referee Screen", False)

    (elsewhere := tmp_path / "elsewhere").mkdir()
    title, text = json.loads(run(elsewhere, "-c", LAUNCH, tmp_path))
    assert (title, "went wrong" in text) == ("Old – Referee Screen", True)
    data = tmp_path / "AppLocalDataLocation"
    assert b"ZeroDivisionError" in (data / "errors.log").read_bytes()
    assert list((data / "Locks").iterdir()) == []


def test_the_version(tmp_path):
    said = run(tmp_path, "-m", "referee_screen", "--version")
    assert said.strip() == f"Referee Screen {__version__}"


@pytest.mark.parametrize("sides", [2, 3, 4, 6, 8, 10, 12, 20, 100])
def test_the_apps_die_is_exactly_fair(sides, monkeypatch):
    """Each pattern of random bits is offered once."""
    patterns, faces = iter(range(2 ** sides.bit_length())), Counter()
    monkeypatch.setattr(random.SystemRandom, "getrandbits", lambda _, bits: next(patterns))
    with pytest.raises(StopIteration):  # noqa: PT012
        while True:
            faces[fair_die(sides)] += 1
    assert faces == Counter(range(1, sides + 1))


def test_the_window_stays_whatever_opening_raises(tmp_path):
    broken = f"import data.store.keeper as k; k.Keeper.open = None\n{LAUNCH}"
    title, text = json.loads(run(tmp_path, "-c", broken, tmp_path, "Old.campaign"))
    assert (title, "went wrong" in text) == ("Referee Screen", True)
