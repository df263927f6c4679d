"""All that the Rulebook tab holds, listed and searched. The palette searches the same."""

import re
from collections.abc import Iterator
from typing import Any, Literal
from weakref import WeakKeyDictionary

from msgspec import Struct

from data import rule_text
from data.rule_text import Rule
from rules.engine import Game
from rules.engine.book import CampaignBook
from rules.homebrew import entries
from rules.library import bestiary
from rules.model.homebrew import OwnRule, Shelf
from rules.model.monster import Monster
from rules.settings import SETTINGS
from rules.views import charts, readings

Section = Shelf | Literal["charts"]
SECTIONS: dict[Section, str] = {
    "rules": "House rules", "classes": "Classes", "spells": "Spells", "equipment": "Equipment",
    "magic_items": "Magic items", "conditions": "Conditions", "monsters": "Monsters",
    "hirelings": "Hirelings", "terrains": "Terrains", "charts": "Charts",
}  # fmt: skip
LEAST_WORD = 3  # letters, for it to be looked for in the texts

_TEXTS: WeakKeyDictionary[CampaignBook, dict[tuple[Section, str], str]] = WeakKeyDictionary()


class Listing(Struct, frozen=True):
    section: Section
    key: str
    title: str
    note: str = ""
    mark: str = ""  # whose it is, or how it stands
    off: bool = False
    entry: Any = None


def _bundled_rules(game: Game) -> Iterator[Listing]:
    rulings = game.campaign.homebrew.rulings
    changed = {
        s.rule
        for s in SETTINGS.values()
        if getattr(game.rules, s.name) != s.default and not s.secret
    }
    for rule in rule_text.load().rule:
        off = rule.is_off(game) or not rule.holds(game.rules)
        mark = "off" if off else "edited" if rule.key in (*rulings, *changed) else ""
        yield Listing("rules", rule.key, rule.title, rule.key, mark, off, rule)


def listed(game: Game, section: Section) -> list[Listing]:
    """By name, but for the bundled rules and the charts, which have an order of their own."""
    if section == "charts":
        return [Listing(section, title, title) for title in charts.CHARTS]
    bundled, homebrew, found = game.book.bundled(section), game.campaign.homebrew, []
    for key, entry in game.shelf(section).items():
        off = homebrew.is_off(section, key)
        own = entry.id if isinstance(entry, Monster) else key in homebrew.on(section)
        mark = "off" if off else "" if not own else "edited" if key in bundled else "yours"
        if isinstance(entry, OwnRule) and entry.standing != "in force":
            mark, off = entry.standing, True
        found.append(
            Listing(section, key, entries.title(entry), readings.note(entry), mark, off, entry)
        )
    found.sort(key=lambda each: each.title.casefold())
    return [*found, *_bundled_rules(game)] if section == "rules" else found


def text_of(game: Game, listing: Listing, secrets: bool) -> str:
    """All of its words, folded."""
    entry = listing.entry
    if isinstance(entry, Rule):
        said = rule_text.worded((*entry.says, *entry.rulings), game.rules, secrets)
        said += [f"{s.title} {s.text}" for s in SETTINGS.values() if s.rule == entry.key]
        said.append(game.campaign.homebrew.rulings.get(entry.key, ""))
        return " ".join([entry.key, entry.title, entry.group, *said]).casefold()
    if isinstance(entry, Monster):  # there may be thousands, so their powers are not worded
        blows = (f"{blow.name} {blow.note}" for routine in entry.routines for blow in routine)
        powers = (f"{power.name} {power.text}" for power in entry.traits)
        said = [entry.name, entry.everyday_name, entry.powers, entry.note, *entry.aliases]
        return " ".join([*said, *entry.tags, *blows, *powers]).casefold()
    known, place = _TEXTS.setdefault(game.book, {}), (listing.section, listing.key)
    if place not in known:
        if entry is None:
            each = charts.CHARTS[listing.key](game)
            text = " ".join(f"{c.title} {c.note} {' '.join(c.rows[0])}" for c in each)
        else:
            text = readings.searched(game, entry)
        known[place] = f"{listing.title} {listing.note} {text}".casefold()
    return known[place]


def says(text: str, typed: str) -> bool:
    """Whether each word that is typed begins one of its own."""
    return all(re.search(rf"(?<!\w){re.escape(part)}", text) for part in typed.casefold().split())


def search(game: Game, section: Section, typed: str, secrets: bool) -> list[Listing]:
    """Those with the words in their titles come first."""
    everything, wanted = listed(game, section), typed.casefold().strip()
    if not wanted:
        return everything

    meant = {m.key for m in bestiary.matches(game, typed)} if section == "monsters" else set()

    def rank(each: Listing) -> int | None:
        title = each.title.casefold()
        if each.key in meant:  # as it would be in a fight: "wolves", "white ape"
            return -1
        if wanted in (title, each.key.casefold()):
            return 0
        if title.startswith(wanted):
            return 1
        if all(part in title for part in wanted.split()):
            return 2
        return (
            3 if len(wanted) >= LEAST_WORD and says(text_of(game, each, secrets), wanted) else None
        )

    ranked = [(score, each) for each in everything if (score := rank(each)) is not None]
    return [each for _, each in sorted(ranked, key=lambda pair: pair[0])]
