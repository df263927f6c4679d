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
from rules.road import evasion
from rules.views import key
from ui.desk import Desk
from ui.kit import keys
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
            said = "They have caught the party" if encounter.caught else surprise
            ui.text(f"{said}. {encounter.reaction}", "small")
        if monster:
            parts.try_the_fight(ui, desk, "link", "encounter")
            if game.campaign.delve.outdoors:
                _evade(ui, game, encounter)
            ui.button("Fight", partial(to_combat, desk, wandering.fight()), "primary", key="F")
        ui.button("No fight", wandering.let_pass())


def _evade(ui: Pen, game: Game, encounter: Encounter) -> None:
    chance, covered = (evasion.odds(game, encounter, cover)[0] for cover in (False, True))
    with ui.column("evading", gap=0):
        tip = "If it fails, they may be caught, or lose the day in running."
        ui.button(f"Evade: {chance}%", evasion.evade(), name="Evade", tip=tip)
        if covered != chance:
            tip = "Where you judge that there is cover, such as thick woods."
            ui.button(
                f"in cover: {covered}%", evasion.evade(True), "link", name="Evade in cover", tip=tip
            )


def checks(ui: Pen, desk: Desk) -> None:
    if desk.secrets_hidden:
        ui.text(f"Hidden, as is any monster that wanders by. {keys.secrets()} shows them.", "small")
        return
    game = desk.game
    delve = game.campaign.delve
    ground = partial(
        wandering.set_ground, level=delve.level, outdoors=delve.outdoors, table=delve.table
    )
    with ui.flow():
        if delve.outdoors and not game.campaign.journey:
            terrains = parts.terrains(game, delve.terrain)
            now = delve.terrain if delve.terrain in terrains else next(iter(terrains))
            ui.choice("Terrain", terrains, now, lambda key: ground(terrain=key))
        elif not delve.outdoors:
            choose = lambda n: ground(level=n)  # noqa: E731
            ui.number("Dungeon level", delve.level, choose, 1, DEEPEST, prefix="Level ", live=False)
        options = {
            "": f"The {'terrain' if delve.outdoors else 'level'}'s table",
            **tables.own_names(game),
        }
        ui.choice("Wandering table", options, delve.table, lambda key: ground(table=key))
        if speaker := meeting.speaker(game):
            names = {c.id: f"{c.name} speaks" for c in meeting.speakers(game)}
            tip = "The speaker's Charisma counts for the reaction."
            ui.choice("Speaker", names, speaker.id, meeting.set_speaker, tip=tip, most=170)
        if not game.campaign.journey:
            tip = "The terrain's monsters come, at distances in yards. Missiles pass any rank."
            ui.check("Outdoors", delve.outdoors, lambda on: ground(outdoors=on), tip=tip)
    with ui.row(gap=4):
        chance, tip = wandering.odds(game), "Set under House Rules, and outdoors by the terrain."
        ui.label(
            f"{chance} in 6, {_how_often(game)}" if chance else "No checks",
            "small",
            stretch=1,
            tip=tip,
        )
        why_not = "" if chance else "Nothing is met in this terrain."
        ui.button("Check now", wandering.check_now(), "small", key="W", why_not=why_not)
        tip = "Rolls on the table, with no check."
        ui.button("Send one", wandering.meet_now(), "small", tip=tip)


def _how_often(game: Game) -> str:
    rules = game.rules
    if game.campaign.journey:
        by_day = [f"{rules.road_checks} by day"] if rules.road_checks else []
        return words.listed([*by_day, *(["1 in camp"] if rules.camp_check else [])]) or "unchecked"
    if not (every := wandering.every(game)):
        return "when you check"
    return f"every {words.counted(every, 'turn').removeprefix('1 ')}"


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
