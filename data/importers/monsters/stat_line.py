"""Reads pasted stat lines and blocks, in any of the common old-school styles."""

import re

from data.importers.monsters import labels, stat_columns, stat_name
from data.importers.monsters.attacks import DAMAGE, read_routines
from data.importers.monsters.from_sheet import read_pasted_sheet
from data.importers.monsters.labels import Label
from data.importers.monsters.stat_values import (
    CLASS_AND_LEVEL,
    READERS,
    keep_aside,
    level_as_hit_dice,
    read_value,
    settle_pace,
)
from data.importers.monsters.stats import StatLine
from data.importers.reading import markup, text
from rules.refusal import Refusal

_CORE = ("ac", "hd", "hp")
_BOTH_WAYS = ({"ac", "aac"}, {"dac", "aac"})  # one armour class, given twice
_UNREADABLE = (
    "No monster's figures were found there. "
    "Try a line such as “Goblin: AC 6, HD 1-1, MV 60', Dmg 1d6, ML 7”."
)
_CORE_LABEL = re.compile(
    r"(?<![a-z])(?:(a?ac|armou?r(?:\s+class)?)|hd|hp|hit\s+(?:dice|die|points))(?![a-z])", re.I
)
_LOOSE = {
    "save": re.compile(r"(?<![\w(])(?:(?:MU|[FCMTEH])[1-9]\d?|NM)\b"),
    "alignment": re.compile(r"\b(?:Lawful|Neutral|Chaotic)\b(?! [a-z])"),
    "move": re.compile(r"\b(?i:fly|swim) \d{2,3}'(?: ?\(\d+'\))?"),
}


def looks_like_stat_line(source: str) -> bool:
    """Cheap enough to ask at each key press: both an AC and hit dice or points are named."""
    start = source[:2_000].replace("_", " ")
    kinds = {bool(match[1]) for match in _CORE_LABEL.finditer(start)}
    return len(kinds) == 2 and any(letter.isdigit() for letter in start)


def read_stat_line(source: str) -> StatLine:
    first, *others = read_stat_lines(source)
    if others:
        first.doubts.append(f"Only the first of {len(others) + 1} monsters is read.")
    return first


def read_stat_lines(source: str) -> list[StatLine]:
    tidy = labels.tidy(source)
    if (rewritten := markup.as_markdown(source)) != source:
        source, tidy = rewritten, labels.tidy(rewritten)
    if lines := read_pasted_sheet(source) or read_pasted_sheet(stat_columns.with_tabs(tidy)):
        return lines
    columns = []
    for block, doubts in stat_columns.side_by_side(tidy):
        columns += _read_all(block)
        columns[-1].doubts += doubts
    return columns or _read_all(tidy)


def _read_all(tidy: str) -> list[StatLine]:
    found = labels.find(tidy)
    if not found:
        raise Refusal(_UNREADABLE)
    lines, unread = [], []
    for head, own in _monsters(tidy[: found[0].start], found):
        line = _read(head, own)
        if line.hit_dice or (line.armour_class is not None and len(own) > 1):
            lines.append(line)
        else:
            unread.append(f"Too few figures for a monster, so left out: {text.quoted(head)}.")
    if not lines:
        raise Refusal(_UNREADABLE)
    lines[-1].doubts += unread
    return lines


def _monsters(head: str, found: list[Label]) -> list[tuple[str, list[Label]]]:
    """Each monster's labels, with the text before them. A second AC or HD starts another."""
    monsters = []
    start, last_core, seen = 0, 0, set[str]()
    for index, label in enumerate(found):
        if label.kind not in ("ac", "hd"):
            continue
        if {label.written.lower(), found[last_core].written.lower()} in _BOTH_WAYS and (
            index == last_core + 1
        ):
            continue
        if label.kind in seen and (cut := _boundary(found, start, last_core, index)):
            at, next_head = cut
            monsters.append((head, found[start:at]))
            start, head, seen = at, next_head, set()
        seen.add(label.kind)
        last_core = index
    return [*monsters, (head, found[start:])]


def _boundary(found: list[Label], start: int, after: int, repeat: int) -> tuple[int, str] | None:
    """Where the next monster's labels start, and its name, which is cut from the last one's."""
    # "Its AC 2 shell" in a description is not another monster: that would have both figures.
    ahead = [label.kind for label in found[repeat : repeat + 12]]
    ahead = ahead[: [*ahead, ahead[0]].index(ahead[0], 1)]
    if len({*ahead} & {*_CORE}) < 2 and len(ahead) < 3:
        return None
    candidates = range(max(after + 1, repeat - 20), repeat + 1)
    for at in reversed(candidates):
        previous = found[at - 1]
        *lines, last = previous.rest.split("\n")
        if re.search(r"[^\W\d_]", last) and (lines or at == repeat):
            previous.rest = "\n".join(lines)
            return at, re.sub(r"^[\s;.,)\]]*(?:and )?", "", last)
        titles = [n for n, line in enumerate(lines) if n and stat_name.is_title(line)]
        # A short last line of a paragraph looks like a title, so one after a gap is preferred.
        if titles := [n for n in titles if n > 1 and not lines[n - 1]] or titles:
            previous.rest = "\n".join(lines[: titles[-1]])
            return at, "\n".join([*lines[titles[-1] :], last])
    return next((at for at in candidates if found[at].kind == found[start].kind), repeat), ""


def _read(head: str, own: list[Label]) -> StatLine:
    line = StatLine()
    stat_name.read_name(line, head[-2_000:])
    fields: dict[str, str] = {}
    asides: list[tuple[str, str]] = []
    prose: list[str] = []
    # "M" and "S" give way to a label that is surely morale or a save.
    sure = {label.kind for label in own if len(label.written) > 1}
    for label in own:
        kind, value = label.kind, label.value.rstrip("([ ")
        if kind == "special":
            line.powers += [] if text.is_blank(value) else [value]
        elif kind in fields or kind == "other" or (len(label.written) == 1 and kind in sure):
            prose += [] if text.is_blank(value) else [f"{label.written} {value}"]
        else:
            fields[kind] = value
            if kind in READERS:
                asides.append((kind, read_value(line, kind, value)))
        if re.search(r"[^\W_]", label.rest):
            rest = text.squeezed(label.rest).lstrip(";|.,)] ").rstrip(";|,([ ")
            # What follows on the same line may be a field that has no label.
            if "\n" in label.rest.rstrip() or label.rest.startswith((".", ")", "]")):
                prose.append(rest)
            else:
                asides.append(("", rest))
    sized = any(label.written.lower() in ("sz", "size") for label in own)
    if sized and "thac0" in fields and line.morale and line.morale < 12:
        line.doubts.append(
            f"This looks like AD&D, where morale {line.morale} is out of 20, not 12."
        )
    if not line.hit_dice:
        _read_level(line, head[-200:], fields, [rest for _, rest in asides])
    _read_unlabelled(line, fields, asides, prose)
    if "attacks" in fields or "damage" in fields:
        attacks, damage = fields.get("attacks", ""), fields.get("damage", "")
        line.routines = read_routines(attacks, damage, line.doubts)
    settle_pace(line, fields.get("move", ""), fields.get("ac", ""))
    if "▶" in (said := " ".join(prose)):  # how Old-School Essentials lists powers
        before, *powers = map(str.strip, said.split("▶"))
        prose, line.powers = [before] if before else [], line.powers + powers
    if prose:
        line.notes += prose
        line.doubts.append(f"Only kept as a note: {text.quoted('; '.join(prose))}")
    if line.count and line.hit_points and len(line.hit_points) not in (1, line.count):
        line.doubts.append(f"There are {line.count}, but hit points for {len(line.hit_points)}.")
    return line


def _read_level(line: StatLine, head: str, fields: dict[str, str], rests: list[str]) -> None:
    level = fields.get("level", "")
    # Beside a stated level, "H14" is something else, such as a save.
    others = [] if level else rests
    if match := CLASS_AND_LEVEL.search("; ".join([head, f"level {level}", *others])):
        level_as_hit_dice(line, match)
    elif level:
        keep_aside(line, "hd", read_value(line, "hd", level))
        line.doubts.append(f"Level {text.quoted(level)} is taken as its hit dice.")


def _read_unlabelled(
    line: StatLine, fields: dict[str, str], asides: list[tuple[str, str]], prose: list[str]
) -> None:
    """Bloggers' shorthand leaves the labels off damage, saves, alignment and flight."""
    for kind, rest in asides:
        for field, pattern in _LOOSE.items():
            if field not in fields and (match := pattern.search(rest)):
                fields[field] = match[0]
                read_value(line, field, match[0])
                rest = text.squeezed(rest.replace(match[0], " ", 1)).strip(",; ")
        unarmed = "damage" not in fields and not DAMAGE.search(fields.get("attacks", ""))
        if unarmed and DAMAGE.search(rest) and not (rest.startswith("(") and rest.count("(") == 1):
            fields["damage" if "attacks" in fields else "attacks"] = rest
            line.doubts.append(f"{text.quoted(rest)} has no label, and is taken as its attacks.")
        elif kind:
            keep_aside(line, kind, rest)
        elif re.search(r"[^\W_]", rest):
            prose.append(rest)
