"""What a session's report says, and the campaign at a glance."""

import json

from data import sample
from data.exporters.glance import glance
from data.store import layout
from rules.adventure import haul, homecoming, setting_out
from rules.characters import sheet
from rules.chronicle import reports, sessions
from rules.combat import ending, flight, muster, sighting
from rules.creatures import amendments, edits, harm, levels, status
from rules.dungeon import modules, visiting, writing
from rules.engine import Game
from rules.explore import wandering
from rules.model.journal import Report
from rules.town import carousing, downtime
from rules.views import chronicle
from tests.data.store.shelf import SAMPLE
from tests.delves import BARROW
from tests.table import BOOK, TODAY, Referee


def report(ref, number=None):
    return chronicle.report(ref.game, ref.campaign.session(number or ref.game.session.id))


def slay(ref, *foes):
    ref.do(harm.damage(tuple(foes), "50"))


def test_an_evening():
    ref = Referee()
    ada, odo = ref.add("Ada", xp=1_900, player="Sam"), ref.add("Odo", "cleric")
    ref.add("Away", present=False)
    ref.do(edits.jot("!The bell rang at midnight."))
    ref.do(edits.jot("The sexton rang it."))
    ref.do(setting_out.set_out((ada, odo)))
    orcs = ref.monsters("orc", 4, 4)
    ref.next_round()
    ref.next_round()
    slay(ref, *orcs)
    ref.do(status.set_fate((odo,), "dead", "an orc's axe"))
    for action in (
        ending.end_fight(),
        haul.add_coins("130"),
        haul.add_item("Ruby", "50"),
        haul.add_item("sword +1"),
        homecoming.end_adventure(),
    ):
        ref.do(action)
    ref.do(levels.gain_level(ada), "d8=5")
    ref.do(carousing.carouse(ada, "100"), "d20=1,6")
    ref.do(sessions.next_session())
    ref.do(sheet.set_class(ada, "fighter", 9))
    assert report(ref, 1) == (
        "# Test: session 1\n\nPlayed on 2001-02-03. In the game: day 1.\n\n"
        "## Who came\n\n- Ada, fighter 2 (Sam)\n- Odo, cleric 1\n\n"
        "## What happened\n\nThe bell rang at midnight.\n\n"
        "- The party sets out from Home town.\n"
        "- A fight of 2 rounds with 2 orcs: both slain. Odo is killed.\n- Found: 130 gp.\n\n"
        "## The fallen\n\n- Odo, cleric 1, died on day 1. An orc's axe.\n\n"
        "## Loot and experience\n\n- 200 XP and 130 gp to divide.\n"
        "- Ada gains 200 XP and 130 gp. Also: Ruby, 50 gp.\n- In the common fund, for now: Sword.\n"
        "- Ada reaches level 2, and gains 5 hp.\n\n"
        "## In town\n\n- Ada carouses away 100 gp for 100 XP.\n"
        "- Ada's mishap: Made up a song about Captain Orrel of the watch. It is catchy, and the "
        "children have it now.\n"
    )


class TestAFightInALine:
    def scene(self):
        ref = Referee()
        ref.add("Ada")
        foes = ref.monsters("goblin", 3, 3, 3) + ref.monsters("ogre", 20)
        ref.next_round()
        return ref, foes

    def test_it_counts_what_became_of_them(self):
        ref, foes = self.scene()
        slay(ref, foes[3])
        ref.do(status.set_fate(tuple(foes[:2]), "fled"))
        ref.do(ending.end_fight())
        ref.answer("Count as overcome")
        assert (
            "- A fight with 3 goblins and an ogre: 2 put to flight, 1 overcome and 1 slain."
            in report(ref)
        )

    def test_it_says_when_the_party_ran(self):
        ref, _ = self.scene()
        ref.do(flight.flee())
        for button in ("Retreat", "No blows", "They let the party go"):
            ref.answer(button)
        assert "- A fight with 3 goblins and an ogre. The party runs." in report(ref)

    def test_it_keeps_back_the_hidden_and_the_disguised(self):
        ref, foes = self.scene()
        ref.do(sighting.hide(tuple(foes[1:3]), True))
        ref.do(edits.rename(foes[3], "A hooded giant"))
        assert "- The party is left facing A hooded giant and a goblin." in report(ref)
        ref.do(sessions.next_session())
        assert "left facing A hooded giant and a goblin." in report(ref, 1)

    def test_it_says_who_is_turned_to_stone(self):
        ref, _ = self.scene()
        ref.do(status.add_condition((ref["Ada"].id,), "petrified"))
        assert "Ada is turned to stone." in report(ref)

    def test_an_ambush_that_never_came_has_none(self):
        ref = Referee(die=lambda sides: 1)
        ref.add("Ada")
        ref.do(muster.add_monsters("2 orcs", hidden=True))
        ref.do(ending.end_fight())
        ref.answer()
        assert "What happened" not in report(ref)


def test_a_note_is_made_public_and_private_again_and_any_line_left_out():
    ref = Referee()
    ref.do(edits.jot("It rained."))
    ref.do(haul.add_coins("5"))
    ref.do(amendments.report(1, 0, True))
    ref.do(amendments.report(1, 1, False))
    assert ("It rained." in report(ref), "Found" in report(ref)) == (True, False)
    ref.do(amendments.report(1, 0, False))
    assert "rained" not in report(ref) + chronicle.full_log(ref.game, ref.game.session)


def test_an_encounter_goes_in_once_the_dm_says_that_they_saw_it():
    ref = Referee()
    ref.do(wandering.set_ground(1, True, "", "forest"))
    ref.do(wandering.meet_now(), "d8=1 d12=11 d6=1,1,2 d6=6,6 d6=1,2,3,4 d6=3,4")
    assert "wolves" not in report(ref)
    ref.do(amendments.report(1, len(ref.entries) - 1, True))
    assert report(ref).endswith("\n- The party meets 4 wolves.\n")


def test_one_stay_in_town_is_one_line():
    ref = Referee()
    for days in (8, 4):
        ref.do(downtime.spend_days(days, ()))
    assert report(ref).endswith("## What happened\n\n- 12 days in Home town.\n")


def test_what_happens_after_an_edit_is_added_around_it():
    draft = "# One\n- They go to a dungeon.\n- A fight.\n- A secret.\n- Found: 5 gp.\n## Loot\n"
    own = (
        "# Ours\nIt rained.\n- They go to a dungeon.\n- A great fight!\n- A secret.\n## Loot\nFin\n"
    )
    now = "# One\n- They go to the Pit.\n- A fight.\n- Found: 5 gp.\n- Home.\n## Loot\n- 9 XP.\n"
    assert reports.brought_up(Report(1, own, draft), now) == (
        "# Ours\nIt rained.\n- They go to the Pit.\n"
        "- A great fight!\n- Home.\n## Loot\nFin\n- 9 XP.\n"
    )


def test_a_dungeon_is_named_once_the_players_know_it():
    ref = Referee(die=lambda sides: 1)
    ref.do(modules.add(BARROW))
    for room in ref.campaign.rooms:
        ref.do(visiting.enter(room.id))
    assert report(ref).endswith("## What happened\n\n- The party explores a dungeon.\n")
    ref.do(writing.make_known(ref.campaign.dungeons[0].id, True))
    assert report(ref).endswith("\n- The party explores Hush barrow.\n")


def test_the_samples_reports_are_short_and_have_no_blows():
    game = Game(sample.build(BOOK, TODAY), BOOK)
    first, _, tonight = (chronicle.report(game, session) for session in game.campaign.sessions)
    assert all(f"## {part}" in first for part in ("Who came", "The fallen", "Loot and experience"))
    assert max(text.count("\n- ") for text in (first, tonight)) < 25
    assert not any(blow in first + tonight for blow in (" hits ", " misses "))


def test_the_glance_has_xp_over_the_sessions_and_the_roll_of_the_dead():
    ref = Referee()
    ada, odo = ref.add("Ada"), ref.add("Odo", "cleric", player="Jo")
    ref.do(sessions.renumber(62))
    for xp in (100, 300):
        ref.do(haul.add_coins(str(2 * xp)))
        ref.do(homecoming.end_adventure())
        ref.do(sessions.next_session())
    ref.do(status.set_fate((odo,), "dead", "a needle"))
    shown = glance(ref.game, {ada, odo})
    assert [(c.points, c.dead) for c in shown.careers] == [
        (((62, 100), (63, 400), (64, 400)), dead) for dead in (False, True)
    ]
    assert shown.dead[1:] == [("Odo (Jo)", "Cleric 1", "Day 1", "64", "A needle")]


def test_a_journal_of_format_1_has_a_report_and_a_chart():
    def entry(kind, text, **more):
        return {"time": 600, "kind": kind, "text": text, **more}

    tables = json.loads(SAMPLE.read_bytes())
    tables["sessions"]["1"]["entries"] = [
        entry("heading", "The party sets out"),
        entry("combat", "Orc 1 hits Odo for 3.", who=[4, 2]),
        entry("wound", "Odo dies.", who=[4]),
        entry("heading", "The fight ends"),
        entry(
            "combat",
            "45 XP is banked for the adventure.",
            detail="2 × 10 orc + 1 × 25 ghoul",
            audience="referee",
        ),
        entry("adventure", "Æthel gains 1,000 XP and 5 gp.", who=[2]),
    ]
    tables["sessions"]["2"]["entries"].append(entry("adventure", "Æthel gains 600 XP.", who=[2]))
    game = Game(layout.decode(json.dumps(tables).encode(), BOOK).campaign, BOOK)
    text = chronicle.report(game, game.campaign.sessions[0])
    assert "- A fight, in which the party overcomes 2 orcs.\n" in text
    assert all(said in text for said in ("- Æthel gains 1,000 XP", "- Odo, cleric 1, died"))
    assert glance(game, {2}).careers[0].points == ((1, 3_500), (2, 4_100))
