"""Wandering monsters, and the encounters that are prepared ahead."""

from functools import partial

from rules import words
from rules.combat import meeting, muster
from rules.engine import Action, Game
from rules.explore import wandering
from rules.model.world import Encounter
from ui.desk import Desk
from ui.kit.pen import Pen
from ui.shared import stat_field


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
    own = {t.key: t.name for t in game.campaign.tables if t.key not in game.book.table_keys}
    with ui.flow():
        ui.number(
            "Dungeon level",
            delve.level,
            lambda n: ground(level=n),
            1,
            99,
            prefix="Level ",
            live=False,
        )
        tables = {"": "The level's table", **own}
        ui.choice("Wandering table", tables, delve.table, lambda key: ground(table=key))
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


def _prepare(text: str) -> Action:
    name, _, monsters = text.rpartition(":")
    return muster.prepare(monsters, name)


def _suggestions(game: Game, text: str) -> list[str]:
    name, colon, monsters = text.rpartition(":")
    return [name + colon + each for each in stat_field.suggestions(game, monsters)]


def prepared(ui: Pen, desk: Desk) -> None:
    game = desk.game
    if desk.secrets_hidden:
        ui.text("Hidden. F9 shows them.", "small")
        return
    for fight in (fight for fight in game.campaign.fights if fight.paused):
        with ui.row(fight.id, gap=4):
            foes = ", ".join(foe.name for foe in fight.foes)
            ui.label(f"{fight.title} ({len(fight.foes)})", stretch=1, tip=foes)
            verb, start = "Resume" if fight.round else "Start", muster.resume(fight.id)
            ui.button(verb, partial(to_combat, desk, start), "small", name=f"Start {fight.title}")
            ui.button("Discard", muster.discard(fight.id), "link", name=f"Discard {fight.title}")
    hint, suggest = "Guard room: 4 orcs and a wolf", partial(_suggestions, game)
    ui.line("Prepare an encounter", _prepare, hint=hint, suggest=suggest)
