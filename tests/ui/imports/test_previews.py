from rules.engine import figures
from tests.ui.material import backed_up, open_file, paste, start

EELS = "3 Weir Eels: AC 6, HD 2+1, hp 9, 12, 7, MV 90' (30'), #AT 1, D 1-8, Save F2, ML 8"
HAG = "Mud Hag\nArmour Class: 4\nHit Dice: 5*\nDamage: 1d6"
ROSTER = (
    "Name;Class;Level;HP;Alignment;Employer\nHélène;Paladin;2;11;Lawful;\n"
    "=1+1;Fighter;1;4;;Hélène\nGone;Thief;1;3;Chaotic;\n"
)
PACK = """
name = "Theirs"
[house_rules]
upkeep = 3
helmets = true
stand_ins = { mishaps = "luck" }
[[tables]]
name = "Luck"
dice = "d2"
rows = [{ low = 1, high = 2, text = "Fine" }]
[[monsters]]
name = "Moth"
hit_dice = "1"
"""


def test_stat_lines_pasted_into_the_fight_are_previewed_corrected_and_undone_at_once(dm):
    before = start(dm).game.campaign
    dm.find("Add monsters").setFocus()
    paste(dm, f"{EELS}\n\n{HAG}")
    assert dm.game.campaign is before
    dm.click_row("Monsters read", "Mud Hag")
    assert "Morale · assumed" in dm.text
    assert "THAC0 · derived" in dm.text
    dm.fill("Morale", "99")
    dm.click("Add to the fight")
    assert dm.game.campaign is before
    assert "Morale is from 2 to 12." in dm.prompt
    dm.fill("Morale", "10")
    dm.click("Add to the fight")
    assert [dm[f"Weir Eel {n}"].hp for n in (1, 2, 3)] == [9, 12, 7]
    assert dm.game.monster(dm["Mud Hag"]).morale == 10
    dm.press("Ctrl+Z")
    assert dm.game.campaign == before


def test_a_typed_stat_line_and_a_pasted_list_of_names_both_work(dm):
    start(dm).enter("Add monsters", "Imp AC 2 HD 1")
    dm.press("Return")
    dm.find("Add monsters").setFocus()
    paste(dm, "2 goblins\nan ogre\n")
    dm.press("Return")
    assert [foe.name for foe in dm.game.fight.foes] == ["Imp", "Goblin 1", "Goblin 2", "Ogre"]


def test_a_file_of_monsters_goes_to_the_bestiary_after_a_backup(dm):
    start(dm).menu("File", "Import monsters")
    dm.click("Open a file…")
    open_file(dm, "bad.csv", "Name,HD,AC\nImp,02-Jan,4\n")
    assert "into a date" in dm.text
    dm.click("Open a file…")
    open_file(dm, "good.csv", "Name,HD,AC\nImp,1,4\nOaf,2,8\n")
    dm.click("Leave out")
    dm.click("Add to the bestiary")
    assert [monster.name for monster in dm.game.campaign.monsters] == ["Oaf"]
    assert backed_up(dm)


def test_a_pasted_table_has_its_gap_mended_and_brings_monsters(dm):
    start(dm).menu("File", "Import a table")
    paste(dm, "Crypt (d8)\n1-2 2d4 skeletons\n4 A cold wind\n5+ Ghoul")
    dm.click("Its entries are monsters")
    assert "There is no row for 3." in dm.text
    assert "Not in the bestiary" in dm.text
    dm.click_row("Rows", "A cold wind")
    dm.enter("Rolls", "3-4")
    assert "no row for" not in dm.text
    dm.click("Add the table")
    assert dm.find("Table name").text() == "Crypt"
    assert dm.rows("Rows")[0] == ["1–2", "Skeleton", "2d4 × Skeleton"]
    assert not backed_up(dm)


def test_a_roster_is_corrected_and_keeps_its_retainers(dm):
    start(dm).menu("File", "Import characters")
    dm.click("Open a file…")
    open_file(dm, "party.csv", ROSTER, "cp1252")
    assert "read as Windows-1252: “Hélène”" in dm.text
    assert "“Lawful” is proposed as good." in dm.text
    dm.choose("Class", "Cleric")
    dm.enter("Name", "Helen")
    dm.enter("CON", "16")
    dm.click_row("Characters read", "Gone")
    dm.click("Leave out")
    dm.click("Add 2 characters")
    assert backed_up(dm)
    dm.restart()
    helen, hireling = dm.game.roster
    assert (helen.calling, helen.soul.faith, figures.max_hp(dm.game, helen)) == (
        "cleric",
        "good",
        11,
    )
    assert (hireling.name, hireling.service.employer) == ("=1+1", helen.id)


def test_a_pack_is_adopted_in_part(dm):
    before = start(dm).game.campaign
    dm.menu("File", "Import a house-rule pack…")
    open_file(dm, "theirs.toml", PACK)
    assert "1  →  3" in dm.text
    dm.click("P3 Helmets")
    dm.click("Luck")
    dm.click("Adopt the pack")
    assert dm.game.rules == before.house_rules.but(upkeep=3)
    assert (len(dm.game.campaign.tables), len(dm.game.campaign.monsters)) == (0, 1)
    assert backed_up(dm)
    dm.press("Ctrl+Z")
    assert dm.game.campaign == before


def test_a_campaign_starts_from_a_pack_and_gives_it_out_again(dm):
    dm.menu("File", "New campaign from a pack…")
    open_file(dm, "wrong.toml", "colour = 1")
    assert "not a house-rule pack" in dm.text
    dm.menu("File", "New campaign from a pack…")
    open_file(dm, "theirs.toml", PACK)
    dm.give_file(dm.folder / "Mine.campaign")
    assert (dm.game.campaign.name, dm.game.table_for("mishaps").name) == ("Mine", "Luck")
    dm.menu("File", "Export a house-rule pack…")
    dm.give_file(dm.folder / "mine.toml")
    assert 'name = "Moth"' in (dm.folder / "mine.toml").read_text(encoding="utf-8")
