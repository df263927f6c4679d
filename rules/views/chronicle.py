"""A session's report as a draft, which is plain text that the DM can edit.

A line that starts with one of `MARKS` is a heading or an item of a list. All else is just text.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, zip_longest

from rules import clock, words
from rules.chronicle import sessions
from rules.combat import outcome
from rules.engine import Game, figures
from rules.library import rooms
from rules.model.character import Character
from rules.model.dungeon import Dungeon
from rules.model.journal import Entry, Session, Tale
from rules.model.record import find

TITLE, HEADING, DATE, ITEM = MARKS = "# ", "## ", "### ", "- "
_DAYS = re.compile(r"(\d[\d,]{0,9}) days? (.*)")
_PARTS: dict[Tale, str] = {"spoils": "Loot and experience", "town": "In town"}


def _item(text: str) -> str:
    return ITEM + words.sentence(words.tidy(text))


def _paragraph(text: str) -> str:
    text = words.tidy(text)
    return f" {text}" if text.startswith(MARKS) else text


def _joined(blocks: Iterable[str]) -> str:
    """With an empty line between, but for the items of a list."""
    runs = groupby(blocks, lambda block: block.startswith(ITEM))
    return "\n\n".join(("\n" if listed else "\n\n").join(run) for listed, run in runs) + "\n"


def _section(heading: str, blocks: Iterable[str]) -> list[str]:
    return [HEADING + heading, *found] if (found := list(blocks)) else []


def _opening(game: Game, session: Session, times: list[int], note: str = "") -> Iterator[str]:
    yield f"{TITLE}{words.tidy(game.campaign.name)}: session {session.id}{note}"
    played = f"Played on {session.date}." if session.date else ""
    lived = f"In the game: {game.calendar.span(*map(clock.day, times))}." if times else ""
    if about := f"{played} {lived}".strip():
        yield about


def _rank(game: Game, who: Character, level: int) -> str:
    return figures.title(game, who.but(level=level)).lower()


def _cast(game: Game, session: Session) -> Iterator[str]:
    came = sessions.attendance(game, session.id)
    hands = {
        who.id: [hand.name for hand, _ in came if hand.service and hand.service.employer == who.id]
        for who, _ in came
        if not who.service
    }
    for who, stood in came:
        if not who.service or who.service.employer not in hands:
            played = f" ({who.player})" if who.player else ""
            served = f", with {words.listed(hands[who.id])}" if hands.get(who.id) else ""
            yield ITEM + words.tidy(f"{who.name}, {_rank(game, who, stood.level)}{played}{served}")


def _told(game: Game, entry: Entry) -> str:
    """A dungeon is named or not as it now stands, whatever was said at the time."""
    if (dungeon := find(game.campaign.dungeons, entry.dungeon)) is None:
        return entry.as_told.text
    return (
        entry.text
        if dungeon.known
        else entry.told or entry.text.replace(dungeon.name, rooms.UNNAMED)
    )


def _stays_joined(entries: list[Entry]) -> list[Entry]:
    """One stay is one line, however it was entered. A break in it may be a secret event's."""
    joined: list[Entry] = []
    for entry in entries:
        before = (
            _DAYS.fullmatch(joined[-1].text) if joined and joined[-1].kind == "heading" else None
        )
        more = _DAYS.fullmatch(entry.text) if entry.kind == "heading" else None
        if before and more and before[2] == more[2]:
            days = sum(int(each[1].replace(",", "")) for each in (before, more))
            joined[-1] = joined[-1].but(text=f"{words.counted(days, 'day')} {more[2]}")
        else:
            joined.append(entry)
    return joined


def _story(game: Game, entries: list[Entry]) -> Iterator[str]:
    entries = _stays_joined(entries)
    days = [(day, [*run]) for day, run in groupby(entries, lambda entry: clock.day(entry.time))]
    for day, run in days:
        if days[1:]:
            yield DATE + game.calendar.title(day)
        for entry, after in zip_longest(run, run[1:]):
            if (
                entry.kind == "heading"
                and after
                and (after.kind, after.time) == ("exploring", entry.time)
            ):
                continue  # setting out goes without saying, where the next line says for where
            yield _paragraph(entry.text) if entry.kind == "note" else _item(_told(game, entry))


def cause(who: Character) -> str:
    """As the players know it."""
    if who.fate is None or not who.fate.cause:
        return ""
    return "Something unseen" if who.fate.unseen else words.sentence(who.fate.cause).rstrip(".")


def _fallen(game: Game, session: Session) -> Iterator[str]:
    for who in game.campaign.characters:
        if (
            who.on_roster
            and (fate := who.fate)
            and fate.session == session.id
            and fate.kind in ("dead", "captured", "retired")
        ):
            news = "died" if who.dead else "was captured" if fate.kind == "captured" else "retired"
            when = f"{news} on {game.calendar.on(fate.time)}"
            yield _item(f"{who.name}, {_rank(game, who, who.level)}, {when}. {cause(who)}".strip())


def _reported(session: Session) -> list[Entry]:
    return [entry for entry in session.entries if entry.tale and entry.public]


def dungeons(game: Game, session: Session) -> list[Dungeon]:
    """Those that its report tells of."""
    ids = {entry.dungeon for entry in _reported(session)}
    return [dungeon for dungeon in game.campaign.dungeons if dungeon.id in ids]


def report(game: Game, session: Session) -> str:
    """What a club would post."""
    entries = _reported(session)
    if session.id == game.session.id and (unfinished := outcome.so_far(game)):
        entries.append(Entry(game.clock, "combat", unfinished, tale="story"))
    parts = {tale: [e for e in entries if e.tale == tale] for tale in ("story", *_PARTS)}
    body = [
        *_section("What happened", _story(game, parts["story"])),
        *_section("The fallen", _fallen(game, session)),
        *(
            block
            for tale, heading in _PARTS.items()
            for block in _section(heading, (_item(_told(game, each)) for each in parts[tale]))
        ),
    ]
    times = (
        sorted([entries[0].time, session.entries[-1].time]) if entries and session.entries else []
    )
    return _joined(
        [
            *_opening(game, session, times),
            *_section("Who came", _cast(game, session)),
            *(body or ["Nothing has happened yet."]),
        ]
    )


def full_log(game: Game, session: Session, secrets: bool = False) -> str:
    """The text of every public entry. With `secrets`, every entry and its arithmetic."""
    entries = [e for e in session.entries if (not e.struck if secrets else e.public)]
    blocks = [*_opening(game, session, [], " (DM's copy)" if secrets else "")]
    for day, run in groupby(entries, lambda entry: clock.day(entry.time)):
        blocks.append(HEADING + game.calendar.title(day))
        for entry in run:
            kept_back = "" if entry.audience == "public" else "DM only: "
            whole = f"{entry.text} ({entry.detail})" if entry.detail else entry.text
            text = words.tidy(whole if secrets else _told(game, entry))
            blocks.append((DATE if entry.kind == "heading" else ITEM) + kept_back + text)
    return _joined(blocks if entries else [*blocks, "Nothing has been recorded."])
