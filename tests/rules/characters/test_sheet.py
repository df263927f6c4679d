"""The sheet and the roster: quick entry, gear, gifts and deletion."""

import pytest

from rules.characters import entry, gear, sheet
from rules.characters.entry import Paper
from rules.creatures import inventory, lights
from rules.engine import figures
from rules.model.creature import Wound
from rules.model.money import Purse
from rules.refusal import Refusal
from tests.chance import loose
from tests.table import Referee, item


def in_use(character):
    return {each.key for each in character.items if each.in_use}


class TestQuickEntry:
    def test_a_paper_sheet_keeps_its_figures(self):
        ref = Referee()
        kit = ("short bow", "chain", "sword")
        ref.do(entry.enter(Paper("Bruno", level=3, hp=17, gear=kit, alignment="good")))
        bruno = ref["Bruno"]
        assert (bruno.hp, figures.max_hp(ref.game, bruno), bruno.xp) == (17, 17, 4_000)
        assert (in_use(bruno), bruno.carried("arrows").quantity) == ({"short bow", "chain"}, 20)
        assert bruno.soul.standing.score == 5

    def test_hit_points_left_blank_are_rolled_with_both_rerolls(self):
        ref = Referee()
        ref.do(entry.enter(Paper("Bruno", level=3)), "d8=2,5,2,1,4")
        assert ref["Bruno"].hp == 11

    def test_a_third_retainer_waits_even_if_the_employer_is_away(self):
        ref = Referee()
        bruno = ref.add("Bruno", present=False)
        for name in "ABC":
            ref.do(entry.enter(Paper(name, "normal man", 0, hp=3, employer=bruno)))
        assert [ref[name].service.waits for name in "ABC"] == [False, False, True]

    def test_only_a_cleric_among_retainers_has_a_score(self):
        ref = loose()
        bruno = ref.add("Bruno")
        ref.do(entry.enter(Paper("Ada", "cleric", hp=4, employer=bruno, alignment="evil")))
        ref.do(entry.enter(Paper("Hob", hp=4, employer=bruno)))
        assert (ref["Ada"].soul.faith, ref["Hob"].soul) == ("evil", None)

    @pytest.mark.parametrize(
        "paper",
        [Paper(" "), Paper("A", "halfling", 9), Paper("A", hp=0), Paper("A", scores=(19,) * 6)],
    )
    def test_what_cannot_be_is_refused(self, paper):
        with pytest.raises(Refusal):
            Referee().do(entry.enter(paper))


@pytest.mark.parametrize(
    ("text", "key", "quantity", "plus"),
    [
        ("3 torches", "torch", 3, 0),
        ("Torches", "torch", 6, 0),
        ("torch", "torch", 1, 0),
        ("arrow", "arrows", 1, 0),
        ("arrows x12", "arrows", 12, 0),
        ("2 flasks of oil", "oil", 2, 0),
        ("rations", "standard rations", 7, 0),
        ("Sword +1", "sword", 1, 1),
        ("plate mail -1", "plate", 1, -1),
        ("stuffed owl", "", 1, 0),
    ],
)
def test_typed_gear_is_found_on_the_price_list(text, key, quantity, plus):
    read = gear.read(Referee().game, text)
    assert (read.key, read.quantity, read.plus) == (key, quantity, plus)


@pytest.mark.parametrize(
    ("calling", "key", "barred"),
    [
        ("cleric", "sword", True),
        ("cleric", "war hammer", False),
        ("dwarf", "long bow", True),
        ("halfling", "two-handed sword", True),
        ("magic-user", "staff", True),
        ("magic-user", "shield", True),
        ("magic-user", "silver dagger", False),
        ("thief", "chain", True),
        ("thief-dabbler", "shield", True),
        ("thief-dabbler", "two-handed sword", False),
    ],
)
def test_class_limits_are_refusals_that_the_dm_can_overrule(calling, key, barred):
    ref = Referee()
    hero = ref.add("Hero", calling, gear=[key])
    assert bool(in_use(ref[hero])) is not barred
    if barred:
        ref.do(gear.use(hero, ref[hero].items[0].id, True))
        ref.answer("Allow anyway")
        assert in_use(ref[hero]) == {key}


def test_lost_arms_rule_out_gear():
    ref = Referee()
    one, both = (
        ref[ref.add(str(n), wounds=(Wound(90 + n, "Maimed", 0, limbs=("arm",) * n),))]
        for n in (1, 2)
    )
    barred = [
        bool(inventory.objection(ref.game, one, item(k))) for k in ("sword", "shield", "long bow")
    ]
    assert barred == [False, True, True]
    assert inventory.objection(ref.game, both, item("sword"))


@pytest.mark.parametrize(
    ("armour", "feet"), [([], 120), (["leather"], 90), (["chain"], 60), (["plate"], 60)]
)
def test_armour_alone_slows(armour, feet):
    ref = Referee()
    bruno = ref.add("Bruno", gear=[*armour, item("rope", quantity=500)], purse="90000")
    assert figures.movement(ref.game, ref[bruno]) == feet


def test_taking_something_up_puts_away_what_it_replaces():
    ref = Referee()
    bruno = ref.add("Bruno", gear=["sword", "leather", "dagger", "plate", "long bow"])
    for key, expected in [
        ("plate", {"sword", "plate"}),
        ("dagger", {"sword", "dagger", "plate"}),
        ("long bow", {"long bow", "plate"}),
    ]:
        ref.do(gear.use(bruno, ref[bruno].carried(key).id, True))
        assert in_use(ref[bruno]) == expected


def test_a_gift_of_gear_is_one_step():
    ref = Referee()
    bruno, ada = ref.add("Bruno", gear=["torch"]), ref.add("Ada", gear=["torch"])
    ref.do(gear.give(bruno, ref[bruno].items[0].id, ada, 2))
    assert [[i.quantity for i in ref[id].items] for id in (bruno, ada)] == [[4], [8]]
    with pytest.raises(Refusal):
        ref.do(gear.give(bruno, ref[bruno].items[0].id, ada, 5))


@pytest.mark.parametrize(
    ("amount", "kept", "given"),
    [("15 sp", "2 pp 5 sp", "15 sp"), ("1 pp", "1 pp 20 sp", "1 pp"), ("7", "1 pp", "7 gp")],
)
def test_a_gift_of_coin_is_the_coins_named_where_there_are_any(amount, kept, given):
    ref = Referee()
    bruno, ada = ref.add("Bruno", purse="2 pp 20 sp"), ref.add("Ada")
    ref.do(sheet.give_coin(bruno, ada, amount))
    assert (ref[bruno].purse, ref[ada].purse) == (Purse.parse(kept), Purse.parse(given))
    assert ref[bruno].account[-1].amount == -ref[ada].account[-1].amount
    with pytest.raises(Refusal):
        ref.do(sheet.give_coin(bruno, ada, "100"))


def test_retainers_come_and_go_with_their_employer():
    ref = Referee()
    ref.retainer("Hob", bruno := ref.add("Bruno"))
    ref.do(sheet.set_present(bruno, False))
    assert (ref.game.party, len(ref.game.roster)) == ([], 2)


def test_deleting_someone_leaves_nothing_that_points_to_them():
    ref = Referee()
    bruno = ref.add("Bruno")
    hob = ref.retainer("Hob", bruno, gear=["torch"])
    ref.do(lights.light(hob, "torch"))
    ref.monsters("goblin", 3)
    with pytest.raises(Refusal, match="Hob"):
        ref.do(sheet.erase(bruno))
    ref.do(sheet.erase(hob))
    assert (ref.game.place(hob), ref.campaign.delve.lights) == (None, ())
