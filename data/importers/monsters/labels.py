"""Finds the labels in a stat line, and the text that belongs to each."""

import re
from bisect import bisect_left

from msgspec import Struct

from data.importers.reading import files, text
from rules.progress import steps

MAX_LENGTH = 1_000_000

# The usual spellings of each label. A space stands for any run of spaces, stops or line breaks.
SPELLINGS = {
    "ac": "armour class,armor class,armour,armor,defence,defense,ac,dac,aac",
    "hd": "hit dice,hit die,hitdice,hd",
    "hp": "hit points,hit point,hitpoints,hp max,max hp,hits,hps,hp,htk",
    "move": "movement rate,movement,move,speed,spd,mov,mv",
    "attacks": "number of attacks,no of attacks,# of attacks,# attacks,#attacks,attacks,attack,"
    "melee attacks,melee attack,melee atk,melee,# att,#att,# at,#at,#a,#atk,atks,atts,attk,atk,"
    "att,at",
    "damage": "damage/attacks,damage/attack,damage per attack,damage,dmg,dam,dg,d",
    "morale": "morale,moral,mor,mrl,ml,m",
    "save": "saving throws,saving throw,saves as,save as,saves,save,sv,s",
    "alignment": "alignment,align,al",
    "xp": "xp for defeating,challenge level/xp,level/xp value,cl/xp,hde/xp,experience points,"
    "experience,xp value,exp,xp",
    "thac0": "thac0,thaco",
    "appearing": "number appearing,no appearing,no encountered,no enc,no app,#app,#enc,enc,#e,na",
    "treasure": "treasure type,hoard class,treasure,tt,hc",
    "special": "special attacks,special defenses,special defences,special abilities,special,sa,sd,"
    "spells memorised,spells memorized,spells prepared,spells known,spells",
    "level": "level,lvl,lv",
    "other": "frequency,% in lair,magic resistance,intelligence,size,psionic ability,diet,"
    "organization,activity cycle,climate/terrain,attack bonus,initiative,init,act,sz,mr,ab,bab,"
    "str,int,wis,dex,dx,dexterity,con,cha",
}
# The field of a monster that each gives, where that has another name.
FIELDS = {
    "ac": "armour_class", "hd": "hit_dice", "hp": "hit_points", "move": "speeds", "save": "save_as",
    "attacks": "routines", "damage": "routines", "lair": "in_lair",
}  # fmt: skip
_KINDS = {
    re.sub(r"\W", "", name): kind for kind, names in SPELLINGS.items() for name in names.split(",")
}
_NAMES = sorted(",".join(SPELLINGS.values()).split(","), key=len, reverse=True)
_LABEL = re.compile(
    r"(?<![^\W\d_])(?<!['#])("
    + "|".join(re.escape(name).replace(r"\ ", r"[\s.-]{1,3}") for name in _NAMES)
    + r")(?![^\W\d_]|'\w)(\.?[\s|]*+[:=]?[\s|]*+(?:-\s)?)",
    re.I,
)
_WORDS = re.compile(
    r"(?!(?:is|are|was|equal|from|to|of|in|on|if|when|and|or|the|that|will|can)\b)[\w(\[#-]|\+\d"
)
# What must follow a label for it to be one, unless a colon makes that plain.
_VALUES = {
    "ac": re.compile(r"\[?[-+]?\d|(?:as )?(?:leather|chain|plate|unarmou?red|none)", re.I),
    "hd": re.compile(r"[\d<]|(?:[FCMTDEH]|MU|Fighter|Cleric|Thief|Dwarf|Elf|Magic.user) ?\d|NM"),
    "hp": re.compile(r"\(?\d"),
    "move": re.compile(r"\(?\d|(?:fl[yi]|swim|burrow|climb|walk)\w*:? \d|nil|none", re.I),
    "morale": re.compile(r"\d|n/a|[a-z]+ \(\d", re.I),
    "save": re.compile(r"\d|[A-Z]{1,2}:? ?\d|N[MH]|(?i:as |fig|cle|mag|thi|dwa|elf|hal|nor)"),
    "xp": re.compile(r"\d|[AB]/\d"),
    "thac0": re.compile(r"\d"),
    "appearing": re.compile(r"d?\d"),
    "level": re.compile(r"\d+(?![\d:])"),
}
_NUMBER_BEFORE = re.compile(
    r"(?<![\w/+*-])(?:\d{1,3}(?:,\d{3})*|\d{0,2}d\d{1,2})(?:[-+/]\d{1,2})?\** ?\Z"
)
_AFTER_THEIR_NUMBER = ("hd", "hp", "xp", "ac")
_END = re.compile(r"[;|\n]|(?<![Nn]o)\.(?=\s+(?:\d{1,3} )?[A-Z]|\s*\Z)")
_GOES_ON = re.compile(r"(?:[,/+×&-]|\b(?:or|and|x|plus|by|per|for))\s*\Z")
_CARRIES_ON = re.compile(
    r"\s*(?:[(\[/+]|(?:Fly|Swim|Burrow|Climb)[a-z]*:? \d"
    r"|\d(?!\d*[.)]? [A-Z]|\d* [^\n:]{1,40}[:(]\s*(?:AC|HD))|[a-z])"
)
_STARTS_ANEW = re.compile(r"(?:\n|\. )[^\n(\[]+[(\[]\Z")
_A_RATE = re.compile(r" ?(?:/ ?|per |an? |each |every )(?:r|turn|hour|day|level)| of | dam", re.I)
_BROKEN_WORD = re.compile(r"(?<=[a-z]{2})(?<!half)(?<!magic)(?<!two)-\n(?=[a-z]{2})")
_SCANNED_ONE = re.compile(r"(?<![\w'])l(?=[*;,]|[-+d]?\d|[-+]l\b)|(?<=[\dl][-+])l\b")
_LIGATURES = str.maketrans({"ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff", "ﬃ": "ffi", "ﬄ": "ffl"})
_PAGE = re.compile(r"(?:page )?\d{1,3}", re.I)
_AWAITS = re.compile(rf"(?:{_LABEL.pattern}|[(/+])\s*\Z", re.I)  # a figure, not a page's number
_APART = re.compile(
    r"[^\W\d_].*(?:[.!?:](?:\s|\Z)|\n)|(?:[.!?]\s|\n).*[^\W\d_]|(?:\w+\W+){6}", re.S
)
_SENTENCE = re.compile(r"(?: [a-z]+){3}")
_NEXT_MONSTER = re.compile(r"\s*[^\n;:(]{1,40}[:(]?\s*\Z")


class Label(Struct):
    kind: str
    written: str
    start: int  # of the label, or of its value where that comes first
    value_start: int
    value: str = ""
    last: bool = False  # it comes after its value
    rest: str = ""  # what lies between the value and the next label


def tidy(source: str) -> str:
    """Pasted text without its Markdown, and with one spelling of each mark."""
    lines: list[str] = []
    for line in steps(files.lines_of(re.sub(r"<br ?/?>", "\n", source))):
        if text.RULE.fullmatch(line):
            continue
        line = re.sub(r"^[\s>]*(?:#{1,6} (?!(?i:of|at|att|attacks)\b))?", "", line)
        line = text.unbulleted(line)
        # A label's bold marks may be all that sets it off: **Att**bite.
        line = text.unmarked(re.sub(r"(?<=[A-Za-z:])\*\*(?=[A-Za-z])", "** ", line))
        line = text.plain(line).replace("''", '"').replace("\t", " | ")
        line = re.sub(r"(?<=\d) ?½", "+2", line).replace("½", "1/2").replace("¼", "1/4")
        line = _SCANNED_ONE.sub("1", line.translate(_LIGATURES))
        line = text.squeezed(line).strip("| ")
        if not (_PAGE.fullmatch(line) and not _AWAITS.search("\n".join(lines[-3:])[-40:])):
            lines.append(line)
    return re.sub(r"\n{3,}", "\n\n", _BROKEN_WORD.sub("", "\n".join(lines))).strip()


def kind_of(label: str) -> str | None:
    return _KINDS.get(re.sub(r"\W", "", label.lower()))


def find(source: str) -> list[Label]:
    """The labels of tidied text in order, each with its value."""
    brackets = _Brackets(source)
    matches = list(_LABEL.finditer(source))
    firsts = _numbers_first(source, matches)
    labels: list[Label] = []
    for match in steps(matches):
        label = firsts.get(match.start()) or _label(source, match, labels)
        if label and label.last and _is_prose(source, label, labels[-1] if labels else None):
            continue
        if label and labels and brackets.opened(labels[-1].value_start, label.start):
            # An aside such as "(chief: HD 3)" is not this monster's, but "HD 2 (9hp)" is.
            aside = source[labels[-1].value_start : label.start]
            own = (labels[-1].kind, label.kind) == ("hd", "hp") and not re.search("[a-z]{3}", aside)
            if not own and not _STARTS_ANEW.search(aside[:600]):
                continue
        if label:
            labels.append(label)
    _cut_values(source, labels, brackets)
    gaps = [True, *(bool(_APART.search(label.rest[:300])) for label in labels[:-1]), True]
    kept = [
        label
        for label, before, after in zip(labels, gaps, gaps[1:], strict=False)
        if not (before and after) or _opens_a_line(source, label)
    ]
    return _cut_values(source, kept, brackets) if len(kept) < len(labels) else labels


def _cut_values(source: str, labels: list[Label], brackets: "_Brackets") -> list[Label]:
    ends = [label.start for label in labels[1:]] + [len(source)]
    for label, end in zip(labels, ends, strict=False):
        cut = label.value_start if label.last else _value_end(source, label, end, brackets)
        if not label.last:
            label.value = text.squeezed(source[label.value_start : cut]).strip(",. ")
        label.rest = source[cut:end]
    return labels


def _opens_a_line(source: str, label: Label) -> bool:
    """A label with prose on both sides is itself prose, unless it plainly starts a field."""
    before = source[max(0, label.start - 2) : label.start]
    colon = ":" in source[label.start : label.value_start]
    if label.kind in ("ac", "hd"):
        return not (re.search(r"[a-z] \Z", before) or (_SENTENCE.search(label.value) and not colon))
    return colon or (before.endswith(("\n", ", ", "; ")) and label.value[:1].isdigit())


def _kind(match: re.Match[str]) -> str:
    return kind_of(match[1]) or "other"


def _is_prose(source: str, label: Label, last: Label | None) -> bool:
    """Whether a figure before its label is a power's, as in "regains 3 hp a round"."""
    before = source[max(last.value_start if last else 0, label.start - 200) : label.start]
    if re.search(r"\b(?:an?|as|of|than|the|to|over|under)\s\Z", before) and label.kind != "xp":
        return True
    if label.kind == "hp" and _A_RATE.match(source, label.value_start):
        return True
    if not last or not re.search(r"[a-z]{2} \Z", before):
        return False
    # On a new line, a word and then hit dice may be the next monster.
    apart = "\n" in before or ". " in before
    return label.kind == "hp" if apart else last.kind == "special" and ";" not in before


def _numbers_first(source: str, matches: list[re.Match[str]]) -> dict[int, Label]:
    """Labels such as "27hp". From the right, since in "2 HD 9 hp" the 9 is spoken for."""
    values = {match.end() for match in matches if len(match[1]) > 1}
    found: dict[int, Label] = {}
    taken = -1
    for match in reversed(matches):
        at = match.start()
        if _kind(match) not in _AFTER_THEIR_NUMBER or re.match(
            r"\.?[\s|]*[:=]|/", source[match.end(1) : match.end() + 1]
        ):
            continue
        number = _NUMBER_BEFORE.search(source, max(0, at - 16), at)
        if not number or number.start() in values:
            continue
        ahead = source[match.end() : match.end() + 12]
        has_value = _VALUES[_kind(match)].match(ahead) and not re.match(r"\d+d\d", ahead)
        if not has_value or match.end() == taken or re.search("[.\n]", match[2]):
            taken = number.start()
            found[at] = Label(_kind(match), match[1], taken, match.end(1), number[0].strip(), True)
    return found


def _label(source: str, match: re.Match[str], earlier: list[Label]) -> Label | None:
    kind, written, at = _kind(match), match[1], match.start()
    before, ahead = source[max(0, at - 12) : at], source[match.end() : match.end() + 40]
    colon = bool(re.search("[:=]", match[2]))
    numeric = bool(re.match(r"-?d?\d", ahead))
    leads = bool(re.search(r"(?:\A|[\n;,|(\[.:]) ?\Z", before))
    follows = bool(earlier) and "\n" not in source[max(earlier[-1].start, at - 300) : at]
    valued = bool(_VALUES.get(kind, _WORDS).match(ahead))
    if earlier and at == earlier[-1].value_start and not colon and len(written) < 3 and follows:
        return None  # a value that looks like a label: "Save M3", "TT D"
    if len(written) == 1:
        fits = written.isupper() and not re.search(r"[\d/-]\Z", before) and bool(earlier)
        if kind == "damage":
            saves = re.match(r"\d+[\s,/]*W", ahead)
            fits &= not saves and bool(match[2] or re.match(r"\d+[-d/]\d", ahead)) and valued
        elif kind == "morale":
            fits &= numeric
            kind = "move" if re.match(r"\d+['\"]|\d{3}", ahead) else kind
        else:
            fits &= valued and not numeric
    elif colon:
        fits = leads or follows or kind in ("ac", "hd", "hp") or numeric or written.isupper()
    elif kind in ("ac", "hd", "hp", "thac0") and written.lower() not in ("armour", "armor", "hits"):
        fits = valued
    elif written.lower() == "at" and not written.isupper():
        fits = follows and valued and (leads or written == "At") and not before.endswith(". ")
    elif written.islower():
        # As likely a word of the description.
        fits = valued and ((leads and follows) or (numeric and (leads or follows)))
        fits &= numeric or kind not in ("special", "other", "treasure")
    elif not earlier and not numeric:
        fits = valued and before.endswith(("\n", "(", "[", ": "))  # else part of the name
    else:
        fits = valued and (leads or follows or numeric)
    if written.lower() == "act":
        fits &= numeric
    if kind == "level":
        fits &= valued and (bool(earlier) or colon or before.endswith(("\n", "(", ", ")))
    if written.lower().startswith("spells"):
        fits = colon and bool(earlier) and (leads or written[0] == "S")
    return Label(kind, written, at, match.end()) if fits else None


def _value_end(source: str, label: Label, limit: int, brackets: "_Brackets") -> int:
    start = label.value_start
    limit = min(limit, start + 600, brackets.close_of(start))
    for end in _END.finditer(source, start, limit):
        if brackets.opened(start, end.start()):
            continue
        wrapped = end[0] == "\n" and (
            _GOES_ON.search(source, start, end.start()) or _CARRIES_ON.match(source, end.end())
        )
        # "goblin:" at the start of the next line is the next monster's name.
        tail = source[end.end() : limit]
        named = ":" in tail[-3:] and limit < len(source) and _NEXT_MONSTER.match(tail)
        if not wrapped or named:
            return end.start()
    return max(start, limit)


class _Brackets:
    """Which bracket each place lies in. One that is never closed counts for nothing."""

    def __init__(self, source: str) -> None:
        self.length = len(source)
        self.closes: dict[int, int] = {}
        stack: list[int] = []
        for mark in re.finditer(r"[(\[)\]]", source):
            if mark[0] in "([":
                stack.append(mark.start())
            elif stack and mark.start() - stack[-1] < 1_000:
                self.closes[stack.pop()] = mark.start()
        self.places: list[int] = []
        self.inner: list[int] = []
        stack = [-1]
        for place in sorted([*self.closes, *self.closes.values()]):
            if place in self.closes:
                stack.append(place)
            else:
                stack.pop()
            self.places.append(place)
            self.inner.append(stack[-1])

    def _around(self, at: int) -> int:
        index = bisect_left(self.places, at)
        return self.inner[index - 1] if index else -1

    def close_of(self, at: int) -> int:
        return self.closes.get(self._around(at), self.length)

    def opened(self, since: int, at: int) -> bool:
        """Whether `at` is in a bracket that belongs to the value which starts at `since`."""
        return since <= self._around(at) < self.close_of(since)
