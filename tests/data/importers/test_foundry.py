import json

import pytest

from data.importers import read_monster_file, read_roster_file, read_table, read_table_file
from rules.engine import Game, figures
from rules.model.campaign import Campaign
from rules.model.creature import Prepared
from rules.model.money import Purse
from rules.refusal import Refusal


def document(key, name, kind, items=(), **system):
    parts = [document(key, name, kind, **fields) for name, kind, fields in items]
    return {"name": name, "type": kind, key: system, "items": parts}


def values(**figures):
    return {name: {"value": figure} for name, figure in figures.items()}


def heron(key="system"):
    items = [
        ("Gaze", "weapon", {"damage": "0", "pattern": "blue"}),
        ("Wing", "weapon", {"damage": "1d2", "pattern": "red", "counter": {"max": "2"}}),
        ("Beak", "weapon", {"damage": "d8", "pattern": "red"}),
        ("Stalks", "ability", {"description": "<p>Still for [[/r 1d4]]&nbsp;turns.</p>"}),
    ]
    return document(
        key,
        "Grey Heron",
        "monster",
        items,
        hp={"hd": "3d8+1"},
        movement={"base": "150"},
        saves=values(death=10, wand=11, paralysis=12, breath=13, spell="14"),
        details={"morale": "8 (10 at the nest)", "xp": "1,050", "alignment": "Neutral"},
        **values(ac=0),
    )


@pytest.mark.parametrize("key", ["system", "data"])
def test_a_monster(saved, key):
    (line,) = read_monster_file(saved("heron.json", heron(key)))
    assert (line.armour_class, line.hit_dice, line.movement, line.morale) == (0, "3+1", 150, 8)
    assert (line.damage, line.xp, line.save_as) == (["1d2", "1d2", "1d8"], 1050, "F4")
    assert line.monster().powers == "Stalks: Still for 1d4 turns."
    assert "10 at the nest" in " ".join(line.remarks)


def test_a_compendium_has_a_document_to_a_line(saved):
    assert len(read_monster_file(saved("birds.db", f"{json.dumps(heron())}\n" * 3))) == 3


@pytest.mark.parametrize("key", ["system", "data"])
def test_a_character(saved, book, key):
    items = [
        ("Chainmail", "armor", {"type": "heavy", "equipped": True, **values(ac=5)}),
        ("Plate Mail", "armor", {"type": "heavy", "equipped": False, **values(ac=3)}),
        ("Buckler", "armor", {"type": "shield", "equipped": True, **values(ac=1)}),
        ("Thornblade", "weapon", {"damage": "1d8+1", "bonus": 1, "equipped": True}),
        ("GP", "item", values(quantity="31")),
        ("Torches (6)", "item", values(quantity=4)),
        ("Sleep", "spell", {"lvl": 1, "memorized": 2}),
    ]
    actor = document(
        key,
        "Ysolde",
        "character",
        items,
        hp={"value": 4, "max": "9"},
        scores=values(str=12, int="15", wis=9, dex=13, con=10, cha=8),
        details={"class": "elf", "level": "2", "alignment": "Chaotic", **values(xp=4200)},
        **values(ac=0),
    )
    (found,) = read_roster_file(saved("ysolde.json", actor), book)
    who, game = found.character, Game(Campaign("Test"), book)
    assert (who.calling, who.level, who.xp, who.soul.professed) == ("elf", 2, 4200, "evil")
    assert (who.hp, figures.max_hp(game, who), figures.armour_class(game, who)) == (4, 9, 3)
    assert [(i.damage, i.plus) for i in figures.in_hand(who)] == [("1d8", 1)]
    assert (who.purse, who.carried("torch").quantity) == (Purse(gp=31), 4)
    assert (who.spell_book, who.prepared) == (("Sleep",), (Prepared("Sleep"),) * 2)


@pytest.mark.parametrize("field", ["text", "description", "name"])
def test_a_roll_table(saved, field):
    results = [
        {"range": [1, 3], field: "<b>[[1d4 * 10]]</b> eels"},
        {"range": ["4", "4"], field: "@UUID[Actor.abc]{Grey Heron}"},
    ]
    table = read_table_file(saved("a.json", {"name": "Weir", "formula": "d4", "results": results}))
    assert (table.name, table.dice, table.remarks) == ("Weir", "1d4", [])
    assert [row.text for row in table.rows] == ["1d4x10 eels", "Grey Heron"]


def test_a_treasure_tables_chances_are_not_taken_for_rolls():
    results = [{"weight": 40, "text": "[[2d4]] pearls."}, {"weight": 5, "text": "A map."}]
    table = read_table(json.dumps({"flags": {"ose": {"treasure": True}}, "results": results}))
    assert [row.text for row in table.rows] == ["40%: 2d4 pearls; 5%: A map."]
    assert "separate chances" in table.remarks[0]


def test_the_wrong_export_is_named(saved, book):
    with pytest.raises(Refusal, match="Import it as a monster"):
        read_roster_file(saved("a.json", heron()), book)
    with pytest.raises(Refusal, match="cut short"):
        read_monster_file(saved("a.json", json.dumps(heron())[:-30]))
