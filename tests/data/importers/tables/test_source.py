from datetime import date

import pytest

from data.importers import read_table, read_table_file
from rules.refusal import Refusal

VERMIN = [(1, 2, "Lice"), (3, 3, "Voles"), (4, 6, "Wasps")]


def rows(table):
    return [(row.low, row.high, row.text) for row in table.rows]


def texts(source):
    return [row.text for row in read_table(source).rows]


@pytest.mark.parametrize(
    "source",
    [
        "1-2. Lice\n3. Voles\n4-6. Wasps",
        "1–2) Lice\n3) Voles\n4–6) Wasps",
        "(1-2) Lice\n(3) Voles\n(4-6) Wasps",
        "1 to 2: Lice\n3: Voles\n4 to 6: Wasps",
        "1 or 2 = Lice\n3 = Voles\n4, 5 or 6 = Wasps",
        "1-2 – Lice\n3 – Voles\n4-6 – Wasps",
        "1 - 2 Lice\n3 Voles\n4 - 6 Wasps",
        "1-2 Lice\r\n\r\n3 Voles\r\n\r\n4-6 Wasps\r\n",
        "01-02\tLice\n03\tVoles\n04-06\tWasps",
        "1-2.\xa0Lice\n3)Voles\n4-6\tWasps",
        "1-2—Lice\n3—Voles\n4-6—Wasps",
        "1,2 Lice\n3 Voles\n4,5,6 Wasps",
        "```\n1-2. Lice\n3. Voles\n4-6. Wasps\n```",
        "1-2\nLice\n3\nVoles\n4-6\nWasps",
        "- **1-2** Lice\n- **3** Voles\n- **4-6** Wasps",
        "•\t1-2: Lice\n•\t3: Voles\n•\t4-6: Wasps",
        "> 1-2. Lice\n> 3. Voles\n> 4-6. Wasps",
        "| d6 | Pest |\n|:-:|---|\n| 1-2 | *Lice* |\n| 3 | Voles |\n| 4-6 | Wasps |",
        "Pest,Roll\nLice,1-2\nVoles,3\nWasps,4-6",
        "Roll;Pest\n1-2;Lice\n3;Voles\n4-6;Wasps",
        "Min,Max,Pest\n1,2,Lice\n3,3,Voles\n4,6,Wasps",
        "1-2, Lice\n3, Voles\n4-6, Wasps",
        "Pests (d6): 1-2 Lice, 3 Voles, 4-6 Wasps",
        "1-2. Lice 3. Voles 4-6. Wasps",
    ],
)
def test_each_layout_gives_the_same_table(source):
    table = read_table(source)
    assert (table.dice, rows(table)) == ("1d6", VERMIN)


@pytest.mark.parametrize(
    ("source", "dice"),
    [
        ("2-6 Fog\n7 Sun\n8-12 Hail", "2d6"),
        ("3-9 Fog\n10-18 Hail", "3d6"),
        ("01-60 Fog\n61-00 Hail", "1d100"),
        ("00-49 Fog\n50-99 Hail", "1d100-1"),
        ("1-5 Fog\n6-9 Sun\n0 Hail", "1d10"),
        ("1-30 Fog\n31-66 Hail", "1d66kh1"),
        ("11-36 Fog\n41-66 Hail", "d66"),
        ("11-24 Fog\n31-44 Hail", "1d4x10+1d4"),
        ("5 or less Fog\n6-8 Sun\n9+ Hail", "2d6"),
        ("Each dawn, roll 1d12+1.\n2-6 Fog\n7-13 Hail", "1d12+1"),
        ("Wetter (1W8)\n1-4 Fog\n5-7 Hail", "1d8"),
        ("What the 1d3 shepherds say\n1-10 Fog\n11-20 Hail", "1d20"),
        ("Weather, 2d6\n-1 or less: Fog\n0 to 12: Sun\n13 or more: Hail", "2d6"),
    ],
)
def test_the_dice_are_named_or_implied(source, dice):
    assert read_table(source).dice == dice


def test_only_a_guess_at_the_dice_is_remarked_on():
    assert read_table("d4\n1-2 Fog\n3-4 Hail").remarks == []
    assert "taken to mean 1d4" in read_table("1-2 Fog\n3-4 Hail").remarks[0]


def test_negative_and_open_ranges():
    table = read_table("d6\n-3--1 Rout\n0 Flinch\n1-4 Hold\n5+ Charge")
    assert [row[:2] for row in rows(table)] == [(-3, -1), (0, 0), (1, 4), (5, 5)]
    assert table.remarks == ["Only a modifier can reach −3–−1 and 0."]


def test_titles_and_entries_may_start_with_numbers():
    table = read_table("3 Sights on the Moor\n1 2d4 crows\n2 40 sheep\n3: 5 pedlars")
    assert table.name == "3 Sights on the Moor"
    assert rows(table) == [(1, 1, "2d4 crows"), (2, 2, "40 sheep"), (3, 3, "5 pedlars")]


@pytest.mark.parametrize("mark", [".", ""])
def test_a_wrapped_line_that_starts_with_a_number_is_not_a_row(mark):
    source = f"1{mark} A cart with\n2 broken wheels\n2{mark} A toll of\n30 gp\n3{mark} A ford"
    assert texts(source) == ["A cart with 2 broken wheels", "A toll of 30 gp", "A ford"]


@pytest.mark.parametrize(
    "source",
    [
        "1 - 4 rats\n2 - 9 bats\n3 - 5 owls",
        "1 - 2 4 rats\n3 - 4 9 bats\n5 - 6 5 owls",
        "1\n4 rats\n2\n9 bats\n3\n5 owls",
        "1. 4 rats\n1. 9 bats\n1. 5 owls",
        "2-\t4 rats\n3-11\t9 bats\n12+\t5 owls",
    ],
)
def test_a_count_after_the_mark_is_told_from_the_mark(source):
    assert texts(source) == ["4 rats", "9 bats", "5 owls"]
    assert "row for" not in " ".join(read_table(source).remarks)


def test_a_list_within_an_entry_stays_there():
    source = "1. A shrine to:\n    1. Frogs\n    2. Rain\n2. A well\n3. A gibbet"
    assert texts(source) == ["A shrine to: 1. Frogs 2. Rain", "A well", "A gibbet"]


def test_rows_that_count_down_are_sorted_in_the_table():
    table = read_table("4 Gold\n3 Silver\n2 Tin\n1 Mud")
    assert [row.low for row in table.rows] == [4, 3, 2, 1]
    assert [row.text for row in table.table("Ore").rows] == ["Mud", "Tin", "Silver", "Gold"]


@pytest.mark.parametrize(
    "source",
    ["1 Ash  3 Oak\n2 Elm  4 Yew", "d4\tTree\td4\tTree\n1\tAsh\t3\tOak\n2\tElm\t4\tYew"],
)
def test_halves_printed_side_by_side(source):
    assert texts(source) == ["Ash", "Elm", "Oak", "Yew"]


@pytest.mark.parametrize(
    "source",
    [
        "2 crows, asleep\n3 hares, boxing\nA stile, broken\n1d4 ewes, lost\nA cairn, fallen",
        "On the moor:\n2 crows, asleep\n3 hares, boxing\nA stile, broken\n1d4 ewes, lost\n"
        "A cairn, fallen",
        "Moor\n* 2 crows, asleep\n* 3 hares,\n  boxing\n* A stile, broken\n* 1d4 ewes, lost\n"
        "* A cairn, fallen",
    ],
)
def test_entries_without_numbers_are_one_row_each(source):
    table = read_table(source)
    assert (table.dice, table.rows[1].text) == ("1d5", "3 hares, boxing")


def test_several_columns_of_results_can_be_taken_apart():
    table = read_table("Fishing\nd2\tRiver\tSea\n1\tTrout\tCod\n2\tPike\tLing")
    assert table.rows[0].text == "River: Trout; Sea: Cod"
    sea = table.column(1)
    assert (sea.name, rows(sea)) == ("Fishing: Sea", [(1, 1, "Cod"), (2, 2, "Ling")])


def test_a_column_of_prices_is_not_taken_for_rolls():
    assert texts("Item,Price\nComb,5\nBell,12\nDrum,40")[2] == "Drum; Price: 40"


@pytest.mark.parametrize(
    ("source", "remark"),
    [
        ("d8\n1-2 Fog\n5-7 Hail", "no row for 3–4 and 8"),
        ("d6\n1-3 Fog\n3-6 Hail", "more than one row for 3"),
        ("d3\n1. Fog\n2.\n3. Hail", "Nothing is written for 2"),
        ("1. Fog\n2. Hail\n\nPosted on a Tuesday", "Only kept as a note"),
        ("1. Fog\n2. Hail\n\nNight\n1. Frost\n2. Stars", "Only the first table"),
        ("1\tFog\n2\tHail\nxx\tSleet\n3\tSun", "Left out"),
    ],
)
def test_nothing_amiss_goes_unsaid(source, remark):
    assert remark in " ".join(read_table(source).remarks)


def test_a_wandering_table_brings_its_monsters(book):
    pasted = read_table("1. 2d4 goblins\n2. Fire Beetle (1-6)\n3. A draught")
    table = pasted.with_monsters(book.monsters)
    effects = [(e.what, e.amount) for row in table.rows for e in row.effects]
    assert effects == [("goblin", "2d4"), ("fire_beetle", "1d6")]
    assert "A draught" in table.remarks[-1]


@pytest.mark.parametrize("source", ["", "  \n", "Just one line."])
def test_text_that_is_no_table_is_refused(source):
    with pytest.raises(Refusal, match="No table"):
        read_table(source)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_people_save_it(saved, encoding):
    source = 'Cellar;\r\n;\r\nROLL;RESULT\r\n1–3;"Crème; sour"\r\n;\r\n4;Pâté\r\n'
    table = read_table_file(saved("food.csv", source, encoding))
    assert (table.name, rows(table)) == ("Cellar", [(1, 3, "Crème; sour"), (4, 4, "Pâté")])


@pytest.mark.parametrize("name", ["pests.xlsx", "pests.ods"])
def test_a_workbook(saved, name):
    cells = [["d6", "Result"], ["1-2", "Lice"], [3, "Voles"], ["4-6", "Wasps"]]
    table = read_table_file(saved(name, cells))
    assert (table.name, rows(table)) == ("pests", VERMIN)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "Roll,Result\n02-Jan,Lice\n3,Voles\n06-Apr,Wasps"),
        ("a.csv", "1/2/2025,Lice\n3/4/2025,Voles\n5/6/2025,Wasps"),
        ("a.xlsx", [[1, "Lice"], [2, "Voles"], [date(2025, 3, 4), "Wasps"]]),
        ("a.ods", [[1, "Lice"], [2, "Voles"], [date(2025, 3, 4), "Wasps"]]),
    ],
)
def test_a_range_turned_into_a_date_is_named_as_that(saved, name, content):
    with pytest.raises(Refusal, match=r"Row \d holds .* into a date"):
        read_table_file(saved(name, content))
