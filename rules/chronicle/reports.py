"""Keeping a session's report as the DM has edited it, while the session goes on changing."""

from difflib import SequenceMatcher, get_close_matches

from rules.chronicle import sessions
from rules.engine import Play, action
from rules.model.journal import Report
from rules.model.record import put, without
from rules.refusal import Refusal

LONGEST = 200_000  # characters


@action("edit report", aside=True)
def keep(play: Play, session: int, text: str, draft: str = "") -> str:
    """`draft` is what was edited. With no text, the edits are dropped."""
    if (over := len(text) - LONGEST) > 0:
        raise Refusal(f"A report is at most {LONGEST:,} characters, and that is {over:,} over.")
    report, kept = Report(sessions.known(play, session).id, text, draft), play.campaign.reports
    play.change(reports=put(kept, report) if text.strip() else without(kept, session))
    return "the edit of the report" if text.strip() else "writing the report afresh"


def brought_up(edited: Report, draft: str) -> str:
    """With whatever lines the draft has gained or lost since. The DM's own words all stay."""
    old, new, own = (text.splitlines() for text in (edited.draft, draft, edited.text))
    places: dict[int, int] = {}  # in the DM's version, of each old line that is still there
    for start, at, size in SequenceMatcher(None, old, own, autojunk=False).get_matching_blocks():
        places |= {start + n: at + n for n in range(size)}
    lines: list[list[str]] = [*([line] for line in own), []]
    for kind, first, last, start, end in SequenceMatcher(
        None, old, new, autojunk=False
    ).get_opcodes():
        if kind == "equal":
            continue
        gone = [places[n] for n in range(first, last) if n in places]
        reworded = [old[n] for n in range(first, last) if n not in places]
        gained = [line for line in new[start:end] if not get_close_matches(line, reworded, 1)]
        for at in gone:
            lines[at].pop()
        later = (places[n] for n in range(last, len(old)) if n in places)
        lines[gone[0] if gone else next(later, -1)][:0] = gained
    return edited.text if old == new else "".join(f"{line}\n" for each in lines for line in each)
