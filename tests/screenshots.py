"""Redraws the manual's pictures from the sample: `python3 dev.py screenshots`."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.dm import DM
from tests.ui.material import paste
from tests.ui.rulebook.test_own_rules import write_swig
from ui.shared import trying

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
PASTED = (
    "9. CISTERN. The water is waist deep.\n3 Weir Eels: AC 13, HD 2+1, hp 9, 12, 7, MV 90' (30'), "
    "#AT 2 fins + bite, D 1-4/1-4/1-8 + poison, Save F2, ML 8, AL N. Regenerates 2. "
    "They shun light."
)


def take(dm, name):
    dm.settle()
    image = dm.window.grab().toImage().convertToFormat(QImage.Format.Format_RGB888)
    assert image.save(str(PICTURES / f"{name}.png"), quality=0)


def tour(dm):
    dm.click("Open the sample")
    # A round of play, so that the journal shows a fight and not last session's judgements.
    dm.press(*"A" * 4)
    take(dm, "combat")
    dm.click("End fight")
    dm.click("Count as overcome")
    dm.tab("Explore")
    dm.click("Form up, two abreast")
    dm.click_row("Rooms", "Eel well")
    dm.find("Edit the room")
    take(dm, "explore")
    dm.click("Edit the room")
    take(dm, "places")
    dm.click("Try the fight")
    dm.enter("Add monsters to the trial", "3 ogres")
    while trying.of(dm.window.desk).workers.busy:
        QTest.qWait(50)
    take(dm, "trial")
    dm.tab("Explore")
    dm.click("Journey…")
    dm.click("Add a leg")
    dm.choose("Terrain of leg 2", "Forest")
    dm.choose("Way of leg 2", "Across country")
    dm.fill("Miles of leg 2", 40)
    dm.click("Set off")
    dm.dice("d6=6,6 d6=6,6,6 d6=1,6,6")
    dm.click("Go on")
    take(dm, "road")
    dm.press("Ctrl+Z", "Ctrl+Z", "Ctrl+L")
    take(dm, "calendar")
    dm.menu("File", "Export a session report…")
    take(dm, "report")
    dm.tab("Explore")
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
    write_swig(dm)
    dm.fill("Text", "Once a day, a swig of wine steadies you.", "Tab")
    dm.menu("Limits of power 1", "Uses up an item")
    take(dm, "rulebook")
    dm.menu("File", "Import monsters")
    paste(dm, PASTED)
    take(dm, "import")


if __name__ == "__main__":
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = QApplication([])
    PICTURES.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder:
        referee = DM(Path(folder))
        tour(referee)
        referee.quit()
