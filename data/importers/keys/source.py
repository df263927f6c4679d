"""Reads a key, whichever way it comes: text, Markdown, a web page's or a generator's."""

import re
from contextlib import suppress
from pathlib import Path

from data.importers.keys import finds, generators, monsters, sections
from data.importers.keys.keyed_room import Key, KeyedLevel, KeyedRoom
from data.importers.keys.sections import Section
from data.importers.keys.sightings import Names
from data.importers.reading import files, foundry, markup, sheet
from data.importers.reading.sheet import Content
from data.importers.tables.source import read_table
from data.rulebook import BundledRulebook
from rules.engine import Game
from rules.explore import treasure
from rules.model.campaign import Campaign
from rules.model.power import Effect
from rules.progress import steps
from rules.refusal import Refusal

MAX_LINES = 100_000
_BOOK = BundledRulebook()
_WANDERING = re.compile(
    r"(?im)^[^\n.]{0,30}(?:wandering monsters?|random encounters?)[^\n]{0,80}\n+"
    r"(?:[^\n\d][^\n]{0,80}\n+){0,3}?[ |*-]*\d.*(?:\n.+|\n+[ |*-]*\d.*){1,200}"
)


def read_key(source: str, game: Game | None = None) -> list[KeyedRoom]:
    return read_dungeon(source, game).rooms


def read_key_file(path: Path | str, game: Game | None = None) -> Key:
    return read_dungeon(sheet.open_file(path), game)


def read_dungeon(content: Content, game: Game | None = None) -> Key:
    """Monsters are known by the bestiary of the `game`, or else by the book's."""
    game = game or Game(Campaign(""), _BOOK)
    source = files.unfenced(content if isinstance(content, str) else _as_table(content))
    if foundry.is_json(source):
        key = generators.read(source)
        parts = [] if key.exported else [Section(room, room.notes, False) for room in key.rooms]
    elif len(lines := source.splitlines()) > MAX_LINES:
        raise Refusal(f"That is more than {MAX_LINES:,} lines. Import it a level at a time.")
    else:
        source = "\n".join(lines)
        key, parts = sections.divide(
            markup.as_markdown(source) if markup.is_foreign(source) else source
        )
    names = Names(game)
    for part in steps(parts):
        _search(game, names, part)
    for level in () if key.exported else key.levels:
        _wandering(game, names, level, level.notes)
        if level.table is None:  # there may be one for the whole dungeon
            _wandering(game, names, level, key.notes)
    return key


def _as_table(sheets: list[sheet.Sheet]) -> str:
    rows = (cells for each in sheets for _, cells in each.rows)
    return "\n".join(
        "| " + " | ".join(c.replace("\n", "<br>").replace("|", "/") for c in row) for row in rows
    )


def _search(game: Game, names: Names, part: Section) -> None:
    room = part.room
    # "Seven hobgoblins" is no title, but "Goblin kitchen" is one, and no goblin.
    if room.title and re.search(r"(?i)\d|^(?!the )\w+ ", room.title):
        titled = [find for find in finds.in_text(game, names, room.title) if find.ticked]
        counted = any(
            f.what.has_treasure or (f.what.monsters and f.said != f.what.monsters[0].name)
            for f in titled
        )
        if counted and part.run_in:
            room.title, room.aloud, room.notes = None, "", part.whole
    else:
        counted = False
    lead = room.title if counted and room.title else ""
    room.finds = finds.in_text(
        game, names, "\n\n".join(filter(None, [lead, room.notes, room.aloud]))
    )
    if hoard := treasure.TYPE.search(room.notes[: finds.SEARCHED]):
        room.remarks.append(
            f"Treasure type {hoard[1]} is not rolled yet. Use “Roll a hoard” on the room."
        )
    if len(room.notes) > finds.SEARCHED:
        room.remarks.append(f"Only its first {finds.SEARCHED:,} characters were searched.")


def _wandering(game: Game, names: Names, level: KeyedLevel, notes: str) -> None:
    """The text stays in the notes as well."""
    if not (listed := _WANDERING.search(notes[: finds.SEARCHED])):
        return
    with suppress(Refusal):
        pasted, rows = read_table(listed[0]), []
        cells = {
            row.low: " ".join(each) for row, each in zip(pasted.rows, pasted.cells, strict=False)
        }
        for row in (table := pasted.table()).rows:
            entry = next(iter(monsters.entries(cells.get(row.low, row.text))), "")
            found = (f.what.monsters for f in finds.in_text(game, names, entry, "monsters"))
            met = next((each[0] for each in found if each and each[0].kind), None)
            rows.append(row.but(effects=(Effect("monsters", met.kind, met.count),) if met else ()))
        level.table = table.but(rows=tuple(rows))
