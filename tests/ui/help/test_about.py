import re
import tomllib
from importlib import metadata
from pathlib import Path

from PySide6.QtWidgets import QPlainTextEdit

from referee_screen import __version__
from ui.help import licences

ROOT = Path(__file__).parents[3]


def test_it_gives_the_version_credits_and_licences_with_no_campaign(dm):
    dm.menu("Help", "About")
    for words in (__version__, "Aldeboran", "Red Box", "Mule Abides", "Rients", "Gavin Norman"):
        assert words in dm.text
    page = dm.find("Licence", QPlainTextEdit)
    assert page.toPlainText() == (ROOT / "LICENSE").read_text(encoding="utf-8")
    for name, words in {
        "Open Game License": "OPEN GAME LICENSE",
        "Qt": "LESSER GENERAL PUBLIC LICENSE",
        "Python": "PYTHON SOFTWARE FOUNDATION",
        "Inter": "Open Font License",
        "tinydb": "Markus Siemens",
    }.items():
        dm.choose("Licence of", name)
        assert words in page.toPlainText()


def test_every_library_that_the_app_needs_has_its_licence():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    indirect = [each for name in licences.LIBRARIES for each in metadata.requires(name) or []]
    needed = [*project["dependencies"], *(each for each in indirect if ";" not in each)]
    names = {re.split(r"[^\w-]", each)[0] for each in needed} - {"PySide6-Essentials"}
    assert names == set(licences.LIBRARIES)
    assert names <= licences.every().keys()
