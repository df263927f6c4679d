"""The rows of the combat table."""

from functools import partial

from rules import words
from rules.combat import initiative, order, ranks, routines
from rules.creatures import edits
from rules.engine import Action, Game, figures
from rules.model.creature import Creature
from rules.model.fight import Fight, Foe, Place
from rules.typed_numbers import changed
from rules.views import players_view
from ui.kit.grid import Cell, GridRow, Make
from ui.kit.painting import Chip
from ui.shared import chips, corrections


def columns(fight: Fight | None, names: int) -> list[tuple[str, int]]:
    """`names` is the width that the longest name needs."""
    first = [("Count", 52), ("Die", 46)] if fight and fight.system == "individual" else [("Up", 36)]
    rank = [("Rank", 46)] if fight and fight.formation else []
    return [
        *first,
        ("Name", max(150, min(names, 260))),
        ("HP", 90),
        ("AC", 42),
        *rank,
        ("Attack", 0),
        ("Notes", 0),
    ]


def _figures(game: Game, creature: Creature, place: Place | None, veiled: bool) -> list[Cell]:
    id, fight, foe = creature.id, game.fight, isinstance(creature, Foe)
    left = max(0, creature.hp) if creature.dead else creature.hp
    hp = f"{words.figure(left)} / {figures.max_hp(game, creature)}"
    armour = words.figure(figures.armour_class(game, creature))
    cells = [
        Cell(
            creature.name,
            "foe" if foe and place and place.side == "monsters" else "text",
            bold=True,
            struck=creature.dead,
            tip=f"{creature.name}\n{game.monster(creature).powers}".strip() if foe else "",
            edit=partial(edits.rename, id),
        ),
        Cell(
            hp,
            tip="Double-click to correct it: 5, −2, or 5 / 8.",
            edit=partial(corrections.set_hp, game, creature),
        ),
        Cell(
            armour,
            "accent_text" if "AC" in creature.overrides else "text",
            tip=figures.armour_shown(game, creature),
            edit=partial(corrections.override, game, creature, "AC"),
        ),
    ]
    if isinstance(creature, Foe) and veiled:
        cells[1:] = Cell(players_view.state(creature), "dim"), Cell("?", "dim")
    if fight and fight.formation and place:
        rank = place.rank or 1
        cells.append(Cell(str(rank), "dim", edit=lambda t: ranks.set_rank(id, changed(t, rank))))
    armed = not (game.as_it_was(creature).fate or (foe and veiled))
    return [*cells, Cell(routines.shown(game, creature) if armed else "", "dim")]


def _notes(game: Game, creature: Creature, place: Place, at_once: bool) -> tuple[Chip, ...]:
    notes = chips.state(game, creature)
    if at_once:
        notes.append(("simultaneous", "plain"))
    if creature.fate:
        return tuple(notes)
    if place.declared:
        notes.append((f"declared {place.declared[1]}", "good"))
    if place.pinned and (target := game.find(place.target)):
        notes.append((f"on {target.name}", "plain"))
    if isinstance(creature, Foe):
        marks = (
            ("hidden", creature.hidden),
            ("not seen yet", creature.arriving),
            ("marked", creature.marked),
            ("ally", place.side == "party"),
        )
        notes += [(name, "plain") for name, is_so in marks if is_so]
    return (*notes, *([("✓ acted", "plain")] if place.acted else []))


def of_party(game: Game, actor: int | None) -> tuple[list[int], Make]:
    def row(number: int) -> GridRow:
        who = game.party[number]
        notes = Cell(chips=tuple(chips.state(game, who)))
        return GridRow((Cell(), *_figures(game, who, None, False), notes), marked=who.id == actor)

    return [character.id for character in game.party], row


def of_fight(
    game: Game, fight: Fight, actor: int | None, targets: list[int], busy: int | None, veiled: bool
) -> tuple[list[int], Make]:
    """`busy` is in the midst of an action, which waits at a question."""
    acting, places = order.acting(game), order.ranked(game, fight.places)
    individual = fight.system == "individual"
    at_once = individual and len({place.side for place in acting}) > 1
    up = {busy, *(place.id for place in acting)}

    def row(number: int) -> GridRow:
        place = places[number].but(acted=False) if places[number].id == busy else places[number]
        creature, first = game.creature(place.id), [Cell()]
        if individual:
            repeated = number and places[number - 1].count == place.count
            count = str(place.count) if place.count and not repeated else ""
            recount = partial(_set_count, place) if fight.round else None
            die = f"d{place.die if place.count else initiative.die_for(game, creature)}"
            first = [Cell(count, "accent_text", True, edit=recount)]
            first.append(Cell(die if creature.standing else "", "dim"))
        aimed_at = [("target", "warn")] if place.id in targets else []
        notes = Cell(chips=(*aimed_at, *_notes(game, creature, place, at_once and place.id in up)))
        done = place.id not in up and (place.acted or creature.fate is not None)
        cells = (*first, *_figures(game, creature, place, veiled), notes)
        return GridRow(cells, place.id in up, place.id == actor, done)

    return [place.id for place in places], row


def _set_count(place: Place, text: str) -> Action:
    return initiative.set_count(place.id, changed(text, place.count or 0))
