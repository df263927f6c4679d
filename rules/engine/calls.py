"""What a player calls out for a d20, as the DM types it: "17 6", "ac4 6", "nat 20", "made"."""

import re

from msgspec import Struct

from rules import dice
from rules.dice import Roll
from rules.refusal import Refusal

TOTALS = range(-9, 41)  # anything else is two numbers run together
MOST_DAMAGE = 999
_LONGEST = 80

_FILLER = re.compile(
    r"[,;:/!&()]|\.(?!\d)|\s-\s|\bto[ -]hit\b|\b(?:i|it|an?|and|with|of|rolled|points?|pts)\b"
)
_WORDS = {
    "hit": "h|hits|made|make|makes|save|saved|saves|pass|passed|passes|success|y|yes|ok",
    "miss": "misses|missed|f|fail|fails|failed|failure|no",
    "nat": "n|natural|die",
    "nat 20": "crit|critical(?: hit)?",
    "nat 1": "fumble",
    "total": "t",
    "ac": "armou?r class",
    "for": "damage|dmg|dam|hp|doing|dealing",
    "20": "twenty",
    "1": "one",
}
_SUM = r"-?\d+(?:\+\d+)*"
_DAMAGE = r"(?:for )*(?P<whole>total )?(?P<damage>\d+(?:[ +]\d+)*) (?:for )?"
_CALL = re.compile(
    rf"(?:(?:hit )?(?:ac (?P<armour>-?\d+)|nat (?P<die>\d+)|total (?P<total>{_SUM})) "
    rf"|(?:hit (?=\S+ for \d))?(?P<number>{_SUM}) (?!for $))?"
    rf"(?:(?P<verdict>hit|miss) )?(?:{_DAMAGE})?"
)


class Call(Struct, frozen=True):
    """Of the first four, the first that is given decides."""

    made: bool | None = None  # the DM's word for it
    die: Roll | None = None
    total: int | None = None
    armour: int | None = None  # the AC that was hit
    damage: tuple[int, ...] = ()  # faces, or one total
    damage_total: bool = False


def _plain(text: str, letter_m: str) -> str:
    """Words of one spelling and numbers, each followed by a space."""
    damage_first = re.match(r"\s*\d+\s*(?:damage|dmg)\b.*\d", text, re.I)
    text = re.sub("[−–—]", "-", text.lower()).replace("=", " total ")
    text = re.sub(r"\s*\+\s*", "+", _FILLER.sub(" ", text))
    text = " ".join(re.sub(r"(?<=[a-z])(?=-?\d)|(?<=\d)(?=[a-z])", " ", text).split())
    for word, spellings in (*_WORDS.items(), (letter_m, "m")):
        text = re.sub(rf"\b(?:{spellings})\b", word, text)
    text = re.sub(r"^(\d+) for (.+) ?$", r"\2 for \1", text) if damage_first else text
    return re.sub(r"^(\d+) nat(?! \d+ \d)", r"nat \1", text) + " "


def _added(text: str) -> int:
    return sum(map(int, text.split("+")))


def _damage(match: re.Match[str], totals: bool) -> Call:
    if not (text := match["damage"]):
        return Call()
    whole = totals or bool(match["whole"])
    numbers = tuple(map(_added, text.split()) if whole else map(int, re.findall(r"\d+", text)))
    if whole and len(numbers) > 1:
        raise Refusal(f"The damage is one total, and “{text}” is {len(numbers)} numbers.")
    if max(numbers) > MOST_DAMAGE:
        raise Refusal(f"One blow does at most {MOST_DAMAGE}.")
    return Call(damage=numbers, damage_total=whole)


def _unreadable(text: str, example: str) -> Refusal:
    return Refusal(f"“{text.strip()[:40]}” is not a result. Try {example}.")


def read(text: str, totals: bool, example: str, save: bool = False) -> Call:
    """A plain number is a total or the bare die, as the dice switch has it."""
    plain = _plain(text[:_LONGEST], "hit" if save else "miss")
    match = _CALL.fullmatch(plain) if len(text) <= _LONGEST else None
    if not match or not any(match.groups()) or (save and (match["damage"] or match["armour"])):
        raise _unreadable(text, example)
    call, number = _damage(match, totals), match["number"]
    if number and not (totals or "+" in number):
        die, total = number, None
    else:
        die, total = match["die"], match["total"] or number
    if total and _added(total) not in TOTALS:
        raise Refusal(f"{total} is no total of a d20. Leave a space before the damage.")
    if match["armour"] and abs(int(match["armour"])) > 20:
        raise Refusal(f"There is no AC {match['armour']}. Leave a space before the damage.")
    thrown = die or total or match["armour"]
    # After a number, "hit" is only the player's hope, and leads up to the damage.
    made = False if match["verdict"] == "miss" else None if thrown else True
    return Call(
        made,
        dice.parse("d20").read([int(die)]) if die else None,
        _added(total) if total else None,
        int(match["armour"]) if match["armour"] else None,
        call.damage,
        call.damage_total,
    )


def read_damage(text: str, totals: bool, example: str) -> Call:
    match = re.fullmatch(f"(?:hit )?{_DAMAGE}", _plain(text[:_LONGEST], "miss"))
    if not match or len(text) > _LONGEST:
        raise _unreadable(text, example)
    return _damage(match, totals)
