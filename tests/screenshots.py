"""Redraws the manual's pictures from the sample: `python3 dev.py screenshots`."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from tests.dm import DM

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"


def take(dm, name):
    dm.settle()
    image = dm.window.grab().toImage().convertToFormat(QImage.Format.Format_RGB888)
    assert image.save(str(PICTURES / f"{name}.png"), quality=0)


def tour(dm):
    dm.click("Open the sample")
    # A round of play, so that the journal shows a fight and not last session's judgements.
    dm.press(*"A" * 7)
    take(dm, "combat")
    dm.click("End fight")
    dm.click("Count as overcome")
    dm.tab("Explore")
    dm.click("Form up, two abreast")
    take(dm, "explore")
    dm.click("End adventure")
    dm.click("Divide the spoils")
    while dm.prompt:
        dm.press("Return" if dm.window.desk.controller.question else "F8")
    dm.tab("Downtime")
    take(dm, "downtime")
    dm.tab("Hiring")
    take(dm, "hiring")
    dm.tab("Alignment")
    dm.click("Sister Maud's history")
    take(dm, "alignment")
    dm.tab("Party")
    dm.click("Quillon's sheet")
    take(dm, "party")
    dm.tab("Tables")
    take(dm, "tables")


if __name__ == "__main__":
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = QApplication([])
    PICTURES.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder:
        referee = DM(Path(folder))
        tour(referee)
        referee.quit()
