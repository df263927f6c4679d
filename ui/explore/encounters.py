"""Wandering monsters, survivors, and the line that prepares an encounter."""

from collections.abc import Callable
from functools import partial

from rules import words
from rules.combat import meeting, muster
from rules.dungeon import writing
from rules.engine import Action, Game
from rules.explore import wandering
from rules.library import tables
from rules.model.dungeon import DEEPEST, Contents
from rules.model.fight import Fight
from rules.model.world import Encounter
from rules.refusal import Refusal
from rules.views import key
from ui.desk import Desk
from ui.kit.controls import Entries
from ui.kit.pen import Pen
from ui.shared import parts, rooms, stat_field

_AT_LARGE = 8


def to_combat(desk: Desk, action: Action) -> None:
    if desk.perform(action):
        desk.host.go("Combat")


def met(ui: Pen, desk: Desk, encounter: Encounter) -> None:
    game = desk.game
    monster = wandering.kind_met(game, encounter)
    with ui.row("encounter", role="due", pad=(10, 8)):
        with ui.column(gap=1, stretch=1):
            what = words.sentence(wandering.shown(game, encounter))[:-1]
            ui.text(f"{what}, {encounter.distance} away", "foe")
            surprise = meeting.surprise_shown(
                encounter.party_surprised, encounter.monsters_surprised
            )
            ui.text(f"{surprise}. {encounter.reaction}", "small")
        if monster:
            parts.try_the_fight(ui, desk, "link", "encounter")
            ui.button("Fight", partial(to_combat, desk, wandering.fight()), "primary", key="F")
        ui.button("No fight", wandering.let_pass())


def checks(ui: Pen, desk: Desk) -> None:
    if desk.secrets_hidden:
        ui.text("Hidden, as is any monster that wanders by. F9 shows them.", "small")
        return
    game = desk.game
    delve = game.campaign.delve
    ground = partial(
        wandering.set_ground, level=delve.level, outdoors=delve.outdoors, table=delve.table
    )
    with ui.flow():
        ui.number(
            "Dungeon level",
            delve.level,
            lambda n: ground(level=n),
            1,
            DEEPEST,
            prefix="Level ",
            live=False,
        )
        options = {"": "The level's table", **tables.own_names(game)}
        ui.choice("Wandering table", options, delve.table, lambda key: ground(table=key))
        if speaker := meeting.speaker(game):
            names = {c.id: f"{c.name} speaks" for c in meeting.speakers(game)}
            tip = "The speaker's Charisma counts for the reaction."
            ui.choice("Speaker", names, speaker.id, meeting.set_speaker, tip=tip, most=170)
        tip = "Distances are in yards, and missiles pass any number of ranks."
        ui.check("Outdoors", delve.outdoors, lambda on: ground(outdoors=on), tip=tip)
    with ui.row(gap=4):
        every, chance = game.rules.wander_every, game.rules.wander_chance
        often = f"{chance} in 6, every {words.counted(every, 'turn').removeprefix('1 ')}"
        tip = "Set under House Rules."
        ui.label(often if every and chance else "No checks", "small", stretch=1, tip=tip)
        why_not = "" if chance else "The chance is set to nothing under House Rules."
        ui.button("Check now", wandering.check_now(), "small", key="W", why_not=why_not)
        tip = "Rolls on the table, with no check."
        ui.button("Send one", wandering.meet_now(), "small", tip=tip)


def _prepare(game: Game, text: str) -> Action:
    """Plain names are looked up and rolled at once. Anything more is read as a key would be."""
    from data.importers.keys import typed  # noqa: PLC0415 (it is slow, and seldom wanted)

    name, what = typed.titled(text)
    read = typed.read(game, what)
    there = read.contents
    if there == Contents(tuple(each for each in there.monsters if each.plain)):
        return writing.prepare(what, name)
    return writing.prepare_room(name, there, words.sentence(what) if read.unread else "")


def _suggestions(game: Game, text: str) -> list[str]:
    name, colon, monsters = text.rpartition(":")
    return [name + colon + each for each in stat_field.suggestions(game, monsters)]


def prepare_line(ui: Pen, desk: Desk, look: Callable[[int], None]) -> None:
    def prepare(text: str) -> None:
        count = len(game.campaign.rooms)
        if not desk.perform(_prepare(game, text)):
            raise Refusal(desk.complaint)  # so that what was typed stays
        for room in desk.game.campaign.rooms[count:]:
            look(room.id)
            desk.host.refresh()

    game, hint = desk.game, "Guard room: 4 orcs and a wolf"
    tip = "Adds a room. Hit points, a stat line, a trap and treasure can go in too."
    suggest = partial(_suggestions, game)
    ui.line("Prepare an encounter", prepare, hint=hint, suggest=suggest, tip=tip)


def at_large(ui: Pen, desk: Desk) -> None:
    """Paused fights, and survivors who belong to no room."""
    game = desk.game
    fights = [f for f in game.campaign.fights if f.paused and (f.room is None or f.round)]
    if not fights:
        return
    with ui.card("Paused fights and survivors", gap=4):
        for fight in fights[-_AT_LARGE:]:
            with ui.row(fight.id, gap=4):
                foes = words.dotted(", ".join(f.name for f in fight.foes), key.wounds(fight.foes))
                ui.label(f"{fight.title} ({len(fight.foes)})", stretch=1, tip=foes)
                verb, start = "Resume" if fight.round else "Start", muster.resume(fight.id)
                name = fight.title
                ui.button(verb, partial(to_combat, desk, start), "small", name=f"Start {name}")
                ui.button("Discard", muster.discard(fight.id), "link", name=f"Discard {name}")
                if not fight.started:
                    parts.options(ui, name, partial(_each_kind, desk, fight))
        if more := len(fights[:-_AT_LARGE]):
            ui.label(f"And {more:,} earlier, which show as these go.", "small")


def _each_kind(desk: Desk, fight: Fight) -> Entries:
    kinds = [
        (rooms.called(desk.game, foes), rooms.survivor_options(desk, fight, foes))
        for _, foes in rooms.survivors([fight])
    ]
    return kinds[0][1] if len(kinds) == 1 else kinds
