"""What is tried, and what may be changed about it."""

import pytest

from rules.combat import ending, muster
from rules.creatures import status
from rules.dungeon import monsters, writing
from rules.homebrew import writing as rulebook
from rules.model.creature import Prepared
from rules.model.homebrew import OwnRule
from rules.model.power import Modifier, Power
from rules.model.world import Encounter
from rules.refusal import Refusal
from rules.trials import scene, tally, variants
from tests.chance import loose
from tests.table import BOOK, PARTY_FIRST, Referee, dummy
from tests.trials import TO_THE_END, against, journals, outcomes, six_fighters, unplayed


def foes_at_the_start(setting, number=0):
    trial = unplayed(setting, number=number)
    for action in setting.opening(TO_THE_END):
        trial.perform(action)
    return [(foe.name, foe.hp) for foe in trial.the_fight.foes]


def recounted(setting, count):
    return setting.but(bands=(setting.bands[0].numbering(count), *setting.bands[1:]))


class TestAFightUnderWay:
    @pytest.fixture
    def ref(self):
        ref = six_fighters()
        ref.monsters(dummy("Orc", hit_points="5"), 1, 2, 3)
        ref.next_round(PARTY_FIRST)
        return ref

    def test_it_goes_on_from_where_it_is(self, ref):
        setting = scene.of_fight(ref.game)
        assert foes_at_the_start(setting) == [("Orc 1", 1), ("Orc 2", 2), ("Orc 3", 3)]
        for _, text in journals(setting, times=5):
            assert " Orc" in text.splitlines()[0]

    def test_there_can_be_fewer_or_more(self, ref):
        setting = scene.of_fight(ref.game)
        assert foes_at_the_start(recounted(setting, "1")) == [("Orc 1", 1)]
        assert foes_at_the_start(recounted(setting, "3+1"))[2:] == [("Orc 3", 3), ("Orc 4", 5)]
        with pytest.raises(Refusal, match="not dice"):
            recounted(setting, "2d4")

    def test_a_monster_from_the_bestiary_is_met_alone(self, ref):
        assert [name for name, _ in foes_at_the_start(against(ref, "ogre"))] == ["Ogre"]

    def test_the_hidden_fight_too(self, ref):
        ref.controller._die = lambda sides: 1
        ref.controller.perform(muster.add_monsters("troll", hidden=True))
        assert scene.of_fight(ref.game).foes == "3 orcs and 1 troll"


def test_dice_are_rolled_for_each_trial():
    setting = against(six_fighters(), "orc", "2d4")
    assert {len(foes_at_the_start(setting, n)) for n in range(80)} == set(range(2, 9))


def test_a_rooms_survivors_keep_their_wounds():
    ref = loose(campaign=six_fighters().campaign)
    ref.do(writing.prepare("2 orcs"))
    room = ref.campaign.rooms[0].id
    ref.do(monsters.meet(room, at_once=True))
    ref.edit("Orc 1", hp=1)
    ref.do(ending.end_fight())
    ref.answer()
    assert foes_at_the_start(scene.of_room(ref.game, room))[0][1] == 1
    assert outcomes(scene.of_room(ref.game, room), times=5)


def test_wanderers_keep_their_number_and_their_surprise():
    ref = six_fighters()
    met = Encounter(
        "orc", 5, "40 feet", party_surprised=True, monsters_surprised=False, reaction=""
    )
    ref.change(delve=ref.campaign.delve.but(encounter=met))
    setting = scene.of_encounter(ref.game)
    assert (setting.foes, setting.surprised) == ("5 orcs", "party")


def test_only_tonights_party_fights():
    ref = six_fighters()
    ref.edit("Bo", present=False)
    ref.retainer("Wat", ref["Bo"].id)
    assert [c.name for c in against(ref, "orc").party] == ["Ada", "Wat", "Cy", "Di", "Ed", "Flo"]


@pytest.mark.parametrize(
    ("count", "why"),
    [("201", "0 to 200"), ("-3", "0 to 200"), ("lots", "not dice")],
)
def test_a_number_that_cannot_be_is_refused(count, why):
    with pytest.raises(Refusal, match=why):
        against(six_fighters(), "orc", count)


def test_so_are_too_many_in_all():
    setting = against(six_fighters(), "orc", "200")
    with pytest.raises(Refusal, match="at most 400"):
        setting.against(setting.bands * 3)


def test_two_npc_parties_are_two():
    one, two = (against(six_fighters(), "basic_adventurers", count) for count in "12")
    assert len(foes_at_the_start(two)) > len(foes_at_the_start(one))
    assert one.foes == "basic adventurers"


def test_a_rested_party_has_its_hit_points_and_spells():
    ref = Referee()
    ref.add("Mim", "magic-user", hp=1, max_hp=4, prepared=(Prepared("Sleep", spent=True),))
    (mim,) = against(ref, "orc").rested(BOOK).party
    assert (mim.hp, mim.prepared) == (4, (Prepared("Sleep"),))


def test_so_is_a_fight_with_no_party():
    with pytest.raises(Refusal, match="Nobody in tonight's party"):
        against(Referee(), "orc")


class TestAComparison:
    def both(self, ref, key, times=300):
        setting = against(ref, "orc", "8")
        (variant,) = (
            v for v in variants.offered(setting.campaign, {"R19": "Saves"}) if v.key == key
        )
        other = setting.but(campaign=variant.applied(setting.campaign, variant.likeliest))
        return outcomes(setting, times=times), outcomes(other, times=times)

    def test_splintered_shields_save_lives(self):
        both = self.both(six_fighters(), "splinter_shields")
        change = tally.difference(*both, tally.MEASURES["Someone falls"])
        assert change.real
        assert change.change < 0
        assert "“Someone falls” goes from" in tally.verdict(*both)

    def test_a_rule_that_is_only_proposed_can_be_tried(self):
        ref = six_fighters()
        might = Power("Might", modifiers=(Modifier("hit", 6),))
        ref.do(rulebook.keep("rules", "", OwnRule("Might", standing="proposed", powers=(might,))))
        both = self.both(ref, next(iter(ref.campaign.homebrew.rules)))
        assert tally.difference(*both, tally.MEASURES["The party wins"]).change > 0.1

    def test_without_the_save_against_death_all_who_fall_die(self):
        now, without = self.both(six_fighters(), "R19", 50)
        assert all(each.fell == each.dead for each in without)
        assert any(each.fell != each.dead for each in now)

    def test_a_rule_that_never_comes_up_is_said_to_make_no_difference(self):
        assert "no difference at all" in tally.verdict(
            *self.both(six_fighters(), "heavy_blows", 50)
        )

    def test_the_other_initiative_is_used(self):
        setting = against(six_fighters(), "orc")
        (variant,) = (v for v in variants.offered(setting.campaign, {}) if v.key == "initiative")
        other = setting.but(campaign=variant.applied(setting.campaign, "individual"))
        assert "Initiative for round 1." in next(journals(other))[1]
        assert "first." in next(journals(setting))[1]


def test_someone_who_is_stone_already_runs_no_risk():
    ref = Referee()
    ref.add("Ada", hp=1)
    pip = ref.add("Pip", hp=1)
    ref.do(status.add_condition((pip,), "petrified"))
    played = outcomes(against(ref, "ogre", "3"), times=20)
    assert any(each.dead for each in played)
    assert not any(pip in (*each.dead, *each.fell) for each in played)
