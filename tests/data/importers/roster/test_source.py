import pytest

from data.importers import read_roster, read_roster_file
from rules.engine import Game, figures
from rules.model.campaign import Campaign
from rules.model.money import Purse
from rules.refusal import Refusal

HEADER = ["Name", "Class", "Level", "XP", "HP", "STR", "INT", "WIS", "DEX", "CON", "CHA", "AL"]
HEDDA = ["Hédda", "Fighter", 2, 2400, 13, 16, 9, 8, 13, 14, 11, "Neutral"]


@pytest.fixture
def game(book):
    return Game(Campaign("Test"), book)


@pytest.fixture
def one(book):
    def read(**cells):
        cells = {"Name": "Wat", "Class": "Fighter"} | cells
        (found,) = read_roster("\t".join(cells) + "\n" + "\t".join(cells.values()), book)
        return found.character, " ".join(found.remarks)

    return read


def lines(mark, *rows):
    return "\r\n".join(mark.join(map(str, row)) for row in rows)


@pytest.mark.parametrize(
    ("name", "content", "encoding"),
    [
        ("a.csv", lines(",", HEADER, HEDDA), "utf-8"),
        ("a.csv", lines(",", HEADER, HEDDA).replace("2400", '"2,400"'), "utf-8-sig"),
        ("a.csv", lines(";", ["Our party"], [], HEADER, [""] * 12, HEDDA), "cp1252"),
        ("a.csv", lines(";", HEADER[::-1], HEDDA[::-1]).replace("2400", "2 400"), "utf-8"),
        ("a.txt", lines("\t", map(str.lower, HEADER), HEDDA), "utf-16"),
        ("a.md", lines(" | ", HEADER, ["---"] * 12, HEDDA), "utf-8"),
        ("a.xlsx", [HEADER, HEDDA], ""),
        ("a.ods", [HEADER, HEDDA], ""),
    ],
)
def test_a_roster_as_people_save_it(saved, game, name, content, encoding):
    (found,) = read_roster_file(saved(name, content, encoding), game.book)
    who = found.character
    assert (who.id, who.name, who.calling, who.level, who.xp) == (0, "Hédda", "fighter", 2, 2400)
    assert (who.scores, who.hp, figures.max_hp(game, who)) == ((16, 9, 8, 13, 14, 11), 13, 13)
    assert (who.hp_rolls, who.hp_adjustment, found.remarks) == ((5, 6), 0, [])


@pytest.mark.parametrize(
    ("cells", "calling", "level"),
    [
        ({"Class": "M-U 3"}, "magic-user", 3),
        ({"Class": "T2"}, "thief", 2),
        ({"Class": "4th level cleric"}, "cleric", 4),
        ({"Class": "Fighter", "XP": "4,100"}, "fighter", 3),
        ({"Class": "Fighter", "Race": "Dwarf"}, "dwarf", 1),
        ({"Class": "Normal Man"}, "normal man", 0),
        ({"Class": "Halfling", "Level": "12"}, "halfling", 8),
    ],
)
def test_class_and_level(one, cells, calling, level):
    who, _ = one(**cells)
    assert (who.calling, who.level) == (calling, level)


@pytest.mark.parametrize(("written", "proposed"), [("Lawful", "good"), ("C", "evil")])
def test_law_and_chaos_are_proposed_as_good_and_evil(one, written, proposed):
    who, remarks = one(Alignment=written)
    assert who.soul.standing.alignment == who.soul.professed == proposed
    assert f"proposed as {proposed}" in remarks


@pytest.mark.parametrize(
    ("cells", "remark"),
    [
        ({"Class": "Ranger"}, "no class “Ranger”"),
        ({"XP": "lots"}, "“lots” is not understood"),
        ({"STR": "19"}, "taken as 18"),
        ({}, "No hit points"),
        ({"Horse": "Dobbin"}, "Horse: Dobbin"),
        ({"Class": "Elf", "Spells": "Sleep, Frog Rain"}, "“Frog Rain”"),
        ({"Gear": "A live hen"}, "Not on the price list"),
        ({"AC": "4"}, "kept as your own figure"),
    ],
)
def test_nothing_is_assumed_in_silence(one, cells, remark):
    assert remark in one(**cells)[1]


def test_belongings_are_matched_to_the_price_list(one, game):
    who, _ = one(Gear="Longsword +1, chainmail and shield, 6 torches, Arrows (20)", AC="4 [15]")
    assert [(i.key, i.quantity, i.plus, i.in_use) for i in who.items] == [
        ("sword", 1, 1, True),
        ("chain", 1, 0, True),
        ("shield", 1, 0, True),
        ("torch", 6, 0, False),
        ("arrows", 20, 0, False),
    ]
    assert (figures.armour_class(game, who), who.overrides) == (4, {})


def test_wounded_and_moneyed(one, game):
    who, _ = one(HP="0/7", Gold="1.250", SP="4")
    assert (who.hp, figures.max_hp(game, who), who.purse) == (0, 7, Purse(gp=1250, sp=4))


def test_a_retainer_names_the_employer(book):
    pc, retainer = read_roster("Name,Class,Employer,ML\nWat,F1,,\nNib,NM,Wat,9", book)
    assert (pc.character.service, retainer.character.service.morale) == (None, 9)
    assert retainer.employer == "Wat"


def test_a_line_of_totals_is_not_a_character(book):
    (wat,) = read_roster("Name,Class,XP\nWat,Thief,50\nTotal,,50", book)
    assert "row 3" in wat.remarks[-1]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("Wat,Thief,1", "row of headings"),
        ("Name,Class,XP", "no characters"),
        ("Name,Class,XP\nWat,Thief,1,200", "needs quotation marks"),
        ("Name,Class,HP\nWat,Thief,03-Apr", "into a date"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(book, source, message):
    with pytest.raises(Refusal, match=message):
        read_roster(source, book)


def test_a_column_for_each_character_reads_as_a_row_does(book):
    across = lines(";", ["The party"], *zip(HEADER, HEDDA, HEDDA, strict=True))
    assert read_roster(across, book) == read_roster(lines(";", HEADER, HEDDA, HEDDA), book)


def test_a_modifier_after_a_stroke_and_a_decimal_comma(one):
    who, _ = one(STR="16/+2", GP="1.200,50")
    assert (who.scores[0], who.purse) == (16, Purse.parse("1200 gp 5 sp"))
