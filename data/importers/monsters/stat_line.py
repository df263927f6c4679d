"""Reads pasted stat lines and blocks, in any of the common old-school styles."""

import re

from data.importers.monsters import labels, stat_columns, stat_name
from data.importers.monsters.attacks import DAMAGE
from data.importers.monsters.finishing import finish
from data.importers.monsters.labels import Label
from data.importers.monsters.stat_values import CLASS_AND_LEVEL, READERS, read_class, read_value
from data.importers.monsters.stats import StatLine
from data.importers.reading import text
from rules.progress import steps
from rules.refusal import Refusal
from rules.rulebook import Rulebook

_CORE = ("ac", "hd", "hp")
_FIGURES = ("name", "armour_class", "hit_dice", "hit_points", "speeds", "morale", "routines")
_BOTH_WAYS = ({"ac", "aac"}, {"dac", "aac"})  # one armour class, given twice
_UNREADABLE = (
    "No monster's figures were found there. "
    "Try a line such as “Goblin: AC 6, HD 1-1, MV 60', Dmg 1d6, ML 7”."
)
_LOOSE = {
    "save": re.compile(r"(?<![\w(])(?:(?:MU|[FCMTEH])[1-9]\d?|NM)\b"),
    "alignment": re.compile(r"\b(?:Lawful|Neutral|Chaotic)\b(?! [a-z])"),
    "move": re.compile(r"\b(?i:fly|swim) \d{2,3}'(?: ?\(\d+'\))?"),
}
_NAMING = re.compile(r"(?:\n|[.!?] )[^\n.!?]*[^\W\d_][^\n.!?]*[:(\[]\s*\Z")


def read_text(source: str, book: Rulebook) -> list[StatLine]:
    tidy = labels.tidy(source)
    columns = []
    for block, doubts in stat_columns.side_by_side(tidy):
        columns += _read_all(block, book)
        columns[-1].doubts += doubts
        columns[-1].doubts.doubt_all(_FIGURES if doubts else ())
    return columns or _read_all(tidy, book)


def _read_all(tidy: str, book: Rulebook) -> list[StatLine]:
    lines, unread, broken = [], [], False
    for head, own in steps(_monsters(tidy, labels.find(tidy))):
        line = _read(head, own, book)
        line.doubts.doubt_all(_FIGURES if broken else ())  # those left out may have been its own
        if broken := not (line.hit_dice or (line.armour_class is not None and len(own) > 1)):
            unread.append(f"Too few figures for a monster, so left out: {text.quoted(head)}.")
        else:
            lines.append(line)
    if not lines:
        raise Refusal(_UNREADABLE)
    lines[-1].doubts += unread
    return lines


def _monsters(tidy: str, found: list[Label]) -> list[tuple[str, list[Label]]]:
    """Each monster's labels, with the text before them. A second AC or HD starts another."""
    cores = [index for index, label in enumerate(found) if label.kind in ("ac", "hd")]
    # Whatever stands before the first one's name is the page's, though it may look like labels.
    early = enumerate(found[: cores[0] if cores else 0], 1)
    start = max((n for n, label in early if _NAMING.search(label.rest[-200:])), default=0)
    monsters, head, seen = [], tidy[: found[start].start] if found else "", dict[str, int]()
    for index in cores:
        label = found[index]
        if index and {label.written.lower(), found[index - 1].written.lower()} in _BOTH_WAYS:
            continue
        if label.kind in seen and (cut := _boundary(found, start, seen[label.kind], index)):
            monsters.append((head, found[start : cut[0]]))
            start, head = cut
            seen = {kind: at for kind, at in seen.items() if at >= start}
        seen[label.kind] = index
    return [*monsters, (head, found[start:])] if found else []


def _boundary(found: list[Label], start: int, after: int, repeat: int) -> tuple[int, str] | None:
    """Where the next monster's labels start, and its name, which is cut from the last one's."""
    candidates = range(max(after + 1, repeat - 20), repeat + 1)
    cut = next(filter(None, (_name_before(found, at, repeat) for at in reversed(candidates))), None)
    last_core = max(n for n in (after, *candidates[:-1]) if found[n].kind in ("ac", "hd"))
    alike = (at for at in candidates if at > last_core and found[at].kind == found[start].kind)
    at, rest, head = cut or (next(alike, repeat), None, "")
    # "Its AC 2 shell" in a description is not another monster: that would have both figures.
    ahead = [label.kind for label in found[at : repeat + 12]]
    ahead = ahead[: [*ahead, found[repeat].kind].index(found[repeat].kind, repeat - at + 1)]
    if len({*ahead} & {*_CORE}) < 2 and len(ahead) < 4:
        return None
    if rest is not None:
        found[at - 1].rest = rest
    return at, head


def _name_before(found: list[Label], at: int, repeat: int) -> tuple[int, str, str] | None:
    """With what is left to the monster before."""
    *lines, last = found[at - 1].rest.split("\n")
    if re.search(r"[^\W\d_]", last) and (lines or at == repeat or _NAMING.search(last[-200:])):
        # Sentences that follow a monster's figures on their line are still about it.
        own = None if lines else re.match(r".*\w{3}[.!?] (?=\w)", last)
        head = re.sub(r"^[\s;.,)\]]*(?:and )?", "", last[own.end() if own else 0 :])
        return at, own[0] if own else "\n".join(lines), head
    titles = [n for n, line in enumerate(lines) if n and stat_name.is_title(line)]
    # A short last line of a paragraph looks like a title, so one after a gap is preferred.
    if titles := [n for n in titles if n > 1 and not lines[n - 1]] or titles:
        return at, "\n".join(lines[: titles[-1]]), "\n".join([*lines[titles[-1] :], last])
    return None


def _read(head: str, own: list[Label], book: Rulebook) -> StatLine:
    line, fields, prose = StatLine(), dict[str, str](), list[str]()
    stat_name.read_name(line, head[-2_000:])
    named = len(line.doubts.used)
    # "M" and "S" give way to a label that is surely morale or a save.
    sure = {label.kind for label in own if len(label.written) > 1}
    for label in own:
        kind, value = label.kind, label.value.rstrip("([ ")
        rest = label.rest
        if kind == "special" and label.written.lower().startswith("spell"):
            listed, *more = re.split(
                r"(?:(?<=\.)\s|(?<!,)\n)(?!\d(?!\d*\. [A-Z]{2})|Level)", rest, maxsplit=1
            )
            listed = text.squeezed(f"{value}{listed}".replace("\n", ", ")).strip(",.] ")
            line.powers.append(f"Spells: {listed}")
            rest = "".join(f".\n{each}" for each in more)
        elif kind == "special":
            line.powers += [] if text.is_blank(value) else [value]
            line.doubts.use(label.written)
        elif kind in fields or kind == "other" or (len(label.written) == 1 and kind in sure):
            prose += [] if text.is_blank(value) else [f"{label.written} {value}"]
        else:
            fields[kind] = value
            if kind in READERS:
                read_value(line, kind, value, label.written)
            else:
                line.doubts.use(label.written)
        rest, *elsewhere = stat_name.NEXT_ROOM.split(rest, maxsplit=1)
        if re.search(r"[^\W_]", rest):
            said = text.squeezed(rest).lstrip(";|.,)] ").rstrip(";|,([ ")
            # What follows on the same line may be a field that has no label.
            if "\n" in rest.rstrip() or rest.startswith((".", ")", "]")):
                prose.append(said)
            else:
                line.asides.append(("", said))
        if elsewhere:
            line.doubts.append(f"Left out, as another room's: {text.quoted(elsewhere[0])}")
            break
    # The name is looked for from the first figure, since the prose may name it too.
    used = line.doubts.used
    used[:] = used[named : named + 1] + used[:named] + used[named + 1 :]
    sized = any(label.written.lower() in ("sz", "size") for label in own)
    if sized and "thac0" in fields and line.morale and line.morale < 12:
        reason = f"This looks like AD&D, where morale {line.morale} is out of 20, not 12."
        line.doubts.guess("morale", reason)
    _read_level(line, head[-200:], fields.get("level", ""))
    _read_unlabelled(line, fields)
    stray = [rest for kind, rest in line.asides if kind in ("", *_CORE) and rest[:1] not in "(["]
    twice = sum(each.kind in ("ac", "hd") and each.written.lower() != "aac" for each in own) > 2
    if twice or not line.hit_dice or re.search(r"\d", " ".join(stray)):
        line.doubts.doubt_all(_FIGURES)
    if "▶" in (said := " ".join(prose)):  # how some modules list powers
        before, *powers = map(str.strip, said.split("▶"))
        prose, line.powers = [before] if before else [], line.powers + powers
    line.asides += [("", each) for each in prose]
    return finish(line, fields, book)


def _read_level(line: StatLine, head: str, level: str) -> None:
    # Beside a stated level or hit dice, "H14" is something else, such as a save or a room.
    others = [] if level or line.hit_dice else [rest for _, rest in line.asides]
    said = "; ".join([f"{head.rstrip(' ,;(')} level {level}", head, *others])
    for match in CLASS_AND_LEVEL.finditer(said):
        if not line.letter and (len(match["calling"]) > 1 or not line.hit_dice):
            read_class(line, match)
            line.asides = [each for each in line.asides if each[1] != match[0]]
    if level and not line.hit_dice:
        read_value(line, "hd", level)
        line.doubts.guess("hit_dice", f"Level {text.quoted(level)} is taken as its hit dice.")


def _read_unlabelled(line: StatLine, fields: dict[str, str]) -> None:
    """Bloggers' shorthand leaves the labels off damage, saves, alignment and flight."""
    asides, line.asides = line.asides, []
    for kind, rest in asides:
        for field, pattern in _LOOSE.items():
            if field not in fields and (match := pattern.search(rest)):
                fields[field] = match[0]
                read_value(line, field, match[0])
                rest = text.squeezed(rest.replace(match[0], " ", 1)).strip(",; ")
        unarmed = "damage" not in fields and not DAMAGE.search(fields.get("attacks", ""))
        if unarmed and DAMAGE.search(rest) and not (rest.startswith("(") and rest.count("(") == 1):
            fields["damage" if "attacks" in fields else "attacks"] = rest
            reason = f"{text.quoted(rest)} has no label, and is taken as its attacks."
            line.doubts.guess("routines", reason)
        elif rest in ("each", "ea"):
            line.doubts.use(rest)
        elif re.search(r"[^\W_]", rest):
            line.asides.append((kind, rest))
