"""Whatever one entry says of another: finding it, renaming it, and letting it go."""

from collections.abc import Callable, Iterator
from typing import Any, Literal, TypeVar

from msgspec import Struct, structs

from rules import words
from rules.engine import Game, Play
from rules.model.campaign import Campaign
from rules.model.character_class import CharacterClass
from rules.model.creature import Condition
from rules.model.dungeon import Dwellers, Level
from rules.model.homebrew import BREWED, HirelingKind, OwnRule, Shelf
from rules.model.item import Item
from rules.model.magic import MagicItem, Spell
from rules.model.monster import Monster
from rules.model.power import Effect, Modifier, Power
from rules.model.road import Leg, Terrain
from rules.question import Cancelled

T = TypeVar("T")
# Effects call spells and conditions by name, and all else by key.
Target = Shelf | Literal["tables", "spell names", "condition names"]
Relink = Callable[[Target, str], str | None]  # gives the new key, or None if it is gone

_TESTS: dict[str, Target] = dict.fromkeys(("against", "unless"), "condition names")
_GEAR = ("armour", "weapons", "barred_weapons", "kit", "hired_with", "foe_kit")
_SPELLS: dict[str, Target] = dict.fromkeys(("spells", "first_lists"), "spells")
_FIELDS: dict[type, dict[str, Target]] = {
    CharacterClass: {**dict.fromkeys(_GEAR, "equipment"), **_SPELLS},
    Condition: {"name": "condition names"},
    Dwellers: {"kind": "monsters"},
    Effect: _TESTS,
    HirelingKind: {"kits": "equipment"},
    Item: {"key": "equipment", "ammunition": "equipment", "magic": "magic_items"},
    Level: {"table": "tables"},
    MagicItem: {"base": "equipment"},
    Modifier: {**_TESTS, "when": "condition names"},
    Monster: {"key": "monsters", "calling": "classes"},
    OwnRule: {"key": "rules", "classes": "classes"},
    Power: {**_TESTS, "spends": "equipment"},
    Spell: {"key": "spells"},
    Terrain: {"table": "tables", "game": "tables"},
    Leg: {"terrain": "terrains"},
}  # fmt: skip
_EFFECTS: dict[str, Target] = {
    "table": "tables", "monsters": "monsters", "summon": "monsters", "prepare": "spell names",
    **dict.fromkeys(("condition", "cure", "dispel", "spare hp"), "condition names"),
}  # fmt: skip
_BARREN = (
    "account",
    "soul",
    "debts",
    "wounds",
    "places",
    "bands",
    "attended",
)  # long, and with no link
_LINKED = (
    "homebrew",
    "monsters",
    "tables",
    "characters",
    "fights",
    "adventure",
    "dungeons",
    "rooms",
    "fund",
    "routes",
    "journey",
)


def _keys(value: Any, target: Target, new: Relink) -> Any:
    """One key, or however many are held in lists."""
    if isinstance(value, str):
        return value and (new(target, value) or "")
    if isinstance(value, dict):
        return {name: _keys(each, target, new) for name, each in value.items()}
    return value and tuple(filter(None, (_keys(each, target, new) for each in value)))


def relinked(value: T, new: Relink) -> T:
    """A record, with all that it holds. An effect that has nothing left to act on goes."""
    found: Any = value
    if isinstance(value, tuple):
        found = tuple(each for each in (relinked(part, new) for part in value) if each is not None)
    elif isinstance(value, dict):
        found = {key: relinked(each, new) for key, each in value.items()}
    elif isinstance(value, Struct):
        found = _record(value, new)
    return value if found == value else found


def _record(record: Struct, new: Relink) -> Struct | None:
    linked, changes = _FIELDS.get(type(record), {}), {}
    for field in record.__struct_fields__:
        if not (old := getattr(record, field)) or field in _BARREN:
            continue
        now = _keys(old, linked[field], new) if field in linked else relinked(old, new)
        if now != old:
            changes[field] = now
    if isinstance(record, Effect) and (target := _EFFECTS.get(record.kind)):
        if not (what := "|".join(_keys(tuple(record.what.split("|")), target, new))):
            return None
        changes |= {} if what == record.what else {"what": what}
    return structs.replace(record, **changes) if changes else record


def of(value: object) -> set[tuple[Target, str]]:
    found: set[tuple[Target, str]] = set()

    def note(target: Target, key: str) -> str:
        found.add((target, key))
        return key

    relinked(value, note)
    return found


def one(target: Target, old: str, new: str | None) -> Relink:
    return lambda place, key: new if (place, key) == (target, old) else key


def everywhere(play: Play, new: Relink) -> None:
    play.change(**{name: relinked(getattr(play.campaign, name), new) for name in _LINKED})
    play.rewrite(play.campaign.homebrew)


def users(game: Game, target: Target, key: str) -> Iterator[str]:
    """The names of the entries and the people that have a link to it."""
    campaign = game.campaign
    own = (each for shelf in BREWED for each in campaign.homebrew.on(shelf).values())
    for each in (*campaign.everyone, *own, *campaign.monsters, *campaign.tables):
        if getattr(each, "key", "") != key and (target, key) in of(each):
            yield each.name
    others = {
        "the haul": campaign.adventure,
        "the common fund": campaign.fund,
        "a journey": (campaign.journey, *campaign.routes),
    }
    yield from (name for name, each in others.items() if (target, key) in of(each))
    for dungeon in campaign.dungeons:
        levels = {level.id for level in dungeon.levels}
        if (target, key) in of((dungeon, *(r for r in campaign.rooms if r.level in levels))):
            yield dungeon.name


def confirm(play: Play, was: Campaign, said: list[str], button: str) -> None:
    """Asked only if something would be stranded. Meanwhile the screen shows all as it `was`."""
    if not said:
        return
    more = [f"And {len(said) - 4:,} more like that."] if len(said) > 4 else []
    changed = play.campaign
    play.stand_at(was)
    if not play.choose("in use", " ".join([*said[:4], *more]), "Don't", button):
        raise Cancelled
    play.stand_at(changed)


def let_go(play: Play, target: Target, key: str, name: str) -> list[str]:
    """Take every link to it away. Returns what the DM is to be told, if there was any."""
    if not (names := list(users(play, target, key))):
        return []
    everywhere(play, one(target, key, None))
    kept = " Whoever has one keeps it as it is." if target in ("equipment", "magic_items") else ""
    return [f"“{name}” is in use: {words.some(names)}.{kept or ' They will do without it.'}"]
