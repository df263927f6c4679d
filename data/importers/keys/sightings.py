"""Where a sentence names one of the bestiary's monsters, and whether it says that they are here."""

import re
from collections.abc import Iterator

from msgspec import Struct

from data.importers.keys.passages import COUNTS, DICE, IN_WORDS
from rules import words
from rules.dice import as_dice
from rules.engine import Game
from rules.model.monster import Monster

AMOUNT = rf"{DICE}|\d{{1,2}}-\d{{1,3}}|\d{{1,3}}"
ONLY_MENTIONED = "The text may only mention them."
_LONGEST = 4  # words in a name
_WORD = re.compile(r"[^\W\d_][\w'-]*")
_GLUE = (
    "of|the|in|on|at|to|and|or|by|with|for|from|as|is|are|was|were|that|than|ft|feet|foot|[pgesc]p"
    "|hp|hd|turns?|rounds?|days?|level|rooms?|points?|an?|it|they|times"
)
_BEFORE = re.compile(
    rf"(?i)(?<![\w#'+/.,$-])(?:(?P<count>{AMOUNT}|{IN_WORDS})(?: \(\d+\))?(?: ?[x×])?|(?P<one>an?)"
    r"|(?P<the>the|this|these|its|their|his|her)) (?P<kind>(?:(?!"
    rf"(?:{_GLUE})\b)[a-z-]+,? ){{0,3}})\Z"
)
_ROLES = (
    "guard|warrior|sentry|sentrie|archer|soldier|scout|raider|hench[me]+n|bodyguard|chief|chieftain"
    "|leader|king|queen|shaman|boss|captain|sergeant|cook|slave|prisoner|worker|lookout|thug|miner"
    "|zombie|skeleton|servant|spearm[ae]n|hunter|champion|fighter|brute|jailer|male|female"
)
_ROLE = re.compile(rf"(?i) (?:{_ROLES})s?\b")
_AFTER = re.compile(
    rf"(?i),? ?(?:[(\[] ?[x×]? ?({AMOUNT})(?:[)\]]|[,;:] )|[x×] ?({AMOUNT})\b|({DICE})\b"
    r"(?! ?[a-z]))"
)
_FIGURES = r"\d{1,3}(?:(?:,| and|, and|/| &)? ?\d{1,3}\b(?! ?(?:[pgesc]p|[dx'])))*"
_HP = re.compile(
    rf"(?i)[^.;()]{{0,24}}?[(\[]?(?:[^()]{{0,30}}?[,;] ?)?(?:\b(?:hps?|hit points):? ?({_FIGURES})"
    rf"|(?<![\w+-])({_FIGURES}) ?(?:hps?|hit points)\b)"
)
# After a name in the singular, anything else makes it a kind of thing: "a wolf pelt".
_GOES_ON = re.compile(
    r"(?i)\s*(?:[^\w\s'-]|\Z|\d|-\s)| (?:\w+(?:[^s\W]s|ing|ed|ly)|in|on|at|with|who|which|that|and"
    r"|behind|under|inside|here|by|will|can|from|near|asleep|atop|among|above|beneath|x\d*)\b"
)
# "Four wights and a wraith rise": the last of several takes the verb of them all.
_ALL_DO = re.compile(
    r"(?i) (?:rise|stand|lurk|guard|wait|sleep|attack|sit|play|live|dwell|lair|hide|patrol|rest"
    r"|feed|serve|watch|emerge|occupy|share|haunt|roam|prowl|fight|eat|drink|keep|hold|have|are)\b"
)
_THINGS = (
    r"statue|statuette|carving|painting|mural|fresco|tapestr|mosaic|relief|idol|figurine|effig"
    r"|skull|bone|corpse|bod(?:y|ies)|carcass|remains|head|pelt|hide|skin|fur|egg|track|dropping"
    r"|mask|costume|drawing|picture|portrait|image|illusion|bust|footprint|t(?:oo|ee)th|trophy"
)
_A_THING = re.compile(
    rf"(?i)\b(?:(?:{_THINGS}|shape|form|sign|smell|stench|sound|tale|stor|fear|symbol)\w* of|dead"
    r"|slain|stuffed|carved|painted|petrified|depict\w*|resembl\w*|like|toy|wooden|stone|marble"
    r"|bronze|golden|silver|jade|ivory|metal|brass|show(?:s|ing)|rotting|butchered|mummified|ex)"
    r"(?: (?!and\b|but\b|while\b|are\b|is\b)[\w-]+,?){0,4} \Z"
)
_PICTURED = re.compile(
    r"(?i)\b(?:painting|mural|fresco|tapestr|carving|mosaic|relief|picture|drawing|frieze|scene)\w*"
    r" (?:\w+ ){0,4}?(?:of|show|depict|portray|tell)(?:(?!, (?:and|but|while)\b)[^;])*\Z"
)
_PART_OF = re.compile(
    rf"(?i)'| (?:{_THINGS})|[^.;]{{0,24}}\b(?:(?:lies?|lay|are|is|all|long) dead|slain|beheaded)\b"
)
_ELSEWHERE = re.compile(
    r"(?i)\b(?:from|in|of|at) (?:(?:the )?(?:rooms?|areas?|caves?|level) #?\w*\d|#?\d+[a-z]?\b"
    r"(?! ?[a-z'])"
    r"|the next|an? (?:nearby|adjacent))|\((?:see |from |in )?(?:room|area|#) ?\d"
)
_NOT_NOW = re.compile(
    r"(?i)\b(?:if|unless|chance|\d ?-?in-? ?\d+|summons?|no|not|once|formerly|used to|ago|was|were"
    r"|had|would|might|may|hears?|heard|fears?|hates?|against|killed by|by|for|about|as|into|than"
    r"|attracts?|alerts?|calls?|wandering|really|actually|knows?|tells?|wants?|rumou?r\w*)\b|\d%"
)
_WAS = re.compile(
    r"(?i) (?:once|used to|had|was|were|has (?:left|gone)|have (?:left|gone)|died|will (?:come"
    r"|arrive))\b"
)
_HERE = re.compile(
    r"(?i)\b(?:here|this (?:room|chamber|cave|area|hall)|lairs?|lurks?|lives?|dwells?|sleeps?"
    r"|nests?)\b"
)
STIRS = re.compile(r"(?i)\b(?:attack|ris[ei]|animat|guard|stand|lurk|patrol|wield|armed|hide|wait)")
# Names that are as often plain words.
_NEVER, _COMMON = ("man", "human", "medium"), ("shadow", "noble", "swarm", "bear", "skeleton")


class Sighting(Struct):
    start: int  # with its count
    end: int
    name: str  # as written, in the singular
    kinds: list[Monster]
    count: str = ""  # where one is given
    plural: bool = False
    definite: bool = False
    role: str = ""
    hit_points: tuple[int, ...] = ()


class Names:
    """Every way of writing each monster of a campaign's bestiary."""

    def __init__(self, game: Game) -> None:
        self._forms: dict[tuple[str, ...], tuple[str, bool, list[Monster]]] = {}
        for monster in game.book.offered("monsters", game.bestiary).values():
            bare = re.sub(r" \(.*", "", monster.everyday_name)
            for name in dict.fromkeys((bare, *monster.aliases)):
                self._add(name, words.plural(name), monster)
                if len(parts := name.rsplit(" ", 1)) == 2:
                    self._add(
                        f"{parts[1]}, {parts[0]}", f"{words.plural(parts[1])}, {parts[0]}", monster
                    )
        self._firsts = {form[0] for form in self._forms}

    def _add(self, one: str, many: str, monster: Monster) -> None:
        for form, plural in ((many, True), (one, False)):
            key = tuple(form.lower().split())
            kinds = self._forms.setdefault(key, (one, plural, []))[2]
            kinds += [] if monster in kinds else [monster]

    def within(self, sentence: str) -> Iterator[Sighting]:
        end = 0
        for word in _WORD.finditer(sentence):
            first = word[0].lower().removesuffix("'s").rstrip("'")
            if word.start() < end or not (first in self._firsts or f"{first}," in self._firsts):
                continue
            ahead = sentence[word.start() : word.start() + 60].split(" ")[:_LONGEST]
            for length in range(len(ahead), 0, -1):
                written = re.sub(r"(?:'s?)?(?:[^\w'-].*|\Z)", "", ahead[length - 1], count=1)
                parts = [*ahead[: length - 1], written]
                if found := self._forms.get(tuple(part.lower() for part in parts)):
                    end = word.start() + len(" ".join(parts))
                    yield _counted(
                        sentence, Sighting(word.start(), end, found[0], found[2]), found[1]
                    )
                    break


def amount(written: str) -> str:
    return str(COUNTS.get(written.lower()) or as_dice(written) or "")


def hit_points(after: str) -> tuple[int, ...]:
    found = _HP.match(after[:200])
    figures = map(int, re.findall(r"\d+", found[1] or found[2])) if found else ()
    return tuple(hp for hp in figures if hp)


def _counted(sentence: str, seen: Sighting, plural: bool) -> Sighting:
    if not plural and (role := _ROLE.match(sentence, seen.end)):
        seen.end, seen.role, plural = role.end(), role[0].strip(), role[0].endswith(("s", "en"))
    seen.plural, at = plural, max(0, seen.start - 70)
    if before := _BEFORE.search(sentence, at, seen.start):
        count = "1" if before["one"] else amount(before["count"] or "")
        # In "2 torches light goblin faces" the number is something else's.
        agrees = (count != "1") == plural or not (before["kind"] or before["one"])
        if before["the"] or (agrees and not re.search(r"[^su]s,? ", before["kind"])):
            seen.start, seen.count = before.start(), count
            article = re.search(r"(?i)\b(?:the|these|those) \Z", sentence[at : seen.start])
            seen.definite = bool(before["the"] or article)
    if seen.count in ("", "1") and (after := _AFTER.match(sentence, seen.end)):
        seen.count = amount(after[after.lastindex or 1])
        seen.end = after.end() if after[0][-1] in ")]" or not after[1] else after.end() - 2
    seen.hit_points = hit_points(sentence[seen.end :])
    return seen


def is_thing(sentence: str, seen: Sighting) -> bool:
    """A likeness of one, a dead one, or something that is only named after one."""
    before, after = (
        sentence[max(0, seen.start - 70) : seen.start],
        sentence[seen.end : seen.end + 60],
    )
    own = sentence[seen.start : seen.end].lower().partition(seen.name.split(",")[0].lower()[:4])[0]
    if seen.hit_points:
        return False
    if (
        seen.name.lower() in _NEVER
        or _PART_OF.match(after)
        or _PICTURED.search(sentence[max(0, seen.start - 200) : seen.start])
        or _A_THING.search(before)
        or _A_THING.search(before + own)
    ):
        return True
    if before.endswith((" and ", " & ")) and _ALL_DO.match(after):
        return False
    return not seen.plural and not _GOES_ON.match(after) and after[:1] != ")"


def in_passing(sentence: str, seen: Sighting) -> bool:
    """Such as "the goblins marked the steps", which is not even worth offering."""
    return (
        seen.definite
        and seen.plural
        and not (seen.count or seen.hit_points or _HERE.search(sentence))
    )


def objection(sentence: str, seen: Sighting) -> str:
    """Why it may be no more than a mention."""
    before, after = sentence[: seen.start], sentence[seen.end :]
    if seen.hit_points:
        return ""
    if _ELSEWHERE.match(after.lstrip()) or (not seen.count and _ELSEWHERE.search(sentence)):
        return "They seem to be of another room."
    clause = re.split(r"[;:]|, (?:but|and) |\bbut\b", before)[-1]
    guarded = re.search(
        r"(?i)\b(?:is|are|^)\W*(?:\w+ )?(?:guarded|occupied|inhabited|watched|held|manned) by \Z",
        clause,
    )
    if (_NOT_NOW.search(clause[-90:]) and not guarded) or _WAS.match(after):
        return ONLY_MENTIONED
    name = seen.name.lower()
    if name in _COMMON and not STIRS.search(sentence):
        several = seen.count not in ("", "1")
        if not several or re.search(
            r"(?i)\b(?:l(?:ie|ay|ying)|slump|chained|rest|cast|hang)", sentence
        ):
            return f"This may be only a {name}, and no monster."
    if seen.count and not seen.definite:
        return ""
    alone = not (before.strip() or re.search(r"[a-z]{3}", after))
    if not seen.plural and (alone or (seen.definite and _HERE.search(after) and not before)):
        return ""
    return ONLY_MENTIONED if seen.count or not seen.plural else "No number is given."
