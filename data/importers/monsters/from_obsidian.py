"""Reads the statblocks of an Obsidian note, which are YAML."""

import re

from data.importers.monsters.attacks import DAMAGE
from data.importers.monsters.from_sheet import COLUMNS, read_entry
from data.importers.monsters.stats import StatLine
from data.importers.reading import text
from data.importers.reading.columns import Entry
from data.importers.reading.foundry import Document
from data.importers.reading.remarks import Remarks
from rules.progress import steps
from rules.refusal import Refusal
from rules.rulebook import Rulebook

_BLOCK = re.compile(r"(?m)^(?:> ?)*```statblock\s*?\n((?s:.){0,20000}?)(?:^(?:> ?)*```|\Z)")
_FRONT_MATTER = re.compile(
    r"\A\W*---\s*?\n(?=(?:.*\n){0,60}?statblock: *true)((?s:.){0,20000}?)\n---"
)
_FOR_THE_PLUGIN = re.compile("layout|statblock|image|dice|render|columns?.*|source|tags|aliases")


def read_statblocks(source: str, book: Rulebook) -> list[StatLine]:
    source = re.sub(r"\r\n?", "\n", source).replace("\xa0", " ")
    blocks = _FRONT_MATTER.findall(source) or _BLOCK.findall(source)
    return [_monster(_parsed(block), book) for block in steps(blocks)]


def _parsed(block: str) -> dict[str, object]:
    import yaml  # noqa: PLC0415

    try:
        # The base loader leaves "1/2" and "1:30" as they are written.
        value = yaml.load(re.sub(r"(?m)^> ?", "", block).expandtabs(2), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise Refusal(f"That statblock has a slip: {text.quoted(str(error))}") from error
    if not isinstance(value, dict) or not {"hd", "hp"} & {*map(COLUMNS.meaning, value)}:
        raise Refusal("That statblock has no hit dice or hit points of its own.")
    return value


def _monster(block: dict[str, object], book: Rulebook) -> StatLine:
    entry, dice, powers = Entry(1, {}, [], Remarks()), {}, []
    for key, value in block.items():
        field, part = COLUMNS.meaning(key), Document(value)
        pairs = ([p["name"], p["desc"]] if p["name"].text else p.parts for p in part.parts)
        named = {pair[0].prose: pair[1].prose for pair in pairs if len(pair) == 2}
        said = part.prose or ", ".join(filter(None, (each.prose for each in part.parts)))
        if _FOR_THE_PLUGIN.fullmatch(key):
            continue
        for name, about in named.items():
            # What follows the d20 to hit.
            damage = DAMAGE.search(about := re.sub(r"(?i)\b1?d20\S*(?: to hit)?,? ?", "", about))
            if damage and (field == "attacks" or key == "actions"):
                times = re.search(r"\d\d? ?[x×] ", about[: damage.start()])
                dice[name] = (times[0] if times else "", about[damage.start() :].replace(")", ""))
            else:
                powers.append(f"{name}: {about}")
        if said and field and field not in entry.fields:
            entry.fields[field] = f"Spells: {said}" if key == "spells" else said
            entry.remarks.use(key)
        elif said:
            entry.others.append((key, said))
    counted = [name if name[:1].isdigit() else times + name for name, (times, _) in dice.items()]
    joint = ", " if all(each[:1].isdigit() for each in counted) else " or "
    routine = entry.fields.get("attacks") or joint.join(counted)
    if "attacks" not in entry.fields and len(dice) > 1:
        entry.remarks.guess("attacks", "It does not say which attacks are made together.")
    if routine and "damage" not in entry.fields and not DAMAGE.search(routine):
        for name, (_, about) in dice.items():
            pattern = rf"(?i)\b{re.escape(name.rstrip('s'))}s?(?!\w)"
            routine = re.sub(pattern, lambda m: f"{m[0]} ({about})", routine)  # noqa: B023
        entry.fields["attacks"] = routine
    return read_entry(entry, book, powers)
