"""Reads a house-rule pack, which may have been edited by hand."""

import re
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any, TypeVar

import rtoml
from msgspec import ValidationError, convert

from data import first_format
from data.importers.reading import files
from data.importers.reading.text import whole
from rules.library.tables import leads_to
from rules.model.monster import Monster
from rules.model.rule_pack import FORMAT, Pack
from rules.model.table import Table
from rules.refusal import Refusal
from rules.rulebook import Rulebook

Entry = TypeVar("Entry", Table, Monster)


def read_pack(path: Path | str, book: Rulebook) -> Pack:
    text = re.sub(r"\r\n?", "\n", files.decode(files.read_bytes(path)))  # within a note as well
    if text.count("\n") > 20 * files.MAX_ROWS:
        raise Refusal(files.TOO_LONG)
    try:
        document = rtoml.loads(text)
    except ValueError as error:
        raise Refusal(f"That is not a house-rule pack, or its TOML has a slip: {error}") from error
    if not document.keys() & {"house_rules", "tables", "monsters", "homebrew"}:
        raise Refusal("That is not a house-rule pack: it has no rules, tables or monsters.")
    # One that was typed by hand may give no format, and was then following the first.
    written = str(document.pop("format", 1))
    if not (version := whole(written)) or version < 0:
        raise Refusal(
            f"The pack's format is “{written[:20]}”, which should be a number such as {FORMAT}."
        )
    if version > FORMAT:
        raise Refusal("That pack's format is newer than this version knows. Update the app.")
    monsters = document.get("monsters")
    for monster in monsters if version == 1 and isinstance(monsters, list) else ():
        with suppress(TypeError, AttributeError, LookupError):  # the slip is named below
            first_format.monster(monster, own=True)
    try:
        # Not strict, since a number typed in quotes can only mean the number.
        pack = convert(document, Pack, strict=False)
    except ValidationError as error:
        raise Refusal(_located(str(error), document)) from error
    pack = pack.but(tables=_keyed(pack.tables, "table"), monsters=_keyed(pack.monsters, "monster"))
    _check_tables(pack, book)
    return pack


def _located(message: str, document: dict[str, Any]) -> str:
    """Name the table or monster at fault, which is easier to find than its place in a list."""
    fault, _, where = message.partition(" - at `$.")
    where = where.rstrip("`")
    if match := re.match(r"(table|monster)s\[(\d+)\]", where):
        entry = document[f"{match[1]}s"][int(match[2])]
        if isinstance(entry, dict) and "name" in entry:
            where = f"the {match[1]} “{entry['name']}” ({where})"
    elif match := re.match(r"homebrew\.(\w+)", where):
        where = f"its {match[1].replace('_', ' ')} ({where})"
    return f"The pack has a slip{f' in {where}' if where else ''}: {fault.rstrip('.')}."


def _keyed(entries: tuple[Entry, ...], kind: str) -> tuple[Entry, ...]:
    keyed: dict[str, Entry] = {}
    for entry in entries:
        key = entry.key or entry.name.lower()
        if key in keyed:
            raise Refusal(f"The pack has the {kind} “{key}” twice. Give each a key of its own.")
        keyed[key] = entry.but(key=key, id=0)
    return tuple(keyed.values())


def _check_tables(pack: Pack, book: Rulebook) -> None:
    if any(len(table.rows) > files.MAX_ROWS for table in pack.tables):
        raise Refusal(files.TOO_LONG)
    tables = {key: book.table(key) for key in book.table_keys} | {t.key: t for t in pack.tables}
    onward = {key: leads_to(table) for key, table in tables.items()}
    rules = pack.house_rules
    wanted = [*rules.stand_ins.values(), *rules.creation_tables]
    wanted += [key for t in pack.homebrew.terrains.values() for key in (t.table, t.game) if key]
    for key in wanted + [key for keys in onward.values() for key in keys]:
        if key not in tables:
            raise Refusal(f"The pack rolls on a table “{key}”, which is not in it.")
    try:
        TopologicalSorter(onward).prepare()
    except CycleError as error:
        loop = " → ".join(tables[key].name for key in reversed(error.args[1]))
        raise Refusal(f"The pack's tables roll on each other in a loop: {loop}.") from error
