"""The tables written for this project load, leave no roll unanswered and never repeat."""

from collections import Counter
from collections.abc import Iterable

import pytest

from data.rulebook import BundledRulebook
from rules.dice import parse
from rules.model.power import Effect

BOOK = BundledRulebook()
NAMES = {
    "names-human": "1d200",
    "names-dwarf": "1d40",
    "names-elf": "1d40",
    "names-halfling": "1d40",
}
GODS = {"gods-good": "1d6", "gods-neutral": "1d6", "gods-evil": "1d6"}
PUBLISHED = {"wounds": "2d6", "sleeping-rough": "2d6"}
DICE = {
    "criticals": "1d20",
    "mishaps": "1d20",
    "occupations": "1d100",
    "perks-and-flaws": "1d20",
    "possessions": "1d20",
    "zodiac": "1d12",
    "bynames": "1d100",
    "quirks": "1d100",
    **NAMES,
    **GODS,
    **PUBLISHED,
}


def repeated(entries: Iterable[str]) -> list[str]:
    counts = Counter(entry.casefold() for entry in entries if entry)
    return [entry for entry, count in counts.items() if count > 1]


@pytest.mark.parametrize("key", DICE)
def test_loads_and_says_whose_it_is(key: str) -> None:
    table = BOOK.table(key)
    assert table.dice == DICE[key]
    assert table.ours == (key not in PUBLISHED)
    assert table.name
    assert table.note
    assert all(row.text for row in table.rows)


@pytest.mark.parametrize("key", DICE)
def test_covers_every_result_once(key: str) -> None:
    table = BOOK.table(key)
    dice = parse(table.dice)
    for only in ("blunt", "edged") if key == "wounds" else (None,):
        rows = [row for row in table.rows if row.only in (None, only)]
        covered = [roll for row in rows for roll in range(row.low, row.high + 1)]
        assert covered == list(range(dice.minimum, dice.maximum + 1))


@pytest.mark.parametrize("key", DICE)
def test_repeats_no_entry(key: str) -> None:
    rows = BOOK.table(key).rows
    assert not repeated(row.text for row in rows)
    for only in ("blunt", "edged"):
        assert not repeated(row.name for row in rows if row.only in (None, only))


def test_no_name_is_in_two_tables() -> None:
    assert not repeated(row.text for key in NAMES for row in BOOK.table(key).rows)
    assert not repeated(row.name for key in GODS for row in BOOK.table(key).rows)


@pytest.mark.parametrize("key", ["criticals", "mishaps"])
def test_every_row_has_a_name_and_an_effect(key: str) -> None:
    assert all(row.name and row.effects for row in BOOK.table(key).rows)


def test_every_possession_goes_on_the_sheet() -> None:
    for row in BOOK.table("possessions").rows:
        assert row.effects == (Effect("gain item", row.name),)
