"""A room in words, for the screen and for paper."""

from collections import Counter
from collections.abc import Sequence

from rules import words
from rules.adventure import haul
from rules.dungeon import numbers
from rules.engine import Game
from rules.library import descriptions, power_text, rooms
from rules.model.dungeon import MARKS, Contents, Dwellers, Room, Trap
from rules.model.fight import Foe
from rules.model.monster import Monster

Chip = tuple[str, str]  # its text and its tone


def counted(dwellers: Dwellers) -> str:
    """Such as "2 trolls" or "1d4+2 kobolds"."""
    kind, comma, variety = dwellers.name.partition(", ")
    name = f"{variety} {kind}" if comma else kind
    if dwellers.figures is None:
        name = name.lower()
    if dwellers.count == "1":
        return name[:1].upper() + name[1:]
    return f"{dwellers.count} {words.plural(name)}"


def hit_points(dwellers: Dwellers) -> str:
    each = " each" if len(dwellers.hit_points) == 1 and dwellers.count != "1" else ""
    return f"hp {', '.join(map(str, dwellers.hit_points))}{each}" if dwellers.hit_points else ""


def figures(monster: Monster) -> str:
    """A stat line."""
    if monster.members:
        return "An NPC party, rolled when it is met"
    return words.dotted(
        f"AC {words.figure(monster.armour_class)}", f"HD {monster.hit_dice}",
        descriptions.routines(monster), f"MV {descriptions.speeds(monster)}",
        f"save {monster.save_as}", f"ML {monster.morale}",
    )  # fmt: skip


def wounds(foes: Sequence[Foe]) -> str:
    each = (f"{foe.hp}/{foe.max_hp}" if foe.hp < foe.max_hp else str(foe.hp) for foe in foes)
    held = Counter(condition.name for foe in foes for condition in foe.conditions)
    return words.dotted(f"hp {', '.join(each)}", *(f"{n} {name}" for name, n in held.items()))


def trap(game: Game, told: Trap) -> str:
    """What the app does when it springs."""
    does = power_text.effects(game, told.effects) if told.effects else "yours to run"
    strikes = f"strikes as {told.strikes_as} HD; " if told.strikes_as else ""
    return f"{told.name}: {strikes}{does[:1].lower()}{does[1:]}"


def coins(contents: Contents) -> str:
    sums = [f"{notation} {coin}" for coin, notation in contents.coin_dice.items()]
    return " ".join([str(contents.coins), *sums] if contents.coins.worth else sums)


def treasure(contents: Contents) -> str:
    return words.dotted(coins(contents), *map(haul.shown, contents.items))


def contents(game: Game, there: Contents) -> str:
    monsters = (words.dotted(counted(each), hit_points(each)) for each in there.monsters)
    traps = (trap(game, each) for each in there.traps)
    return words.dotted(*monsters, *traps, treasure(there), there.special)


def marks(game: Game, room: Room) -> list[Chip]:
    times = ((mark, getattr(room, mark)) for mark in MARKS)
    return [
        (f"{mark} {game.calendar.on(time)}", "plain" if mark == "seen" else "good")
        for mark, time in times
        if time is not None
    ]


def state(game: Game, room: Room) -> list[Chip]:
    """The one thing to know of it, at a glance down the list."""
    alive = [foe for fight in rooms.fights(game, room.id) for foe in fight.foes if foe.standing]
    if alive:
        kinds = {game.monster(foe).everyday_name for foe in alive}
        who = words.counted(len(alive), kinds.pop().lower()) if len(kinds) == 1 else len(alive)
        return [(f"{who}{' left' if room.seen is not None else ''}", "warn")]
    if room.seen is None:
        return []
    if room.contents.monsters:
        return [("monsters", "warn")]
    if room.contents.has_treasure:
        return [("treasure", "warn")]
    if room.looted is not None or room.cleared is not None:
        return [("cleared" if room.looted is None else "looted", "good")]
    sprung = any(each.state == "sprung" for each in room.contents.traps)
    return [("sprung" if sprung else "seen", "plain")]


def gist(room: Room) -> str:
    """Its title, or for want of one how its text begins."""
    if room.title:
        return room.title
    if start := words.tidy(words.readable((room.aloud or room.notes)[:60]).replace("*", "")):
        return start
    there = room.contents
    held = [*map(counted, there.monsters), *(each.name for each in there.traps), there.special]
    return words.dotted(*held, treasure(there))


def search(game: Game, level: int, typed: str) -> list[Room]:
    """The level's rooms, or those of the whole dungeon that have the number or the words."""
    if not (wanted := typed.casefold().strip(" .#")):
        return rooms.on(game, level)
    near, parts = rooms.near(game, level), wanted.split()
    numbered = [room for room in near if room.number.casefold().startswith(wanted)]
    if first := numbers.find(numbered, wanted):
        return [first, *(room for room in numbered if room is not first)]

    def has(room: Room) -> bool:
        there = room.contents
        things = (each.name for each in (*there.monsters, *there.traps, *there.items))  # type: ignore[attr-defined]
        text = " ".join([room.title, room.aloud, room.notes, there.special, *things]).casefold()
        return all(part in text or part in met.get(room.id, "") for part in parts)

    met = {fight.room: fight.title.casefold() for fight in game.campaign.fights if not fight.routed}
    found = sorted(filter(has, near), key=lambda room: wanted not in room.title.casefold())
    return list({room.id: room for room in (*numbered, *found)}.values())
