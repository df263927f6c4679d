import csv
from io import StringIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from data.exporters import roster_csv
from data.importers import read_roster, read_roster_file
from data.rulebook import BundledRulebook
from rules.engine import Game
from rules.model.campaign import Campaign
from rules.model.character import Character, Debt, Service, Terms
from rules.model.creature import Fate, Prepared, Wound
from rules.model.item import Item
from rules.model.money import Purse
from rules.model.soul import Correction, Judgement, Soul

BOOK = BundledRulebook()
STOCK = BOOK.equipment
WAT = Character(
    id=0,
    name="Wat",
    hp=3,
    calling="elf",
    level=2,
    xp=4_100,
    scores=(9, 16, 8, 13, 6, 11),
    hp_rolls=(6, 2),
    soul=Soul("good", "good"),
)


def exported(*characters, secrets=True):
    return roster_csv(Game(Campaign("Fens", characters=characters), BOOK), secrets)


def cells(content):
    return list(csv.DictReader(StringIO(content.decode("utf-8-sig"), newline="")))


def reread(*characters):
    return read_roster(exported(*characters).decode(), BOOK)


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"player": "Zoë", "present": False, "hp_adjustment": 2, "purse": Purse(1, 2, 3, 4, 5)},
        {"hp": -2, "fate": Fate("dead", 0, "A pike")},
        {"scores": None, "overrides": {"AC": 0, "movement": 30}},
        {"items": tuple(STOCK.values())},
        {"items": (STOCK["sword"].but(plus=1, in_use=True), STOCK["sword"].but(name="Nip; Tuck"))},
        {"items": (Item("Jet, 3 beads", "valuable", price=900), Item("Sword"), STOCK["sword"])},
        {"spell_book": ("Sleep", "Light"), "prepared": (Prepared("Light", True, True),)},
        {"wounds": (Wound(0, "Lame", 0, (("DEX", 2),), limbs=("leg",)),)},
        {"debts": (Debt(0, 500, "Bail", 0),), "languages": ("Elvish, badly",)},
        {"soul": Soul("neutral", "good", corrections=(Correction(0, -2, "neutral"),), god="Ur")},
        {"notes": 'Owes "Nib";\n\n| a | b |\tc', "quirk": "3-4", "occupation": "None"},
    ],
)
def test_a_character_comes_back_unchanged(tmp_path, changes):
    who, path = WAT.but(**changes), tmp_path / "roster.csv"
    path.write_bytes(exported(who))
    (found,) = read_roster_file(path, BOOK)
    assert (found.character, found.remarks) == (who, [])


def test_a_retainer_comes_back_with_the_employers_name():
    service = Service(5, 9, Terms(50, share=25))
    nib = Character(id=0, name="Nib", hp=2, calling="normal man", level=0, hp_rolls=(2,))
    _, found = reread(WAT.but(id=5), nib.but(id=6, service=service))
    assert (found.character, found.employer) == (nib.but(service=service.but(employer=0)), "Wat")


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.text("=+-@'\",;|\t\n*<b>1 é龍", min_size=1, max_size=12).map(str.strip).filter(bool))
def test_any_text_stays_text(text):
    who = WAT.but(name=" ".join(text.split()), notes=text, quirk=text)
    assert not any(cell[:1] in tuple("=+-@\t") for cell in cells(exported(who))[0].values())
    assert reread(who)[0].character == who


def test_an_edit_in_the_spreadsheet_counts():
    edited = exported(WAT.but(items=(STOCK["mace"],))).decode().replace("Mace", "Spear")
    assert [item.key for item in read_roster(edited, BOOK)[0].character.items] == ["spear"]


def test_the_players_copy_keeps_the_dms_secrets():
    soul = Soul("neutral", "good", ledger=(Judgement(1, -3), Judgement(2, -3)))
    who = WAT.but(soul=soul, notes="Cursed")
    assert cells(exported(who))[0]["True alignment"] == "evil"
    assert not {"evil", "Cursed", "-5"} & set(cells(exported(who, secrets=False))[0].values())
