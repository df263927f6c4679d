"""Writes a session's journal as Markdown, for the group's forum or wiki."""

import re
from itertools import groupby

from rules import clock, words
from rules.model.campaign import Campaign
from rules.model.journal import Entry, Session

_MARKS = re.compile(r"[\\`*_\[\]|~#$^{}]")
# Marks that mean something only at the start of a line: a list, or a heading's underline.
_LEADING = re.compile(r"^\d+(?=[.)])|^(?=[-+=:])")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def session_report(campaign: Campaign, session: Session, secrets: bool = False) -> str:
    """For the players, only the text of public entries. `secrets` gives the DM's version."""
    entries = [e if secrets else e.as_told for e in session.entries if not e.struck]
    entries = [entry for entry in entries if secrets or entry.public]
    title = f"# {escaped(campaign.name)}: session {session.id}"
    blocks = [f"{title} (DM's copy)" if secrets else title]
    named = {id for entry in entries for id in entry.who}
    cast = [escaped(c.name) for c in campaign.characters if c.id in named and c.on_roster]
    about = [f"Played on {escaped(session.date)}."] if session.date else []
    about += [f"With {words.listed(cast)}."] if cast else []
    blocks += [" ".join(about)] if about else []
    for day, days in groupby(entries, lambda entry: clock.day(entry.time)):
        blocks.append(f"## Day {day}")
        for is_heading, run in groupby(days, lambda entry: entry.kind == "heading"):
            if is_heading:
                blocks += [f"### {escaped(entry.text)}" for entry in run]
            else:
                blocks.append("\n".join(_item(entry, secrets) for entry in run))
    if not entries:
        blocks.append("Nothing has been recorded.")
    return "\n\n".join(blocks) + "\n"


def _item(entry: Entry, secrets: bool) -> str:
    kept_back = "" if entry.audience == "public" else "**DM only:** "
    item = f"- {kept_back}{escaped(entry.text)}"
    return f"{item} ({escaped(entry.detail)})" if secrets and entry.detail else item


def escaped(text: str) -> str:
    """On one line, and shown as typed. Not every forum takes a backslash before "<"."""
    plain = words.tidy(text).translate(_ENTITIES)
    return _LEADING.sub(lambda start: start[0] + "\\", _MARKS.sub(r"\\\g<0>", plain), count=1)
