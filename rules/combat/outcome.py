"""A fight in one line, with no more in it than the players saw."""

from collections import Counter
from collections.abc import Sequence

from rules import words
from rules.combat import sighting
from rules.engine import Game
from rules.model.character import Character
from rules.model.fight import Fight, Foe
from rules.model.monster import NAMED

_FATES = {"dead": "slain", "fled": "put to flight", "surrendered": "taken", "captured": "taken"}


def _met(fight: Fight) -> list[Foe]:
    friends = fight.friends
    seen = (foe for foe in fight.foes if foe.seen and not foe.has("invisible"))
    return [foe for foe in seen if foe.id not in friends or foe.has("charmed")]


def _called(fight: Fight, foes: Sequence[Foe]) -> str:
    """One that the DM has renamed goes by that name, which may be hiding what it is."""
    kinds = {group.id: group.monster.everyday_name for group in fight.groups}
    common = {g.monster.everyday_name for g in fight.groups if NAMED not in g.monster.tags}
    plain = {id for kind in common for id in sighting.numbered(fight, kind)}
    counts = Counter(kinds[foe.group].lower() for foe in foes if foe.id in plain)
    each = (words.counted(n, kind) if n > 1 else words.one(kind) for kind, n in counts.items())
    return words.some([*(foe.name for foe in foes if foe.id not in plain), *each])


def _ends(foes: Sequence[Foe], unbeaten: set[int]) -> str:
    def end(foe: Foe) -> str:
        kind = foe.fate.kind if foe.fate else ""
        return "turned" if kind == "turned" else _FATES.get(kind, "overcome")

    counts = Counter(end(foe) for foe in foes if foe.id not in unbeaten)
    if [*counts.values()] == [len(foes)]:
        return {1: "", 2: "both "}.get(len(foes), "all ") + next(iter(counts))
    return words.listed(f"{count} {what}" for what, count in counts.items())


def _cost(game: Game, fight: Fight) -> list[str]:
    there = ((game.find(place.id), place.out) for place in fight.places)
    party = [who for who, out in there if isinstance(who, Character) and (who.fate or not out)]
    fates = {
        "killed": [c.name for c in party if c.dead],
        "captured": [c.name for c in party if c.fate and c.fate.kind == "captured"],
        "turned to stone": [c.name for c in party if c.statue and c.fate is None],
        "struck down": [c.name for c in party if c.down and not c.statue],
    }
    return [
        f"{words.listed(names)} {'are' if names[1:] else 'is'} {fate}."
        for fate, names in fates.items()
        if names
    ]


def told(game: Game, fight: Fight, left: Sequence[Foe], ran: bool) -> str:
    """`left` are the unbeaten. It is empty if the players saw nobody."""
    if not (foes := _met(fight)):
        return ""
    who, ends = _called(fight, foes), _ends(foes, {foe.id for foe in left})
    if not (fight.round or any(foe.fate or foe.hp < foe.max_hp for foe in foes)):
        said = (
            f"The party runs from {who}." if ran else f"A meeting with {who}, and no blow struck."
        )
        return " ".join([said, *_cost(game, fight)])
    length = f" of {words.counted(fight.round, 'round')}" if fight.round > 1 else ""
    said = f"A fight{length} with {who}{f': {ends}' if ends else ''}."
    return " ".join([said, *_cost(game, fight), *(["The party runs."] if ran else [])])


def so_far(game: Game) -> str:
    """Of the one under way, if there is one."""
    if not ((fight := game.fight) and (foes := _met(fight))):
        return ""
    ends = _ends(foes, {foe.id for foe in foes if foe.fate is None})
    said = (
        f"The party is left facing {_called(fight, foes)}{f', with {ends} so far' if ends else ''}."
    )
    return " ".join([said, *_cost(game, fight)])
