import re

import pytest
from PySide6.QtCore import QObject, QPoint, Qt, QUrl, Slot
from PySide6.QtGui import QColor, QDesktopServices, QImage
from PySide6.QtTest import QTest

from ui import theme
from ui.help import search, typesetting
from ui.help.manual import ManualWindow, manual_folder
from ui.help.reader import Reader

FILLER = "Words.\n\n" * 80
PAGES = {
    "README.md": "# Start\n\n[Fights](tabs/combat.md), [wounds](tabs/combat.md#wounds--death), "
    "[the web](https://example.invalid/page), [outside](../outside.md), [gone](gone.md) and "
    f"[a program](file:///bin/sh).\n\n{FILLER}[Last](tabs/combat.md)",
    "tabs/combat.md": "# Combat\n\n[Home](../README.md) [Down](#wounds--death)\n\n"
    "![A fight](../wide.png)\n\n![Far away](https://example.invalid/far.png)\n\n"
    f"![Next door](../../outside.png)\n\n{FILLER}## Wounds & death\n\n{FILLER}",
    "../outside.md": "# Outside",
}


class Browser(QObject):
    def __init__(self):
        super().__init__()
        self.opened = []

    @Slot(QUrl)
    def open(self, link):
        self.opened.append(link.toString())


@pytest.fixture
def browser():
    browser = Browser()
    QDesktopServices.setUrlHandler("https", browser, "open")
    yield browser
    QDesktopServices.unsetUrlHandler("https")


@pytest.fixture
def reader(dm, browser, tmp_path):
    folder = tmp_path / "manual"
    (folder / "tabs").mkdir(parents=True)
    for name, text in PAGES.items():
        (folder / name).write_text(text, encoding="utf-8")
    picture = QImage(2000, 1000, QImage.Format.Format_RGB32)
    picture.fill(QColor("red"))
    assert picture.save(str(folder / "wide.png"))
    assert picture.save(str(tmp_path / "outside.png"))
    window = dm.window.beside["manual"] = ManualWindow(folder)
    window.open()
    assert QTest.qWaitForWindowActive(window)
    return window.reader


def styles(reader):
    return [run for b in typesetting.blocks(reader.document()) for run in typesetting.runs(b)]


def links(reader):
    return {cursor.selectedText(): cursor for cursor, style in styles(reader) if style.isAnchor()}


def click(reader, text):
    cursor = links(reader)[text]
    cursor.setPosition(cursor.selectionStart() + 1)
    spot = reader.cursorRect(cursor).center()
    QTest.mouseClick(reader.viewport(), Qt.MouseButton.LeftButton, pos=spot)


def top_line(reader):
    return reader.cursorForPosition(QPoint(30, 8)).block().text()


def test_it_opens_with_no_campaign_and_only_once(dm):
    dm.menu("Help", "Manual")
    dm.menu("Help", "Manual")
    (reader,) = dm.all(Reader)
    assert reader.window() is not dm.window
    assert reader.page == manual_folder() / "README.md"
    assert "No such page" not in reader.toPlainText()


def test_links_lead_between_pages_and_back(dm, reader):
    assert not dm.find("Back").isEnabled()
    click(reader, "Fights")
    assert top_line(reader) == "Combat"
    click(reader, "Home")
    assert top_line(reader) == "Start"
    dm.click("Back")
    assert top_line(reader) == "Combat"
    dm.click("Contents")
    assert top_line(reader) == "Start"


def test_a_link_leads_to_its_heading(reader):
    click(reader, "wounds")
    assert top_line(reader) == "Wounds & death"
    reader.verticalScrollBar().setValue(0)
    click(reader, "Down")
    assert top_line(reader) == "Wounds & death"


def test_back_returns_to_the_place_that_was_left(dm, reader):
    bar = reader.verticalScrollBar()
    bar.setValue(depth := bar.maximum())
    click(reader, "Last")
    assert bar.value() == 0
    dm.press("Alt+Left")
    assert bar.value() == depth > 0


def test_only_a_click_sends_a_web_link_to_the_browser(reader, browser):
    assert not browser.opened
    click(reader, "the web")
    assert browser.opened == ["https://example.invalid/page"]
    assert top_line(reader) == "Start"


def test_what_is_not_in_the_manual_is_plain_words(reader):
    assert set(links(reader)) == {"Fights", "wounds", "the web", "Last"}
    click(reader, "Fights")
    assert sum(style.isImageFormat() for _, style in styles(reader)) == 1
    assert "Far away\nNext door" in reader.toPlainText()


@pytest.mark.parametrize("width", [420, 1100])
def test_a_picture_fits_the_window(dm, reader, width):
    click(reader, "Fights")
    reader.window().resize(width, 600)
    dm.settle()
    (picture,) = (style.toImageFormat() for _, style in styles(reader) if style.isImageFormat())
    assert width - 90 < picture.width() < width
    assert picture.height() == pytest.approx(picture.width() / 2, abs=1)
    assert reader.horizontalScrollBar().maximum() == 0
    assert reader.viewport().grab().toImage().pixelColor(width - 100, 200) == QColor("red")


def test_it_follows_the_theme(dm, reader):
    for _ in range(2):
        dm.window.toggle_theme()
        dm.settle()
        colour = links(reader)["Fights"].charFormat().foreground().color()
        assert colour == theme.current().colour("accent_text")


def test_a_lost_manual_says_so(dm, tmp_path):
    assert "Install the app again" in ManualWindow(tmp_path).reader.toPlainText()


def test_escape_closes_it(dm, reader):
    dm.press("Esc")
    assert not reader.isVisible()


def test_a_search_lists_the_parts_and_lights_the_words(dm, reader):
    dm.press("Ctrl+F")
    dm.type("wounds")
    dm.press("Return")
    assert dm.rows("Places found") == [["Wounds & death", "Combat"], ["Start", "Start"]]
    assert top_line(reader) == "Wounds & death"
    assert [each.cursor.selectedText() for each in reader.extraSelections()] == ["Wound"]
    dm.press("Down")
    assert (top_line(reader), dm.focus) == ("Start", "Search the manual")
    dm.click_row("Places found", "Wounds & death")
    assert top_line(reader) == "Wounds & death"
    dm.fill("Search the manual", "wounds ((((", "Return")
    assert ("Not found." in dm.text, reader.extraSelections()) == (True, [])


@pytest.mark.parametrize(
    ("typed", "page"),
    [("torches", "explore.md"), ("BACKUP", "files.md"), ("moving in", "moving-in.md")],
)
def test_the_real_manual_is_searched(typed, page):
    assert page in [each.page.name for each in search.find(manual_folder(), typed)[:8]]


def test_each_part_found_is_in_view_on_a_page_that_is_all_there(dm, qtbot):
    dm.press("Shift+F1")
    reader = dm.find("Page", Reader)
    dm.fill("Search the manual", "strike again after a kill")
    qtbot.waitUntil(lambda: bool(reader.extraSelections()))
    assert top_line(reader) == "Cleave"
    for width, part in enumerate(search.find(manual_folder(), "critical"), 900):
        reader.go(part.page, part.anchor)
        reader.window().resize(width, 700)
        dm.settle()
        assert reader.document().lastBlock().layout().lineCount(), part.heading


def test_every_link_of_the_real_manual_leads_somewhere():
    folder = manual_folder()
    known = {(each.page.name, each.anchor) for each in search.find(folder, "#")}
    for page in [*folder.glob("*.md"), folder.parent / "README.md"]:
        text = page.read_text(encoding="utf-8")
        for name, anchor in re.findall(r"\]\((?!http|\.\./\.\./)([^)#]*)#?([^)]*)\)", text):
            target = page.parent / (name or page.name)
            assert target.is_file(), (page.name, name)
            if anchor and target.parent == folder:
                assert (target.name, anchor) in known, (page.name, name, anchor)
