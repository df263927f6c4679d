"""Nothing secret is on the screen under F9, in the player window, or in an export as offered."""

import re
from contextlib import suppress
from random import Random
from typing import get_args

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractItemView, QComboBox, QWidget

from data.contents import SECTIONS
from data.exporters import roster_csv
from data.exporters.character_sheet import character_sheet
from data.exporters.glance import glance
from data.exporters.handout import handout
from rules.adventure import haul
from rules.characters import sheet
from rules.combat import initiative, muster, sighting
from rules.creatures import edits, events, status
from rules.dungeon import writing as writing_rooms
from rules.engine import Action
from rules.explore import wandering
from rules.homebrew import writing
from rules.library import bestiary, rooms, tables
from rules.model.calendar import Event
from rules.model.creature import Trait
from rules.model.homebrew import OwnRule
from rules.model.magic import MagicItem
from rules.model.power import Effect, Modifier, Power, Scene
from rules.model.table import Row, Table
from rules.road import journeys
from rules.views import chronicle
from tests.delves import dungeon_moves
from tests.moves import SECRET, fight_moves, moves, play, scene
from tests.roads import THE_WAY, year_moves
from tests.table import dummy
from tests.ui.combat.scenes import skirmish
from tests.ui.party.steps import open_sheet
from ui.registry import TABS

# Besides the word, a secret is marked by a figure or a monster that nothing else has.
MARKS = re.compile(rf"{SECRET}|camel|medusa|\+7\b|\b37 ?%|point: 37|\b7,?717\b", re.I)
FATES = ("natural 1", "hit", "attacked", "night in town", "night in camp", "level gained")
REVEALING = ("identify item", "hide monsters", "report line")
PAGES = (
    "House Rules",
    "Bestiary",
    "Magic items",
    "Charts",
    "End adventure",
    "Judge and end the session",
    "Locations",
    "Calendar",
    "Savings and the common fund",
)


def readable(window):
    """All that a widget holds, whether or not it is in view."""
    for widget in window.findChildren(QWidget):
        for name in ("text", "toPlainText", "placeholderText", "toolTip", "windowTitle"):
            if hasattr(widget, name):
                yield getattr(widget, name)()
        yield from (widget.accessibleName(), widget.accessibleDescription())
        if isinstance(widget, QComboBox):
            yield from map(widget.itemText, range(widget.count()))
        if isinstance(widget, QAbstractItemView) and hasattr(widget, "table"):
            for row in map(widget.table.row, range(widget.table.rowCount())):
                yield from (f"{cell.text} {cell.tip} {cell.chips}" for cell in row.cells)
    yield from (action.text() for action in window.findChildren(QAction))


def assert_no_secret(texts):
    assert [text for text in texts if MARKS.search(str(text))] == []


def marked(seed):
    ref = scene(seed, initiative="side" if seed % 2 else "individual")
    bruno = ref["Bruno"].id
    rumours = Table(f"{SECRET} rumours", "1d2", (Row(1, 2, f"1 {SECRET} beast"),))
    tell = (Effect("damage", amount="1"), Effect("trait"), Effect("table", "zodiac"))
    lurking = (
        Power(f"{SECRET} luck", modifiers=(Modifier("hit", 1), Modifier("AC", 1))),
        Power(f"{SECRET} wish", "action", "self", tell, scenes=get_args(Scene), price=1),
        Power(f"{SECRET} aura", "round", "foes", (Effect("yours", SECRET), Effect("disarm"))),
        *(Power(f"{SECRET} fate", when, "self", tell, text=SECRET) for when in FATES),
    )
    for action in (
        writing.keep("rules", "", OwnRule(f"{SECRET} law", SECRET, SECRET, False, powers=lurking)),
        writing.keep("magic_items", "", MagicItem(f"{SECRET} orb", "misc", SECRET, in_hoards=True)),
        writing.set_trait(bruno, 0, Trait(f"{SECRET} doom", SECRET, lurking[:1], secret=True)),
        edits.set_house_rule("disfavour", 37), sheet.set_text(bruno, "notes", SECRET),
        bestiary.keep((dummy(f"{SECRET} beast"),)), tables.keep(rumours),
        writing_rooms.prepare("2 medusas", SECRET), haul.add_item(f"{SECRET} sword +7"),
        muster.add_arrivals((muster.Arrival(dummy("Grue", powers=SECRET), "1", (7_717,)),)),
        muster.add_monsters("2 camels", hidden=True), initiative.next_turn(),
        events.keep(Event(0, 2, f"{SECRET} raid")), edits.jot(f"{SECRET} note"),
    ):  # fmt: skip
        ref.do(action)
    ref.do(haul.hand_over(ref.campaign.adventure.items[-1].id, bruno))
    ref.do(status.add_condition((ref["Grue"].id,), f"{SECRET} charm"))
    ref.do(wandering.set_ground(1, False, ref.campaign.tables[-1].key))
    return ref


def gives_it_away(ref, action: Action):
    """On purpose: the DM shows a monster or names an item, and then it is no secret."""
    arguments = action.arguments
    brought = [each.monster.name for each in arguments.get("arrivals", ())]
    if action.name == "resume fight":
        brought = [f.kinds for f in ref.campaign.fights if f.id == arguments["fight"]]
    if action.name == "meet in room":
        room = rooms.known(ref.game, arguments["room"])
        brought = [each.name for each in room.contents.monsters if each.kind or each.figures]
        brought += [fight.kinds for fight in rooms.fights(ref.game, room.id)]
    if action.name == "fight wanderer":
        met = ref.campaign.delve.encounter
        brought = [wandering.shown(ref.game, met)] if met else []
    if action.name == "stand in":
        brought = [ref.game.table(arguments["key"]).name]
    return action.name in REVEALING or any(map(MARKS.search, brought))


def posted(game):
    """All that goes to the players of the campaign's story."""
    versions = (chronicle.report, chronicle.full_log)
    reports = [write(game, session) for session in game.campaign.sessions for write in versions]
    return [*reports, glance(game, range(game.campaign.next_id))]


def look_everywhere(dm):
    for tab in TABS:
        dm.tab(tab)
        assert_no_secret(readable(dm.window))
    for section in SECTIONS.values():
        dm.click(section)
        assert_no_secret(readable(dm.window))
    for character in dm.game.at_table:
        dm.right_click(dm.piece(character.name), "Open the sheet")
        assert_no_secret(readable(dm.window))
    game = dm.window.desk.controller.game
    sheets = (character_sheet(game, character) for character in game.roster)
    assert_no_secret([roster_csv(game), handout(game), *sheets, *posted(game)])


@pytest.mark.parametrize("seed", range(4))
def test_random_play_leaks_no_marked_secret(dm, seed):
    ref, chance = marked(seed), Random(seed)
    dm.take_over(ref)
    dm.click("Player window")
    dm.activate()
    ref.controller = dm.window.desk.controller
    ref.do(edits.set_dice_mode(chance.choice(["app", "real"])))

    def glance():
        assert_no_secret([dm.window.in_play.players.view])
        dm.press("F9")
        assert_no_secret(readable(dm.window))
        dm.press("F9")

    for step in range(60):
        try:
            action = chance.choice([*moves(ref, chance), *fight_moves(ref.game, chance)])()
        except IndexError:
            continue
        if not gives_it_away(ref, action):
            dm.tab(chance.choice(list(TABS)))
            play(ref, chance, action, glance if step % 3 == 0 else lambda: None)
            glance()
        if step % 20 == 0:
            dm.press("F9")
            look_everywhere(dm)
            dm.press("F9")


def test_nothing_that_is_done_with_a_key_leaks_it(dm):
    ref, chance = marked(0), Random(0)
    dm.take_over(ref)
    dm.click("Player window")
    dm.activate()
    ref.controller = dm.window.desk.controller
    dm.tab("Explore")
    start = ref.campaign
    for make in dungeon_moves(ref.game, chance):
        with suppress(IndexError):
            if not gives_it_away(ref, action := make()):
                play(ref, chance, action)
        dm.press("F9")
        assert_no_secret([dm.window.in_play.players.view, *readable(dm.window)])
        assert_no_secret(posted(ref.game))
        dm.press("F9")
        ref.controller.replace("the start", start)


def test_nothing_on_the_road_or_the_calendar_or_in_the_savings_leaks(dm):
    ref, chance = marked(0), Random(0)
    ref.do(muster.discard(ref.game.fight.id))
    ref.do(journeys.set_off(THE_WAY.but(to=ref.campaign.dungeons[0].levels[0].id), keep=True))
    dm.take_over(ref)
    dm.click("Player window")
    dm.activate()
    ref.controller = dm.window.desk.controller
    start = ref.campaign
    for step, make in enumerate(year_moves(ref.game, chance)):
        with suppress(IndexError):
            if not gives_it_away(ref, action := make()):
                play(ref, chance, action)
        dm.tab(("Explore", "Downtime")[step % 2])
        dm.press("F9")
        seen = [dm.window.in_play.players.view, *readable(dm.window), *posted(ref.game)]
        assert_no_secret(seen)
        assert not re.search(r"is lost|do not know|to go|77 miles", str(seen)), action
        dm.press("F9")
        ref.controller.replace("the start", start)


def test_one_who_is_killed_by_a_hidden_monster_is_on_the_roll_without_its_name():
    ref = marked(1)
    ref.do(status.set_fate((ref["Bruno"].id,), "dead", "Camel 1's bite"))
    assert_no_secret(posted(ref.game))
    assert "Something unseen" in posted(ref.game)[0]


def test_the_search_would_find_them(dm):
    dm.take_over(marked(1))
    found = set(MARKS.findall(" ".join(readable(dm.window)).lower()))
    assert {"hush", "camel", "medusa", "+7", "point: 37", "7,717"} <= found


@pytest.mark.parametrize("hidden_first", [True, False])
def test_no_page_shows_one(dm, hidden_first):
    dm.take_over(marked(1))
    for menu, page in (
        *(("Campaign", page) for page in PAGES),
        ("Edit", "Command palette"), ("Edit", "Search the journal"),
        ("File", "Import monsters"), ("File", "Print character sheets"),
        ("File", "Export a session report…"), ("File", "Print the campaign at a glance"),
        ("Explore", "Plan a journey"),
    ):  # fmt: skip
        dm.press(*["F9"] * hidden_first)
        dm.menu(menu, page)
        dm.press(*["F9"] * (not hidden_first))
        assert_no_secret(readable(dm.window))
        dm.press("F9")


def test_undo_does_not_say_what_was_done(dm):
    dm.new_campaign()
    dm.tab("Explore")
    dm.enter("Prepare an encounter", "2 medusas")
    assert "Undo preparing 2 medusas" in dm.text
    dm.press("F9")
    dm.click("Undo the last action")
    assert_no_secret(readable(dm.window))


def test_secrets_stay_hidden_after_a_restart(sample):
    for hidden in (True, False):
        sample.press("F9")
        sample.restart()
        assert ("secrets hidden" in sample.text) == hidden


def test_half_a_note_and_an_open_form_are_put_away_and_come_back(dm):
    skirmish(dm).press("V")
    dm.type(SECRET)
    dm.fill("Dice line", SECRET, "F9")
    assert_no_secret(readable(dm.window))
    dm.press("F9")
    assert [dm.find(name).text() for name in ("Dice line", "What")] == [SECRET, SECRET]


def test_editing_a_sheet_under_f9_loses_no_secret(dm):
    dm.take_over(marked(1))
    dm.press("F9")
    open_sheet(dm, "Bruno")
    dm.enter("XP", "+5")
    sword = [field for field in dm.all() if field.accessibleName() == "Quantity of Sword"][-1]
    sword.setFocus()
    dm.type("2")
    dm.press("Return", "F9")
    assert dm["Bruno"].notes == SECRET
    assert [i.title for i in dm["Bruno"].items if i.known_as] == [f"{SECRET} sword +7"] * 2


def test_a_hidden_monsters_turn_is_not_passed_over_under_f9(dm):
    skirmish(dm, "d6=1,6", rats=(5,))
    dm.window.desk.perform(sighting.hide((dm["Rat"].id,), True))
    dm.press("F9", "N")
    assert "Press F9 to go on" in dm.prompt
    dm.press("F9")
    assert dm.find("Who acts").currentText() == "Rat"


def test_monsters_are_hidden_by_mouse_before_the_players_see_them(dm):
    dm.new_campaign()
    dm.enter_character("Bruno")
    dm.click("Player window")
    dm.activate()
    players = dm.window.in_play.players
    dm.enter("Add monsters", "3 wights")
    assert "Wight" not in players.accessibleDescription()
    dm.click_on("Wight 1")
    dm.click_on("Wight 2", modifier=Qt.KeyboardModifier.ControlModifier)
    dm.menu("More", "Hide from the players")
    dm.click("Show the monsters")
    assert [seen.name for seen in players.view.monsters] == ["Wight"]


def test_the_roster_is_offered_without_its_secrets(sample):
    sample.menu("File", "Export the roster as CSV…")
    sample.click("Save the roster…")
    sample.give_file(path := sample.folder / "roster.csv")
    assert b"Aldith" in path.read_bytes()
    assert b"Alignment score" not in path.read_bytes()


def test_a_roll_that_is_typed_blind_does_not_show_the_secrets(dm):
    skirmish(dm).choose("Who rolls", "Dice: all dice are real")
    dm.press("F9")
    dm.enter("Dice line", "d6")
    dm.type("4")
    dm.press("Return", "Space")
    assert "A question is waiting" in dm.prompt
    dm.press("F9", "4", "Return")
    assert "1d6: 4" in dm.journal
