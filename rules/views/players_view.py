"""All that the players may know. Their window is built from this value and nothing else."""

from collections import Counter

from rules import words
from rules.combat import order
from rules.creatures import lights
from rules.engine import Game, conditions, figures
from rules.model.creature import Creature
from rules.model.fight import Foe
from rules.model.record import Record
from rules.views import order_of_play, veil
from rules.views.order_of_play import Step

RESULTS = 6
_SEARCHED = 1_000  # entries, of which a horde's attacks may fold away hundreds
LEGIBLE = 24  # monsters that can be listed one by one


class Seen(Record, frozen=True):
    name: str
    state: str  # "5/8" for the party; a word for a monster
    health: int | None = None  # per cent; never for a monster
    conditions: tuple[str, ...] = ()
    acting: bool = False
    standing: bool = True


class PlayersView(Record, frozen=True):
    campaign: str
    time: str
    heading: str
    turn: str
    order: tuple[Step, ...]
    party: tuple[Seen, ...]
    monsters: tuple[Seen, ...]
    lights: tuple[str, ...]
    results: tuple[str, ...]
    told: str = ""  # what the DM has sent of a room's text to read aloud


def state(foe: Foe) -> str:
    if foe.fate and not foe.dead:
        return foe.fate.kind
    return "down" if not foe.standing else "hurt" if foe.hp < foe.max_hp else "unhurt"


def _seen(game: Game, creature: Creature, acting: set[int]) -> Seen:
    known = (c for c in conditions.gravest_first(creature) if conditions.is_plain(c, creature))
    held = tuple(dict.fromkeys(condition.name for condition in known))
    if isinstance(creature, Foe):
        return Seen(
            creature.name, state(creature), None, held, creature.id in acting, creature.standing
        )
    if game.fight and creature.id in game.fight.left and game.fight.begun:
        held += ("not in the fight",)
    most = figures.max_hp(game, creature)
    hp = creature.fate.kind if creature.fate else f"{words.figure(creature.hp)}/{most}"
    health = 100 * max(0, creature.hp) // most if not creature.fate else 0
    return Seen(creature.name, hp, health, held, creature.id in acting, creature.standing)


def _together(name: str, alike: list[Seen]) -> Seen:
    states = Counter(seen.state for seen in alike if seen.state != "unhurt")
    held = Counter(condition for seen in alike for condition in seen.conditions)
    return Seen(
        f"{name} ×{len(alike)}",
        ", ".join(f"{count} {state}" for state, count in sorted(states.items())) or "unhurt",
        None,
        tuple(f"{count} {condition}" for condition, count in held.items()),
        any(seen.acting for seen in alike),
        any(seen.standing for seen in alike),
    )


def _gathered(monsters: list[Seen]) -> tuple[Seen, ...]:
    """In a horde each kind has one line, which keeps its place: "Kobold ×31"."""
    if len(monsters) <= LEGIBLE:
        return tuple(monsters)
    kinds: dict[str, list[Seen]] = {}
    for seen in monsters:
        kinds.setdefault(seen.name.rstrip("0123456789").strip(), []).append(seen)
    return tuple(_together(name, each) if each[1:] else each[0] for name, each in kinds.items())


def of(game: Game) -> PlayersView:
    fight, delve = game.fight, game.campaign.delve
    foes = [foe for foe in fight.foes if foe.seen and not foe.has("invisible")] if fight else []
    known = Game(game.campaign.but(fights=veil.fights(game.campaign)), game.book)
    ids = {place.id for place in order.acting(known)}
    heading = f"Turn {delve.turns}" if delve.turns else ""
    if fight and fight.round:
        heading = f"Round {fight.round}"
    veiled = {foe.id for each in game.campaign.fights for foe in each.foes if foe.hidden}
    entries = [entry for entry in game.session.entries[-_SEARCHED:] if entry.fold != "part"]
    public = [e for e in entries if e.public and not veiled.intersection(e.who)]
    party = [c for c in game.at_table if game.place(c.id) or not (c.service and c.service.waits)]
    return PlayersView(
        game.campaign.name,
        game.calendar.when(game.clock),
        heading,
        order_of_play.whose_turn(known),
        tuple(order_of_play.steps(known)),
        tuple(_seen(game, character, ids) for character in party),
        _gathered([_seen(game, foe, ids) for foe in foes]),
        tuple(
            f"{game.creature(light.bearer).name}'s {light.name}: {lights.left(game, light)}"
            for light in lights.burning(game)
        ),
        tuple(entry.as_told.text for entry in public[-RESULTS:]),
        "" if fight and fight.round else words.readable(delve.told).replace("**", ""),
    )
