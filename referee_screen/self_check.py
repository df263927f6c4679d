"""`--self-check`: the sample is opened in a temporary folder, played, saved and opened again.

It also touches all that is loaded late or by plugin, which is what a frozen build can lack.
"""

import pkgutil
import sys
import traceback
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from PySide6.QtCore import QCoreApplication, QDeadlineTimer, QThread
from PySide6.QtGui import QFontDatabase, QImage

from data import exporters, importers
from referee_screen.application import surroundings
from rules.creatures import edits
from rules.model.rule_pack import Pack
from ui import theme
from ui.frame import menus
from ui.frame.window import MainWindow
from ui.help import licences, search
from ui.printing.pages import HandoutPage, SheetsPage
from ui.registry import TABS
from ui.shared import trying

TRIALS, _WORKERS_WITHIN = 6, 120_000  # ms
NOTE = "A note from the self-check: ½ × ’"
# The least that passes for an OpenDocument spreadsheet.
_ROWS = "".join(
    f'<table:table-row><table:table-cell office:value-type="float" office:value="{roll}"/>'
    '<table:table-cell office:value-type="string"><text:p>Rats</text:p></table:table-cell>'
    "</table:table-row>"
    for roll in range(1, 5)
)
SPREADSHEET = {
    "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
    "META-INF/manifest.xml": "<manifest:manifest/>",
    "content.xml": f'<office:body><table:table table:name="A">{_ROWS}</table:table></office:body>',
}


def _expect(holds: object, what: str) -> None:
    if not holds:
        raise RuntimeError(what)


def _import_everything() -> None:
    for package in map(import_module, ("rules", "data", "ui")):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)


def _play(window: MainWindow) -> None:
    window.files.open_sample()
    _expect(window.files.opened, "the sample did not open")
    for tab in TABS:
        _expect(window.in_play.go(tab).placed, f"the {tab} tab is empty")
        QCoreApplication.processEvents()
        _expect(not window.grab().isNull(), f"the {tab} tab was not painted")
    for action in (edits.jot("3d6"), edits.jot(NOTE), edits.set_dice_mode("real"), edits.jot("d8")):
        _expect(window.desk.perform(action), f"an action was refused: {window.desk.complaint}")
    error = window.desk.controller.save_error
    _expect(not error, f"the campaign was not saved: {error}")
    path, played = window.files.current.file.path, window.desk.game.campaign
    window.files.close()
    window.files.open(path)
    _expect(window.desk.game.campaign == played, "the campaign reopened differently")
    _expect(window.desk.controller.question, "the open question did not come back")
    window.desk.controller.answer({0: "5"})
    _expect(window.desk.controller.undo_name, "the resumed action did not finish")


def _export_and_import(window: MainWindow, folder: Path) -> None:
    game = window.desk.game
    roster, pack, sheet = folder / "party.csv", folder / "rules.toml", folder / "table.ods"
    roster.write_bytes(exporters.roster_csv(game))
    _expect(importers.read_roster_file(roster, game.book), "the roster was not read back")
    pack.write_text(exporters.pack_toml(Pack.of(game.campaign)), encoding="utf-8")
    rules = importers.read_pack(pack, game.book).house_rules
    _expect(rules == game.campaign.house_rules, "the house rules were read back differently")
    with ZipFile(sheet, "w", ZIP_DEFLATED) as archive:
        for name, text in SPREADSHEET.items():
            archive.writestr(name, text)
    _expect(len(importers.read_table_file(sheet).rows) == 4, "the spreadsheet was misread")
    _expect(importers.read_stat_line("```statblock\nhd: 2\n```").hit_dice, "YAML was misread")
    for encoding in ("cp1252", "utf-16"):
        (table := folder / "table.txt").write_text(f"1-3 {NOTE}\n4-6 Rats", encoding=encoding)
        _expect(importers.read_table_file(table).rows[0].text == NOTE, f"{encoding} was misread")


def _try_a_fight(window: MainWindow) -> None:
    tried = trying.of(window.desk)
    tried.trials, deadline = TRIALS, QDeadlineTimer(_WORKERS_WITHIN)
    window.in_play.open("trial", "monster", window.desk.game.bestiary["orc"], "4")
    while tried.workers.busy and not deadline.hasExpired():
        QCoreApplication.processEvents()
        QThread.msleep(10)
    _expect(len(tried.outcomes) == TRIALS, f"the workers played no trials. {tried.refusal}")
    window.in_play.close_page()


def _look(window: MainWindow) -> None:
    for style in ("Regular", "Bold"):
        _expect(style in QFontDatabase.styles(theme.FAMILY), f"the {style} font is missing")
    _expect(not window.windowIcon().pixmap(32).isNull(), "the app's icon was not drawn")
    _expect(not QImage(theme.ASSETS / "icons" / "tick.svg").isNull(), "SVG is not read")


def _print(window: MainWindow) -> None:
    for kind in (SheetsPage, HandoutPage):
        pdf = kind(window.desk, lambda *_: None).make().pdf()
        _expect(b"/FontFile" in pdf, f"the PDF of “{kind.title}” has no text")
    # Only loaded: to make a printer would be to ask the system for its printers.
    import_module("PySide6.QtPrintSupport")


def _read_help(window: MainWindow) -> None:
    window.show_beside("manual")
    manual = window.beside["manual"]
    _expect(manual.reader.page.is_file(), "the manual is missing")
    for page in sorted(manual.reader.folder.rglob("*.md")):
        manual.reader.go(page)
    _expect(search.find(manual.reader.folder, "torch"), "the manual cannot be searched")
    window.show_beside("about", window.home.version)
    missing = {"Qt", "Inter", *licences.LIBRARIES} - licences.every().keys()
    _expect(not missing, f"licences are missing: {', '.join(sorted(missing))}")


def _check(folder: Path) -> None:
    window = MainWindow(surroundings(folder / "data", folder / "documents"), menus.build)
    try:
        window.show()
        _play(window)
        _export_and_import(window, folder)
        _try_a_fight(window)
        _look(window)
        _print(window)
        _read_help(window)
        _import_everything()
    finally:
        window.close()


def run() -> int:
    # An exception in a slot or in painting would otherwise pass unnoticed.
    faults: list[BaseException] = []
    sys.excepthook = lambda kind, error, trace: faults.append(error)
    try:
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            _check(Path(folder))
    except Exception as error:
        faults.append(error)
    for fault in faults:
        print("Self-check failed:", "".join(traceback.format_exception(fault)), file=sys.stderr)
    if not faults:
        print("Self-check passed.")
    return int(bool(faults))
