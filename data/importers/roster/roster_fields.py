"""What is written of one character, field by field, and the reading of its figures."""

import re
from difflib import get_close_matches

import msgspec
from msgspec import Struct

from data.importers.reading import text
from data.importers.reading.remarks import Remarks
from data.importers.roster.roster_details import Details
from rules import words
from rules.limits import MOST_XP
from rules.model.character import Character, Deposit
from rules.model.character_class import NORMAL_MAN
from rules.model.item import Item
from rules.model.money import WORTH, Purse
from rules.model.soul import LIMIT, POLES, Correction, Soul
from rules.model.terms import Alignment
from rules.refusal import Refusal
from rules.rulebook import Rulebook

SPENT = " (spent)"

_SPACED_THOUSANDS = re.compile(r"(?<=\d) (?=\d{3}(?!\d))")  # as a spreadsheet may show them
_CALLINGS = {
    "f": "fighter", "ftr": "fighter", "fightingman": "fighter", "warrior": "fighter",
    "c": "cleric", "clr": "cleric", "priest": "cleric", "m": "magic-user", "mu": "magic-user",
    "mage": "magic-user", "wizard": "magic-user", "t": "thief", "thf": "thief", "rogue": "thief",
    "d": "dwarf", "e": "elf", "h": "halfling", "hobbit": "halfling", "dabbler": "thief-dabbler",
    "nm": NORMAL_MAN, "nh": NORMAL_MAN, "normalhuman": NORMAL_MAN, "commoner": NORMAL_MAN,
    "torchbearer": NORMAL_MAN, "porter": NORMAL_MAN,
}  # fmt: skip
# Classes of the Advanced books, each with the nearest that the app has.
_NEAREST = {
    "druid": "cleric", "illusionist": "magic-user", "necromancer": "magic-user",
    "assassin": "thief", "acrobat": "thief", "bard": "thief", "gnome": "halfling",
    "duergar": "dwarf", "drow": "elf",
}  # fmt: skip
_ALIGNMENTS: tuple[tuple[str, Alignment, bool], ...] = (
    (r"g|good", "good", True),
    (r"e|evil", "evil", True),
    (r"t?n|(?:true )?neutral(?:ity)?", "neutral", True),
    (r"[lnc]g|\w+[ -]good", "good", False),
    (r"[lnc]e|\w+[ -]evil", "evil", False),
    (r"[lc]n|\w+[ -]neutral", "neutral", False),
    (r"l|law(?:ful)?", "good", False),
    (r"c|chao(?:s|tic)", "evil", False),
)


class ImportedCharacter(Struct, kw_only=True):
    """The character, its items, wounds and debts have id 0, and a retainer employer 0."""

    character: Character
    employer: str = ""  # by name
    remarks: Remarks = msgspec.field(default_factory=Remarks)
    slots_stated: bool = False  # so that those which are empty stay so
    new_class: str = ""  # what theirs is called, where the rulebook has only one like it


class Written(Struct):
    fields: dict[str, str]
    where: str  # for messages: "Row 4"
    details: Details = Details()
    items: list[Item] | None = None  # where the source gives more than their names
    loose_coins: list[str] = []  # listed among the items
    ac_bonus: int = 0
    notes: list[str] = []
    remarks: Remarks = msgspec.field(default_factory=Remarks)
    unread: list[str] = []
    new_class: str = ""

    def get(self, field: str) -> str:
        value = text.squeezed(self.fields.get(field, ""))
        return "" if text.is_blank(value) else value

    def not_understood(self, field: str, title: str, value: str) -> None:
        self.unread.append(value)
        self.remarks.guess(field, f"{title} {text.quoted(value)} is not understood.")
        self.notes.append(f"{title}: {value}")

    def number(self, field: str, title: str, low: int, high: int) -> int | None:
        """A figure, without a unit or the aside of "16 (+2)", "16 +2" and "4 [15]"."""
        if not (value := self.get(field)):
            return None
        aside = rf"(?i) ?(?:[(\[].*|(?<=\d)[/ ] ?[-+−±]\d|{field}|%|st|nd|rd|th)$"
        number = text.whole(re.sub(aside, "", value[:40]))
        if number is None or number > high:
            text.refuse_date(value, self.where)
        if number is None:
            self.not_understood(field, title, value)
            return None
        if (kept := max(low, min(high, number))) != number:
            reason = f"{title} {number:,} is out of range, so is taken as {kept:,}."
            self.remarks.guess(field, reason)
        return kept

    def split(self, field: str, second: str) -> None:
        """Part a figure from its ceiling, as in "7/9" hit points."""
        if both := re.fullmatch(r"([-−]?[\d,. ]+?) ?(?:/|of) ?([\d,. ]+)", self.get(field)[:40]):
            self.fields[field] = both[1]
            self.fields.setdefault(second, both[2])


_LEVEL = re.compile(r"(?i)\d+(?:st|nd|rd|th)?|\b(?:level|lvl)(?![a-z])\.?")


def _bare(name: str) -> str:
    return re.sub(r"^human(?=.)|[\W_]", "", _LEVEL.sub("", name.lower()))


def read_calling(written: Written, book: Rulebook) -> str:
    """The class's key. A level that is written with it, as in "F3", is moved to its own field."""
    value = written.get("class")
    if outlook := re.search(r"(?i)\b(?:(?:lawful|neutral|chaotic|good|evil)\b ?)+", value):
        written.fields.setdefault("alignment", outlook[0])
        value = value.replace(outlook[0], "").strip(" ,")
    if level := re.search(r"(?<!\d)\d\d?(?!\d)", value):
        written.fields.setdefault("level", level[0])
    name = _bare(value)
    known = {_bare(key): key for key in book.classes if not key.startswith("own-")} | _CALLINGS
    known |= {_bare(each.name): key for key, each in book.classes.items()}
    race = written.get("race").lower()
    if race in ("dwarf", "elf", "halfling") and known.get(name) != race:
        name, value = race + name, f"{written.get('race')} {value}".strip()
    elif race not in ("", "human", known.get(name)):
        written.notes.append(f"Race: {written.get('race')}")
    if name in known:
        return known[name]
    if not name:
        key = NORMAL_MAN if written.get("level") == "0" else "fighter"
        reason = f"No class is given, so {book.classes[key].name} is assumed."
        written.remarks.guess("class", reason)
        return key
    parts = {"dwar": "dwarf", "elf": "elf", "elv": "elf", "halfling": "halfling"} | _NEAREST | known
    key = next((key for part, key in parts.items() if len(part) > 2 and part in name), "fighter")
    if slips := get_close_matches(name, known, 1, 0.85):
        key = known[slips[0]]
    else:
        called = words.tidy(_LEVEL.sub("", value)).strip(" ,.()-")[: words.MAX_NAME]
        written.new_class = called[:1].upper() + called[1:]
    reason = f"There is no class {text.quoted(value)}. The nearest is {book.classes[key].name}."
    written.remarks.guess("class", reason)
    written.notes.append(f"Class: {value}")
    return key


def read_level(written: Written, book: Rulebook, key: str) -> tuple[int, int]:
    """Level and XP. Either follows from the other."""
    calling = book.classes[key]
    written.split("xp", "next level")
    level = written.number("level", "Level", calling.levels[0], calling.levels[-1])
    xp = written.number("xp", "XP", 0, MOST_XP)
    if level is None:
        level = sum((xp or 0) >= needed for needed in calling.xp)
        if level:
            written.remarks.guess("level", f"No level is given, so {level} is assumed.")
    if xp is None:
        xp = calling.xp[level - 1] if level else 0
        if level:
            written.remarks.guess("xp", f"No XP is given, so {xp:,} is assumed.")
    return level, xp


def read_purse(written: Written) -> Purse:
    cells = [(field, written.get(field)) for field in (*WORTH, "money")]
    return _coins(written, [*cells, *(("money", coins) for coins in written.loose_coins)])


def read_savings(written: Written) -> tuple[Deposit, ...]:
    """They are in no town until the character is taken into a campaign."""
    saved = Deposit(None, _coins(written, [("bank", written.get("bank"))]), written.details.kept)
    return () if saved.empty else (saved,)


def _coins(written: Written, cells: list[tuple[str, str]]) -> Purse:
    purse = Purse()
    for field, value in ((field, value.rstrip(".")) for field, value in cells):
        if not value:
            continue
        number = text.whole(value)
        sum_ = value if number is None else str(number)
        if comma := re.fullmatch(r"(\d+|\d{1,3}(?:[. ]\d{3})+),(\d\d?)", sum_[:100]):
            sum_ = f"{text.whole(comma[1])}.{comma[2]}"
        unit = field if field in WORTH and sum_[-1:].isdigit() else ""
        try:
            purse += Purse.parse(f"{_SPACED_THOUSANDS.sub('', sum_[:100])} {unit}")
        except Refusal:
            written.not_understood(
                "items", field.upper() if field in WORTH else field.title(), value
            )
    return purse


def read_soul(written: Written) -> Soul:
    professed = _alignment(written, "alignment")
    if professed is None:
        professed = "neutral"
        written.remarks.guess("alignment", "No alignment is known, so neutral is assumed.")
    truly = _alignment(written, "true alignment") or professed
    score = written.number("score", "Alignment score", -LIMIT, LIMIT)
    drift = () if score is None or score == POLES[truly] else (Correction(0, score, truly),)
    god, details = written.get("god")[: words.MAX_NAME], written.details
    return Soul(
        truly,
        professed,
        corrections=drift,
        god=god,
        faith=details.faith,
        kept_quiet=details.kept_quiet,
    )


def _alignment(written: Written, field: str) -> Alignment | None:
    if not (value := written.get(field)):
        return None
    for pattern, alignment, same in _ALIGNMENTS:
        if re.fullmatch(pattern, value[:40], re.I):
            if not same:
                written.remarks.guess(field, f"{text.quoted(value)} is proposed as {alignment}.")
            return alignment
    written.not_understood(field, "Alignment", value)
    return None
