"""Days on the road. The figures are those of the Expert rules."""

import pytest

from rules import clock
from rules.combat.ending import end_fight
from rules.creatures import events, timers
from rules.dungeon import writing
from rules.engine import traits
from rules.explore import turns, wandering
from rules.homebrew import writing as rulebook
from rules.library import tables
from rules.model.calendar import Event
from rules.model.character import Terms
from rules.model.creature import Wound
from rules.model.road import Journey, Terrain
from rules.model.table import Row, Table
from rules.refusal import Refusal
from rules.road import days, journeys, preview, routes
from rules.town import downtime
from rules.views import players_view
from tests.chance import loose
from tests.rules.road.scenes import MET, QUIET, miles, travellers, way
from tests.table import Referee, item


class TestTheMarch:
    def test_it_is_at_the_slowest_pace_and_runs_on_from_leg_to_leg(self):
        ref = travellers(("clear", 6, "trail"), ("swamp", 30, "trail"), **QUIET)
        ref.do(days.go_on())
        assert miles(ref) == 6 + 3
        assert ref.entry("6 miles of open country and 3 miles of swamp")
        assert ref.game.calendar.when(ref.game.clock) == "Day 2, 08:00"

    def test_mounts_set_the_pace_and_the_fallen_are_carried(self):
        ref = travellers(("clear", 99, "trail"), **QUIET)
        ref.edit("Bruno", hp=0)
        ref.do(days.go_on())
        ref.do(journeys.set_travel(240, False))
        ref.do(days.go_on())
        assert miles(ref) == 24 + 48

    @pytest.mark.parametrize(("hour", "covered"), [(3, 12), (12, 12), (13, 6), (20, 0)])
    def test_a_start_after_noon_is_a_short_day(self, hour, covered):
        ref = travellers(**QUIET)
        ref.do(timers.set_clock(2, hour, 0))
        ref.do(journeys.set_off(way(("clear", 99, "trail"))))
        ref.do(days.go_on())
        assert (miles(ref), ref.game.calendar.when(ref.game.clock)) == (covered, "Day 3, 08:00")

    def test_the_seventh_day_is_one_of_rest_which_heals(self):
        ref = travellers(("clear", 99, "trail"), **QUIET)
        ref.do(days.go_on(8), "d3=1")
        assert (miles(ref), ref["Tam"].hp) == (7 * 12, 3)
        assert ref.entry("Day 7 on the road: rest")

    def test_going_without_it_is_minus_one_until_it_is_taken(self):
        ref = travellers(("clear", 999, "trail"), **QUIET)
        ref.do(days.go_on(7, "march"))
        ref.do(turns.rest())  # a turn of it is not enough
        assert [traits.parts(ref.game, ref["Bruno"], f)[0][0] for f in ("hit", "damage")] == [
            -1,
            -1,
        ]
        ref.do(days.go_on(), "d3=1")
        assert (miles(ref), ref["Bruno"].conditions) == (84, ())

    def test_a_forced_march_is_half_as_far_again_and_then_a_days_rest(self):
        ref = travellers(("forest", 99, "trail"), **QUIET)
        ref.do(days.go_on(1, "forced march"))
        ref.do(days.go_on(1, "march"))
        ref.answer("Don't")
        ref.do(days.go_on(), "d3=2")
        assert (miles(ref), ref.campaign.journey.days) == (12, 2)

    def test_two_journeys_in_one_day_are_one_days_march(self):
        ref = travellers(("clear", 63, "trail"), **QUIET)
        ref.do(days.go_on(9))
        ref.do(journeys.set_off(way(("clear", 99, "trail"))))
        ref.do(days.go_on())
        assert (miles(ref), ref.campaign.delve.marched, ref["Bruno"].conditions) == (9, 6, ())

    def test_an_evening_is_no_day_of_rest(self):
        ref = travellers(**QUIET)
        ref.do(timers.set_clock(1, 15, 0))
        ref.do(journeys.set_off(way(("clear", 99, "trail"))))
        ref.do(days.go_on(1, "rest"))
        assert (miles(ref), ref["Tam"].hp, clock.hour(ref.game.clock)) == (0, 2, "08:00")

    def test_a_camp_at_the_end_of_a_leg_has_that_legs_odds(self):
        ref = travellers(("clear", 12, "trail"), ("swamp", 30, "trail"))
        ref.do(days.go_on(), "d6=2,2")
        assert (miles(ref), ref.campaign.delve.encounter) == (12, None)

    def test_turning_back_is_as_far_as_they_have_come(self):
        ref = travellers(("clear", 6, "trail"), ("swamp", 30, "trail"), **QUIET)
        ref.do(days.go_on())
        ref.do(journeys.turn_back())
        assert [(leg.terrain, leg.miles) for leg in ref.campaign.journey.route.legs] == [
            ("swamp", 3),
            ("clear", 6),
        ]
        ref.do(days.go_on(9))
        assert (ref.campaign.journey, ref.game.calendar.when(ref.game.clock)) == (
            None,
            "Day 2, 18:00",
        )


class TestLost:
    def test_the_players_are_told_just_what_they_would_be_otherwise(self):
        seen = []
        for face in (2, 3):
            ref = travellers(("forest", 40), dice_mode="real", **QUIET)
            ref.do(days.go_on(), f"d6={face}")
            seen.append((players_view.of(ref.game), [e.as_told for e in ref.entries if e.public]))
            assert miles(ref) == (0 if face == 2 else 8)
        assert seen[0] == seen[1]

    def test_it_stops_the_days_for_the_dm(self):
        ref = travellers(("forest", 40), **QUIET)
        ref.do(days.go_on(9), "d6=5,1")
        assert (miles(ref), ref.entry("is lost").audience) == (8, "secret")

    def test_it_starts_only_where_the_road_ends(self):
        ref = travellers(("forest", 9, "road"), ("forest", 40), **QUIET)
        ref.do(days.go_on(), "d6=1")
        assert miles(ref) == 9


class TestEncounters:
    def test_one_stops_the_day_half_way_and_the_rest_follows_the_fight(self):
        ref = travellers(("forest", 40, "trail"))
        ref.do(days.go_on(5), f"d6=2 d8=1 d12=1 d6=1 {MET}")
        assert (miles(ref), clock.hour(ref.game.clock)) == (4, "13:00")
        ref.do(wandering.fight(), "d8=1,1,1")
        assert (ref.game.fight.outdoors, ref.game.fight.distance) == (True, 100)
        with pytest.raises(Refusal):
            ref.do(days.go_on())
        ref.do(end_fight())
        ref.answer()
        ref.do(days.go_on(), "d6=3")
        assert (miles(ref), ref.campaign.journey.days, ref["Tam"].items[0].quantity) == (8, 1, 29)

    def test_the_check_in_camp_is_in_the_night(self):
        ref = travellers(("forest", 40, "trail"))
        ref.do(days.go_on(5), f"d6=3,1 d8=1 d12=1 d6=1 {MET}")
        assert ref.game.calendar.when(ref.game.clock) == "Day 2, 02:00"
        with pytest.raises(Refusal, match="First settle"):
            ref.do(days.go_on())
        ref.do(wandering.let_pass())
        ref.do(days.go_on())
        assert ref.game.calendar.when(ref.game.clock) == "Day 2, 08:00"

    def test_there_can_be_four_checks_a_day(self):
        ref = travellers(("forest", 40, "trail"), road_checks=4, camp_check=False)
        ref.do(days.go_on(), "d6=6,6,6,6")
        assert miles(ref) == 8

    def test_the_dms_own_terrain_has_its_own_table(self):
        ref = travellers(camp_check=False)
        ref.do(tables.keep(Table("Fen", "1", (Row(1, 1, "2 ghouls"),))))
        ref.do(
            rulebook.keep(
                "terrains", "", Terrain("Fen", (1, 4), 0, 5, 0, ref.campaign.tables[0].key)
            )
        )
        (key,) = ref.campaign.homebrew.terrains
        ref.do(journeys.set_off(way((key, 9))))
        ref.do(days.go_on(), f"d6=5 {MET}")
        assert (miles(ref), ref.campaign.delve.encounter.monster) == (1.5, "ghoul")
        ref.do(rulebook.remove("terrains", key))
        assert "a journey" in ref.question.title


class TestFood:
    def test_nobody_starves_beside_a_full_pack(self):
        ref = travellers(("clear", 99, "trail"), food=5, **QUIET)
        ref.edit("Tam", items=())
        ref.do(days.go_on(9))
        assert (ref.campaign.journey.days, ref.journal.count("no rations")) == (3, 1)
        assert ref.entry("Tam has no rations")

    def test_foraging_feeds_those_who_have_least(self):
        ref = travellers(("clear", 99, "trail"), share_food=False, **QUIET)
        ref.edit("Tam", items=())
        ref.do(journeys.set_travel(None, True))
        ref.do(days.go_on(9), "d6=1,1,2")
        assert (ref["Bruno"].items[1].quantity, miles(ref)) == (28, 24)
        assert ref.journal.count("Tam has no rations") == 1

    def test_a_hunt_takes_the_day_is_no_rest_and_meets_game_on_one_in_six(self):
        ref = travellers(("forest", 99, "trail"), **QUIET)
        ref.do(days.go_on())
        ref.do(days.go_on(1, "hunt"), "d6=2")
        ref.do(days.go_on(1, "hunt"), f"d6=1 d12=1 d6=2 {MET}")
        assert (miles(ref), ref.campaign.delve.marched, ref["Tam"].hp) == (8, 1, 2)
        assert ref.campaign.delve.encounter.monster == "boar"

    def test_wages_are_paid_by_the_night_and_owed_when_the_purse_is_empty(self):
        ref = travellers(("clear", 99, "trail"), **QUIET)
        hob = ref.retainer("Hob", ref["Bruno"].id, terms=Terms(800))
        ref.do(days.go_on(3))
        assert (ref[hob].purse.gp, ref["Bruno"].owes, ref["Bruno"].items[1].quantity) == (
            20,
            400,
            24,
        )


def test_it_stops_short_of_a_death_and_then_asks():
    ref = travellers(("clear", 99, "trail"), **QUIET)
    ref.edit("Tam", wounds=(Wound(99, "Gut", 0, dies_at=ref.game.clock + 2 * clock.DAY + 9),))
    ref.do(days.go_on(9))
    assert (miles(ref), ref.asking) == (24, False)
    ref.do(days.go_on(1))
    ref.answer("Let time pass")
    assert ref["Tam"].dead


def test_it_stops_on_the_morning_of_an_event():
    ref = travellers(("clear", 99, "trail"), **QUIET)
    ref.do(events.keep(Event(0, 4, "The moon is full")))
    ref.do(days.go_on(9))
    assert ref.game.calendar.when(ref.game.clock) == "Day 4, 08:00"


@pytest.mark.parametrize("seed", range(12))
def test_ten_days_at_once_are_four_and_then_six(seed):
    def after(*spells):
        ref = travellers(("forest", 30), ("swamp", 300), ref=loose(seed), food=7)
        ref.retainer("Hob", ref["Bruno"].id, terms=Terms(300))
        ref.do(journeys.set_travel(None, True))
        for until in spells:  # going on from wherever something stops it
            while left := until - clock.day(ref.game.clock - clock.MORNING) + 1:
                ref.do(days.go_on(left))
                while ref.asking:
                    ref.answer()
                if ref.campaign.delve.encounter:
                    ref.do(wandering.let_pass())
        return ref.campaign

    whole = after(10)
    assert whole.journey.days == 10
    assert whole == after(4, 10) == after(*range(1, 11))


def test_so_are_ten_plain_days_of_travel():
    def after(*spells):
        ref = travellers(food=7)
        ref.retainer("Hob", ref["Bruno"].id, terms=Terms(300))
        for spell in spells:
            ref.do(turns.travel(spell))
        return ref.game.clock, [(c.items, c.purse, c.owes) for c in ref.game.roster]

    assert after(10) == after(4, 6)


class TestThePreview:
    @pytest.mark.parametrize(
        ("legs", "days_taken"),
        [
            ([("forest", 24, "trail")], 3),
            ([("forest", 25, "trail")], 4),
            ([("clear", 4, "trail"), ("swamp", 4, "trail")], 1),
            ([("clear", 72, "trail")], 6),
            ([("clear", 73, "trail")], 8),
            ([("hills", 18, "road"), ("mountains", 7, "trail"), ("desert", 100, "trail")], 17),
        ],
    )
    def test_it_is_just_what_then_happens(self, legs, days_taken):
        ref = travellers(ref=Referee(die=lambda sides: sides))
        found = preview.of(ref.game, Journey(way(*legs)))
        ref.do(journeys.set_off(way(*legs)))
        ref.do(days.go_on(99))
        assert (len(found.stages), ref.campaign.journey) == (days_taken, None)
        assert abs(found.arrival - ref.game.clock) <= 1
        assert ref["Tam"].items[0].quantity == 30 - found.nights

    def test_it_says_who_runs_out_of_food_and_whose_wound_kills_them(self):
        ref = travellers(food=3, share_food=False)
        ref.retainer("Hob", ref["Bruno"].id, terms=Terms(600))
        ref.edit("Tam", wounds=(Wound(99, "Gut", 0, dies_at=ref.game.clock + 2 * clock.DAY + 9),))
        found = preview.of(ref.game, Journey(way(("forest", 40))))
        assert [text for text, _ in found.warnings] == [
            "Tam dies of a wound on the 3rd day, before the party arrives.",
            "No food from the 2nd day: Hob (3 rations short).",
            "No food from the 3rd day: Bruno (2 rations short).",
            "No food from the 4th day: Tam (1 ration short).",
            "Bruno will owe 4 gp in wages.",
        ]

    def test_past_ten_years_it_refuses(self):
        with pytest.raises(Refusal, match="3,650"):
            preview.of(travellers().game, Journey(way(*[("swamp", 9_999)] * 3)))


def test_a_dungeon_is_reached_with_its_key_open_and_a_town_with_its_comforts():
    ref = travellers(**QUIET)
    ref.do(writing.add_dungeon("The Pit"))
    pit = ref.campaign.dungeons[0].levels[0].id
    ref.do(journeys.set_off(way(("clear", 18, "road"), to=pit), keep=True))
    ref.do(downtime.spend_days(1, ()))
    ref.answer("Don't")
    ref.do(days.go_on())
    delve = ref.campaign.delve
    assert (delve.place, delve.outdoors, ref.campaign.adventure.under_way) == (pit, False, True)
    assert ref.entry("reaches The Pit").as_told.text == "The party reaches a dungeon."
    assert routes.whereabouts(ref.game) == pit
    ref.do(turns.camp())
    ref.do(journeys.set_off(ref.campaign.routes[0].back, keep=True))
    ref.do(days.go_on())
    assert (len(ref.campaign.routes), ref.game.away, ref.campaign.delve.outdoors) == (
        1,
        False,
        False,
    )


def test_hungry_nights_are_counted_until_a_meal():
    ref = travellers(("clear", 200), ref=loose(3, road_checks=0, camp_check=False), food=1)
    for _ in range(4):
        ref.do(days.go_on())
    assert list(ref.campaign.journey.hungry.values()) == [3, 3]
    assert ref.entry("no rations for 3 days").text.startswith("Bruno and Tam have")
    ref.edit("Bruno", items=(item("iron rations", id=900, quantity=2),))
    ref.do(days.go_on())
    assert ref.campaign.journey.hungry == {}
