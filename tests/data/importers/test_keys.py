"""Keys in the layouts that DMs have them in."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.importers import read_key, read_key_file
from data.importers.keys import typed
from data.importers.keys.source import read_dungeon
from rules.adventure import haul
from rules.dungeon import modules
from rules.refusal import Refusal
from rules.views import key
from tests.chance import quick
from tests.table import Referee

GAME = Referee().game
HALVED = "2d6 damage, save against breath for half"
BODIES = "Three orcs play at dice.", "A coffer holds 250 gp."
LAYOUTS = {
    "plain": "4. Gate. {}\n5. Old Vault. {}",
    "run in, with a colon": "4) Gate: {}\n\n5) Old Vault: {}",
    "with a word": "Room 4 - Gate\n{}\n\nRoom5. Old Vault\n{}",
    "headings": "# Keep\n\n## 4. Gate\n{}\n\n## 5. Old Vault\n{}\n\n# Appendix\nSix ghouls.",
    "bold": "**4. Gate.** {}\n\n**5. Old Vault:** {}",
    "bold numbers": "**4.** **Gate** {}\n\n**5.** **Old Vault** {}",
    "cells": "| No | Name | Notes |\n|---|---|---|\n| 4 | Gate | {} |\n| 5 | Old Vault | {} |",
    "tabs": "4\tGate\t{}\n5\tOld Vault\t{}",
    "a web page": "<h3>4. Gate</h3><p>{}</p><h3>5. Old Vault</h3><p>{}</p>",
    "a forum": "[b]4. Gate[/b]\n{}\n[b]5. Old Vault[/b]\n{}",
    "Windows": "\ufeff4.\u00a0Gate. {}\r\n\r\n5.\u00a0Old Vault. {}\r\n",
    "after a table": "Rumours (d2)\n1. Ghosts.\n2. Six ghouls.\n\n4. Gate. {}\n5. Old Vault. {}",
}  # fmt: skip


def gist(rooms):
    return [(r.number, r.title, [(m.name, m.count) for m in r.monsters], r.coins) for r in rooms]


def only(text):
    (room,) = read_key(f"### 1. Hall\n{text}")
    return room


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_rooms(layout):
    rooms = read_key(LAYOUTS[layout].format(*BODIES))
    assert gist(rooms) == [("4", "Gate", [("Orc", 3)], {}), ("5", "Old Vault", [], {"gp": 250})]
    assert [room.notes for room in rooms] == list(BODIES)


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("7. A. Wide hall\n7a. Nook\n7b. Hole\n8. End", ["7", "7a", "7b", "8"]),
        ("3-1. One\n3-2. Two\n3-10. Ten", ["3-1", "3-2", "3-10"]),
        ("31 GATE. Shut.\n12\n32 YARD. It has\n20 barrels.", ["31", "32"]),
        ("1. Gate. The key is in room\n9. It is bent.\n2. Yard. Mud.\n3. Well.", ["1", "2", "3"]),
        ("5. Well. Roll 1d3:\n1. Mud\n2. Rats\n3. Gold\n6. Yard.\n7. End.", ["5", "6", "7"]),
        ("1. Well. It holds:\n   1. Mud\n   2. Rats\n2. Yard.", ["1", "2"]),
        ("## 1. Gate\n1. Mud\n2. Rats\n3. Gold\n## 2. Yard", ["1", "2"]),
        ("Wandering\n\n1 – Bats,\n\n\nbiting\n2 – Fog\n\nKey\n1. Gate.\n2. Yard.", ["1", "2"]),
        ("A. Gate. Shut.\nB. Yard. Mud.", ["A", "B"]),
    ],
)
def test_what_is_a_rooms_number_and_what_is_not(text, numbers):
    assert [room.number for room in read_key(text)] == numbers


def test_levels_keep_their_notes_and_wandering_tables():
    read = read_dungeon(
        "Mole Hold\nDug by moles.\nLevel 1: Burrows\n1. Gate.\n2. Yard.\n\nLevel 3\nIt is wet.\n"
        "Wandering monsters (d2)\n1. 2d4 wolves\n2. A cold wind\n\n1. Pool.\n2. Shore."
    )
    top, deep = read.levels
    assert (read.name, top.name, deep.depth, len(read.rooms)) == (
        "Mole Hold",
        "Level 1: Burrows",
        3,
        4,
    )
    assert ("Dug by moles." in read.notes, "It is wet." in deep.notes) == (True, True)
    wolves, wind = deep.table.rows
    assert (wolves.effects[0].amount, wind.text, wind.effects) == ("2d4", "A cold wind", ())


@pytest.mark.parametrize(
    ("text", "monsters"),
    [
        ("Fourteen hungry kobolds and a pair of wolves.", [("Kobold", 14), ("Wolf", 2)]),
        ("It is guarded by 1d4+1 zombies.", [("Zombie", "1d4+1")]),
        ("Here are 2-8 stirges.", [("Stirge", "2d4")]),
        ("An ogre sleeps here. The ogre snores.", [("Ogre", 1)]),
        ("Encounter: Rats, Giant (9) Treasure: None.", [("Rat, Giant", 9)]),
        ("Monsters:\n- Ghoul x2\n- 3 mudlings", [("Ghoul", 2), ("Mudling", 3)]),
        ("Three goblin guards doze.", [("Goblin", 3)]),
        ("Two eel-men fish.\nEel-man: AC 6, HD 2, Dmg 1d6, ML 8", [("Eel-man", 2)]),
        ("Six goblins (AC 6, HD 1-1, hp 3 each, D 1-6, ML 7) sing.", [("Goblin", 6)]),
        ("It is the den of 2 mud eels (AC 5, HD 2, Dmg 1d4).", [("Mud Eel", 2)]),
        ("Six Mudlings be here. AC3, HD2, hp 1, D1-4", [("Mudling", 6)]),
        ("A crawling lump basks at the pool: AC 1, HD 4, hp 25, D 1-6", [("Crawling Lump", 1)]),
        ("3 hogs (2HD, hp 9, 8, 7), 2 drovers (hp 4).", [("Hog", 3), ("Drover", 2)]),
        ("Murals show the king slaying a red dragon and 20 orcs.", []),
        ("A trader (Normal Man, hp 3) sits here. He is really a ghoul.", [("Normal Man", 1)]),
        ("Malvic, 3rd level cleric (AC 4, hp 14, mace 1-6, ML 10)", [("Malvic", 1)]),
        ("A statue of a troll, and a wolf pelt.", []),
        ("Four dead orcs lie here, by an ogre's club.", []),
        ("A skeleton is chained to the wall.", []),
        ("The 6 goblins from room 4 come to any noise.", []),
        ("If the gong is struck, 3 ghouls arrive.", []),
        ("Two trolls once lived here. There are no rats.", []),
        ("A medium chest casts a shadow on a man.", []),
        ("The door (AC 5, HD 3, 20 hp) is barred.", []),
        ("A blade strikes as a 3 HD monster for 1d8.", []),
    ],
)
def test_monsters_are_taken_and_mentions_are_not(text, monsters):
    assert [(each.name, each.count) for each in only(text).monsters] == monsters


def test_a_mention_is_offered_unticked():
    (find,) = only("If the gong is struck, 3 ghouls arrive.").finds
    assert (find.ticked, find.what.monsters[0].count, bool(find.doubt)) == (False, "3", True)


@pytest.mark.parametrize(
    ("text", "hit_points"),
    [
        ("6 kobolds (hp 3 each) dig.", (3,)),
        ("Three orcs (hp 5, 4 and 2) dig.", (5, 4, 2)),
        ("2 Diggers: AC 7, HD 1, Dam 1d6, ML 8\nHP 6 ☐☐☐☐☐ ☐ 2 ☐☐", (6, 2)),
    ],
)
def test_hit_points_are_kept(text, hit_points):
    assert only(text).contents.monsters[0].hit_points == hit_points


def test_a_few_figures_keep_the_books_powers():
    (ghouls,) = only("2 ghouls (AC 2, HD 2)").contents.monsters
    book = GAME.kind("ghoul")
    assert (ghouls.figures.armour_class, ghouls.figures.routines) == (2, book.routines)


@pytest.mark.parametrize(
    ("text", "coins", "goods"),
    [
        ("A sack of 1,200 silver pieces, 30gp and 5 pp.", {"pp": 5, "gp": 30, "sp": 1200}, []),
        ("Four orcs. Each has 1d6 sp.", {"sp": "4d6"}, []),
        ("Three orcs carry 5 gp each.", {"gp": 15}, []),
        ("A chest (200 gp) and a pouch (3 gp, 9 sp).", {"gp": 203, "sp": 9}, []),
        ("The toll is 5 gp. He offers 100 gp for its head.", {}, []),
        ("A jade comb worth 80 gp.", {}, ["Jade comb, 80 gp"]),
        ("3 opals (50 gp each), a 500 gp ruby.", {}, ["Opals ×3, 50 gp each", "Ruby, 500 gp"]),
        ("Under it are a +1 sword and a potion of healing.", {}, ["Sword +1", "Potion of Healing"]),
        ("A potion of healing and a sword +1.", {}, ["Potion of Healing", "Sword +1"]),
        ("9 gp, 3 gems worth 10, 10 and 50 gp.", {"gp": 9}, ["Gem ×2, 10 gp each", "Gem, 50 gp"]),
        ("Two opals (10 gp, 50 gp).", {}, ["Opal, 10 gp", "Opal, 50 gp"]),
        ("A ruby worth 50 gp and 9 sp.", {"sp": 9}, ["Ruby, 50 gp"]),
        ("A wand of cold with 4 charges.", {}, ["Wand of Cold (4 charges)"]),
        ("It has 2 silver hinges, and a ring of stones.", {}, []),
    ],
)  # fmt: skip
def test_coins_and_goods_are_told_from_prices(text, coins, goods):
    room = only(text)
    assert (room.coins, [haul.shown(item) for item in room.contents.items]) == (coins, goods)


@pytest.mark.parametrize(
    ("text", "traps"),
    [
        ("Trap: Needle: save vs poison or die.", ["Needle: save against poison, or dies"]),
        ("A covered pit, 30' deep, lies ahead.", ["Covered pit: 3d6 damage"]),
        ("A pressure plate fires a dart (1d4 damage).", ["Pressure plate: 1d4 damage"]),
        ("Trap: Dust: 2d6, save vs breath for half", ["Dust: " + HALVED]),
        ("The chest is not trapped. A trap door leads up.", []),
    ],
)
def test_traps(text, traps):
    assert [key.trap(GAME, each) for each in only(text).contents.traps] == traps


def test_quoted_text_at_the_start_is_to_be_read_aloud():
    room = only("> Frost covers\n> the coffins.\n\nTrolls come later.")
    assert (room.aloud, room.notes) == ("Frost covers\nthe coffins.", "Trolls come later.")


@pytest.mark.parametrize(
    ("text", "aloud"),
    [
        ('"A squat idol grins from\nbehind an altar. Its eyes glitter."\nThey are glass.', True),
        ("*Dust hangs in the air.*\nIt burns.", True),
        ('"Keep out, all of you" is written here.', False),
    ],
)
def test_italics_and_quotation_marks_are_read_aloud(text, aloud):
    room = only(text)
    assert (bool(room.aloud), '"' in room.aloud, bool(room.notes)) == (aloud, False, True)


def test_a_save_with_an_effect_that_the_app_lacks_is_still_rolled():
    (save,) = only("Trap: Idol: save vs. Spells or be cursed").contents.traps[0].effects
    assert (save.what, save.effects[0].kind, save.effects[0].what) == ("spells", "yours", "Cursed.")


def test_what_a_stat_line_leaves_out_is_as_the_book_has_it():
    (skeletons,) = only("Six skeletons rise. AC 7; HD 1; D 1-6; ML 12.").contents.monsters
    assert (skeletons.figures.speeds[0].feet, skeletons.figures.alignment) == (60, "Chaotic")


def test_a_table_to_roll_on_stays_a_table_and_is_the_levels():
    table = "| d4 | Monster | No. |\n|---|---|---|\n| 1 | Ghoul | 1 |\n| 2-4 | Kobold | 2d4 |"
    read = read_dungeon(f"## Random encounters\n{table}\n### A1. Race\n## Cellar\n### B1. Sump")
    upper, lower = read.levels
    assert (table in upper.notes, lower.name) == (True, "Cellar")
    met = [(row.effects[0].what, row.effects[0].amount) for row in upper.table.rows]
    assert met == [("ghoul", "1"), ("kobold", "2d4")]


def test_watabous_notes_are_put_in_order():
    notes = [{"ref": "10", "text": "A lid."}, {"ref": "2", "text": "A jar."}]
    read = read_dungeon(
        json.dumps({"title": "Vault", "story": "Old.", "rects": [], "notes": notes})
    )
    assert [(room.number, room.notes) for room in read.rooms] == [("2", "A jar."), ("10", "A lid.")]
    assert (read.name, read.levels[0].notes) == ("Vault", "Old.")


def test_donjon(tmp_path):
    detail = {
        "monster": ["Ogre (cr 2) and 3 x Orc (cr 1/2); hard, 750 xp", "--", "Treasure: 4 gp; 7 gp"],
        "hidden_treasure": ["Locked Box (DC 20; 15 hp)", "--", "900 sp, 2 x onyx (50 gp)"],
    }  # fmt: skip
    doors = {"east": [{"desc": "Archway", "out_id": 2}]}
    rooms = [None, {"id": 1, "contents": {"detail": detail}, "doors": doors}, {"id": 2}]
    whole = {"rooms": rooms, "settings": {"name": "Pit", "level": 2}, "wandering_monsters": {
        "1": "2 x Wolf (cr 1/4); easy, 100 xp, hunting", "2": "Ghoul (cr 1); easy, 200 xp",
    }}  # fmt: skip
    (path := tmp_path / "pit.json").write_text(json.dumps(whole), "utf-16")
    read = read_key_file(path)
    assert gist(read.rooms) == [
        ("1", None, [("Ogre", 1), ("Orc", 3)], {"gp": 11, "sp": 900}), ("2", None, [], {}),
    ]  # fmt: skip
    assert "to room 2" in read.rooms[0].notes
    assert [row.effects[0].amount for row in read.levels[0].table.rows] == ["2", "1"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Just some prose.", "No numbered rooms"),
        ('{"rooms": [', "cut short"),
        ('{"name": "Goblin"}', "not a dungeon"),
        ('{"application": "Referee Screen dungeon", "format": 99}', "newer"),
        ('{"application": "Referee Screen dungeon", "format": 2, "module": 3}', "damaged"),
        ("\n".join(f"{n}. Cell. Two orcs." for n in range(1, 2_002)), "more than 2,000 rooms"),
    ],
    ids=lambda each: each[:20],
)
def test_refusals_name_their_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_key(text)


def test_two_thousand_rooms_are_read():
    assert len(read_key("\n".join(f"{n}. Cell." for n in range(1, 2_001)))) == 2_000


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("6 kobolds (hp 3 each)", "6 kobolds · hp 3 each"),
        ("Newt: AC 5, HD 2, hp 9, Dmg 1d4, ML 7", "Newt · hp 9"),
        ("3 orcs, hp 4, 5 and 6, 2 wolves", "3 orcs · hp 4, 5, 6 · 2 wolves"),
        ("Rats, Giant (4)", "4 giant rats"),
        ("ruby, 100 gp", "Ruby, 100 gp"),
        ("a pit", "Pit: 1d6 damage"),
        ("a sack of gold", "Sack of gold"),
        ("2 orcs, a pit and a sack of 300 gp", "2 orcs · Pit: 1d6 damage · 300 gp"),
    ],
)
def test_what_is_typed_for_a_room(line, shown):
    assert key.contents(GAME, typed.read(GAME, line).contents) == shown


PIECES = (
    "1.|2.|2a.|### 3|Room "
    "4|\n|\n|\n\n|AC|HD|hp|0|1|3|99999|d6|0d0|d0|1-0|2d4|x|gp|sp|each|worth|(|)|:|;|,|."
    "|**|>|orcs|an ogre|Monsters:|Treasure:|Trap:|pit|save or die|potion of|+1 sword|Level "
    "0|Level 2|☐|½|٣"
    "|Wandering monsters|strikes as a 0 HD|with 9999 charges|\t|the|-"
)


@quick(300)
@given(st.lists(st.sampled_from([*PIECES.split("|"), "|"]), max_size=40).map(" ".join))
def test_any_text_is_refused_or_added_with_no_word_lost(text):
    try:
        read = read_dungeon(f"1. Gate\n{text}\n9. End")
    except Refusal as refusal:
        assert "No numbered rooms" in str(refusal)  # noqa: PT017
        return
    (ref := Referee()).do(modules.add(read.module()))
    kept = " ".join(f"{r.title} {r.aloud} {r.notes}" for r in ref.campaign.rooms)
    kept += " ".join(level.notes + level.name for level in ref.campaign.dungeons[0].levels)
    kept += ref.campaign.dungeons[0].notes
    for word in ("orcs", "ogre", "potion", "worth"):
        assert kept.count(word) == text.count(word)


@pytest.mark.parametrize(
    "said",
    [
        'Read aloud: "Four biers stand here." 4 skeletons rise. A secret door leads to 5.',
        "Read aloud: “Four biers stand here.”\n4 skeletons rise. A secret door leads to 5.",
        "Boxed text: Four biers stand here. 4 skeletons (hp 3, 4, 5, 2) rise. A secret door.",
        "> Four biers stand here. A secret door is behind 4 skeletons, which stand guard.",
    ],
)
def test_what_runs_on_after_the_read_aloud_text_is_for_the_dm(said):
    (room,) = read_key(f"4. CRYPT.\n{said}")
    assert room.aloud == "Four biers stand here."
    assert ("secret door" in room.notes, gist([room])[0][2]) == (True, [("Skeleton", 4)])


@pytest.mark.parametrize(
    ("said", "monsters", "gold"),
    [
        ("Six kobolds (hp 3 each) and 30 gp.", [("Kobold", 6)], 30),
        ("Six kobolds, 3 hp each, guard 30 gp.", [("Kobold", 6)], 30),
        ("Six kobolds (hp 3 each) each carry 30 gp.", [("Kobold", 6)], 180),
        ("4 wights and 1 wraith rise.", [("Wight", 4), ("Wraith", 1)], None),
        ("Two orcs and a wolf pelt.", [("Orc", 2)], None),
        ("Two 3rd-level fighters stand guard.", [("Fighter (3)", 2)], None),
        ("A letter speaks of a 9th level magic-user.", [], None),
        ("A 99th level halfling stands guard.", [], None),
    ],
)
def test_who_and_what_a_sentence_holds(said, monsters, gold):
    (room,) = read_key(f"1. Gate.\n{said}")
    assert (gist([room])[0][2], room.coins.get("gp")) == (monsters, gold)


def test_an_enemy_is_read_by_class_and_level():
    (room,) = read_key("3. Shrine. 4 bugbears serve Malgor, a 6th level evil cleric (AC 2, hp 26).")
    malgor = room.contents.monsters[0]
    assert gist([room])[0][2] == [("Malgor", 1), ("Bugbear", 4)]
    assert (malgor.figures.calling, malgor.figures.level, malgor.hit_points) == ("cleric", 6, (26,))


def test_a_traps_damage_is_read_whatever_follows_it():
    (room,) = read_key("2. Hall. A covered pit (10' deep, 1d6 damage) opens on 1-2 in 6.")
    (trap,) = room.contents.traps
    assert [(effect.kind, effect.amount) for effect in trap.effects] == [("damage", "1d6")]


def test_a_wands_charges_are_no_price():
    (room,) = read_key("5. Hoard. Here lie a wand of fear (7 charges) and a potion of healing.")
    assert len(room.contents.items) == 2
