"""What a typed item is, what its plus does, and what the players know of it."""

import pytest

from data.exporters import roster_csv
from data.exporters.character_sheet import character_sheet
from rules.adventure import haul, homecoming
from rules.characters import gear, market
from rules.combat import attack, ranks, routines
from rules.engine import figures
from rules.town import banking
from rules.views import chronicle, players_view
from tests.chance import loose
from tests.table import Referee, dummy, item


def worn(text):
    ref = loose()
    ref.do(gear.add(bruno := ref.add("Bruno"), text))
    ref.controller.answer()  # if it is asked: it is the DM's own
    ref.do(gear.use(bruno, ref[bruno].items[0].id, True))
    return ref, ref[bruno]


@pytest.mark.parametrize(
    ("text", "armour_class"),
    [
        ("rope +2", 9), ("longsword +2", 9), ("boots +1", 9), ("ring of fire resistance +1", 9),
        ("ring of protection +1", 8), ("+2 cloak of protection", 7), ("elven chain +1", 4),
    ],
)  # fmt: skip
def test_only_what_protects_improves_ac(text, armour_class):
    ref, bruno = worn(text)
    assert figures.armour_class(ref.game, bruno) == armour_class


@pytest.mark.parametrize(
    ("text", "damage", "plus"),
    [
        ("longsword +2", "1d8", 2), ("+1 Long Sword", "1d8", 1), ("dagger+1", "1d4", 1),
        ("Sword of Kas +3", "1d8", 3), ("flaming two-handed sword +1", "1d10", 1),
        ("sword +1, +3 against dragons", "1d8", 1), ("warhammer -1", "1d6", -1),
        ("sword belt", "", 0),
    ],
)  # fmt: skip
def test_a_weapon_by_another_name_has_its_die(text, damage, plus):
    (thing,) = worn(text)[1].items
    assert (thing.damage, thing.plus) == (damage, plus)


class TestTwoWeapons:
    def armed(self, *weapons):
        ref = Referee()
        ref.add("Ada")
        bruno = ref.add("Bruno", gear=weapons)
        (orc,) = ref.monsters(dummy(), 20)
        ref.next_round()
        return ref, bruno, orc

    @pytest.mark.parametrize("weapons", [("spear", "sword"), ("sword", "spear")])
    def test_from_the_second_rank_only_the_spear_strikes(self, weapons):
        ref, bruno, orc = self.armed(*weapons)
        ref.do(gear.use(bruno, ref[bruno].items[1].id, True))
        ref.do(ranks.set_rank(bruno, 2))
        ref.do(attack.attack(bruno, (orc,)), "d20=15 d6=2")
        assert ref[orc].hp == 18

    def test_a_thrown_dagger_rolls_only_its_own_die(self):
        ref, bruno, orc = self.armed("dagger", "sword")
        dagger, sword = ref[bruno].items
        ref.edit(bruno, items=(dagger.but(thrown=True), sword.but(in_use=True)))
        ref.do(attack.attack(bruno, (orc,)), "d20=15 d4=2")
        assert ref[orc].hp == 18

    def test_taking_up_a_sword_beside_it_is_for_melee(self):
        ref, bruno, _ = self.armed("dagger", "sword")
        ref.do(routines.choose(bruno, 2))
        assert routines.current(ref.game, ref[bruno]).missile
        ref.do(gear.use(bruno, ref[bruno].items[1].id, True))
        assert not routines.current(ref.game, ref[bruno]).missile

    def test_a_bow_is_not_paired_with_a_torch(self):
        ref, bruno, orc = self.armed("short bow", "arrows", "torch")
        ref.edit(bruno, items=tuple(i.but(in_use=bool(i.damage)) for i in ref[bruno].items))
        ref.do(attack.attack(bruno, (orc,)), "d20=15 d6=2")
        assert ref[orc].hp == 18


def all_that_players_read(ref):
    sheets = [character_sheet(ref.game, character) for character in ref.game.roster]
    report = chronicle.full_log(ref.game, ref.game.session)
    return f"{players_view.of(ref.game)} {sheets} {report} {roster_csv(ref.game)}"


class TestAFind:
    @pytest.mark.parametrize("at_once", [True, False])
    @pytest.mark.parametrize("text", ["sword +7", "Vorpal blade", "Potion of vorpal", "plate +7"])
    def test_keeps_its_name_and_plus_from_the_players(self, text, at_once):
        ref = Referee()
        odo, ada = ref.add("Odo"), ref.add("Ada")
        ref.do(haul.add_item(text))
        ref.controller.answer()
        found = ref.campaign.adventure.items[0].id
        ref.do(haul.hand_over(found, odo) if at_once else homecoming.end_adventure())
        for kept in ref.campaign.fund.items:
            assert "+7" not in all_that_players_read(ref)
            ref.do(banking.take_item(None, 1, kept.id, odo))
        for action in (
            lambda: routines.choose(odo, 0),
            lambda: gear.use(odo, ref[odo].items[0].id, True),
            lambda: gear.give(odo, ref[odo].items[0].id, ada),
            lambda: market.sell(ada, ref[ada].items[0].id),
        ):
            ref.do(action())
            told = all_that_players_read(ref).lower()
            assert "+7" not in told
            assert "vorpal" not in told
            assert "−4" not in told  # the AC of that plate

    def test_works_all_the_same_and_can_be_identified(self):
        ref = Referee()
        odo = ref.add("Odo")
        ref.do(haul.add_item("chain +2"))
        ref.do(haul.hand_over(ref.campaign.adventure.items[0].id, odo))
        assert ref.entries[-1].text == "Odo takes: Chain mail."
        assert figures.armour_class(ref.game, ref[odo]) == 3
        ref.do(gear.identify(odo, ref[odo].items[0].id))
        assert "Chain mail +2 (worn)" in all_that_players_read(ref)

    def test_a_curse_that_the_dm_lays_on_a_sword_is_kept_from_them_too(self):
        ref = Referee()
        odo = ref.add("Odo", gear=[item("sword")])
        ref.do(gear.edit(odo, ref[odo].items[0].but(plus=-7)))
        ref.do(routines.choose(odo, 0))
        assert "-7" not in all_that_players_read(ref)

    @pytest.mark.parametrize("text", ["Vorpal shield -7", "Wand of vorpal (7 charges)"])
    def test_so_is_magic_that_is_typed_on_a_sheet(self, text):
        ref = Referee()
        ref.do(gear.add(ref.add("Odo"), text))
        ref.controller.answer()
        assert "vorpal" not in all_that_players_read(ref).lower()
        assert "vorpal" in ref.entries[-1].detail.lower()


def test_gems_worth_so_much_each_are_treasure():
    gems = gear.read(Referee().game, "3 garnets worth 50 gp each")
    assert (gems.kind, gems.quantity, gems.price) == ("valuable", 3, 5_000)


@pytest.mark.parametrize(
    ("text", "key"),
    [("2 tinder boxes", "tinder box"), ("2 hand axes", "hand axe"), ("2 torches", "torch")],
)
def test_a_plural_is_the_listed_thing(text, key):
    assert gear.read(Referee().game, text).key == key
