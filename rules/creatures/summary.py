"""One line of the journal for a step that touches many: who took what, and who fell."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec import Struct

from rules.engine import Play, conditions
from rules.model.creature import Creature
from rules.model.fight import Foe


class Summary(Struct):
    lead: str
    failed: Sequence[Creature] | None = None  # their saves, where that is the news


@contextmanager
def summed_up(
    play: Play, reached: Sequence[Creature], lead: str, by: Sequence[Creature] = ()
) -> Iterator[Summary]:
    """The blows and saves within are folded under it, if several are struck or strike."""
    if not play.worded:
        yield Summary(lead)
        return
    start, taken = len(play.new_entries), Counter(play.taken)
    before = [play.creature(id) for id in dict.fromkeys(creature.id for creature in reached)]
    yield (summary := Summary(lead))
    parts = [entry for entry in play.new_entries[start:] if entry.kind == "combat"]
    if len(parts) < 2 or max(len(before), len(by)) < 2:
        return
    named = {id for entry in parts for id in entry.who}
    touched = [creature for creature in before if creature.id in named]
    seen = [c for c in touched if not (isinstance(c, Foe) and c.hidden)]
    since = Counter(play.taken) - taken
    text, told = (_worded(play, summary, each, since) for each in (touched, seen))
    play.fold(start, text, told, [*by, *(seen or touched)])


def _worded(play: Play, summary: Summary, before: list[Creature], taken: dict[int, int]) -> str:
    # Each piece of news, as it is said of one and of several, with those of whom it is true.
    hurts: dict[tuple[str, str], list[Creature]] = {}
    fates: dict[tuple[str, str], list[Creature]] = {}
    failed = {creature.id for creature in summary.failed or ()}
    for was in before:
        now, news = play.creature(was.id), []
        if amount := taken.get(was.id):
            hurts.setdefault((f"takes {amount}", f"take {amount} each"), []).append(now)
        if summary.failed is not None:
            news.append(("fails", "fail") if was.id in failed else ("saves", "save"))
        if now.dead and not was.dead:
            news.append(("dies", "die"))
        elif now.down and not was.down:
            news.append(("is down", "are down"))
        for held in now.conditions:
            if not was.has(held.name) and conditions.is_plain(held, now):
                one, many = (
                    ("has a", "each have a") if held.name.endswith("attached") else ("is", "are")
                )
                news.append((f"{one} {held.name}", f"{many} {held.name}"))
        for each in dict.fromkeys(news):
            fates.setdefault(each, []).append(now)
    said = [
        [f"{play.named(these)} {one if len(these) == 1 else many}" for (one, many), these in news]
        for news in (hurts.items(), fates.items())
    ]
    return " ".join([summary.lead, *(f"{'; '.join(each)}." for each in said if each)])
