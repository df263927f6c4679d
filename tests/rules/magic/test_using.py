"""Magic items: found by name, rolled, worn and used."""

import pytest

from data.importers.roster.belongings import PriceList, label
from rules import clock
from rules.adventure import haul
from rules.characters import gear, market
from rules.combat import ranks, routines
from rules.combat.attack import attack
from rules.combat.swing import Swing, to_hit
from rules.creatures import harm, levels, saves, timers
from rules.engine import conditions, figures
from rules.explore import treasure
from rules.library import hoards, magic_items
from rules.magic import casting, swords, using
from rules.model.creature import Prepared
from rules.model.item import Item
from rules.views import players_view, veil
from tests.chance import loose
from tests.table import BOOK, MONSTERS_FIRST, dummy

HIT = 19


def owner(*things, calling="fighter", foe=None, level=1, **fields):
    ref = loose(disfavour=0)
    ref.who = ref.add("Bruno", calling, level, hp=20, max_hp=40, **fields)
    for text in things:
        ref.do(gear.add(ref.who, text))
        if (new := ref[ref.who].items[-1]).wearable:
            ref.do(gear.use(ref.who, new.id, True))
    if foe:
        (ref.foe,) = ref.monsters(foe, 50)
        ref.next_round()
    return ref


def use(ref, dice="", on=(), index=0):
    each = using.usable(ref.game, ref[ref.who])[index]
    ref.do(using.use(ref.who, each.name, each.item, on), dice)


@pytest.mark.parametrize(
    ("text", "key", "more"),
    [
        ("Potion of Healing x2", "potion_of_healing", {"quantity": 2}),
        ("2 potions of healing", "potion_of_healing", {"quantity": 2}),
        ("healing potion", "potion_of_healing", {}),
        ("Wand of Fire Balls (7 charges)", "wand_of_fire_balls", {"charges": 7}),
        ("wand of fireballs, 12 charges", "wand_of_fire_balls", {"charges": 12}),
        ("Sword +1 (+3 vs dragons)", "sword_plus_1_plus_3_vs_dragons", {"plus": 1}),
        ("sword +1, +3 against Dragons", "sword_plus_1_plus_3_vs_dragons", {}),
        ("longsword +2", "sword_plus_2", {"plus": 2, "key": "sword"}),
        ("+1 mace", "mace_plus_1", {"key": "mace"}),
        ("short sword +1, flaming", "sword_plus_1_flaming", {"damage": "1d6"}),
        ("plate mail +2", "armour_plus_2", {"armour_class": 3, "plus": 2}),
        ("Ring of Protection +2", "ring_of_protection", {"plus": 2}),
        ("12 arrows +1", "arrows_plus_1", {"quantity": 12}),
        ("Scroll of Fireball", "spell_scroll_1", {"spells": ("Fire Ball",)}),
        ("Scroll (Sleep, Web)", "spell_scroll_1", {"spells": ("Sleep", "Web")}),
        ("scroll of protection from undead", "scroll_of_protection_from_undead", {}),
    ],
)
def test_a_typed_or_imported_name_finds_the_item(text, key, more):
    for item in (gear.read(loose().game, text), PriceList(BOOK).item(text)):
        assert (item.magic, {field: getattr(item, field) for field in more}) == (key, more)


@pytest.mark.parametrize("key", BOOK.magic_items)
def test_every_item_comes_back_from_a_roster_as_it_went(key):
    item = loose().arrange(lambda play: hoards.finished(play, magic_items.made(BOOK, key)))
    back = PriceList(BOOK).item(label(item))
    assert (back.title, back.powers, back.charges, back.spells) == (
        item.title,
        item.powers,
        item.charges,
        item.spells,
    )


def test_magic_that_is_not_found_asks_what_it_is():
    ref = owner()
    ref.do(gear.add(ref.who, "Potion of extra healing"))
    ref.answer(picks="Potion of Healing")
    ref.do(gear.add(ref.who, "Wand of Wonder"))
    ref.answer(picks="my own")
    assert [(item.name, item.magic) for item in ref[ref.who].items] == [
        ("Potion of Healing", "potion_of_healing"),
        ("Wand of Wonder", ""),
    ]


def test_an_old_sheets_item_becomes_the_books_and_loses_nothing():
    ref = owner(gear=[Item("Wand of fear (4 charges)", quantity=2, price=900)])
    old = ref[ref.who].items[0]
    ref.do(gear.become(ref.who, old.id))
    assert [(i.magic, i.charges, i.price, i.known_as) for i in ref[ref.who].items] == [
        ("wand_of_fear", 4, 900, "")
    ] * 2


class TestRolling:
    def rolled(self, table, dice, expert=True):
        ref = loose()
        ref.dice.load(dice)
        found = ref.arrange(lambda play: hoards.roll(play, table, expert))
        ref.dice.assert_used_up()
        return found

    def test_charges_follow_the_table_that_was_rolled_on(self):
        (basic,) = self.rolled("rod_staff_wand", "d6=3 d10=7", expert=False)
        (expert,) = self.rolled("rod_staff_wand", "d100=81 d10=7,8")
        assert [(each.name, each.charges) for each in (basic, expert)] == [
            ("Wand of Paralysation", 7),
            ("Wand of Paralysation", 15),
        ]

    def test_a_suit_comes_with_its_shield(self):
        found = self.rolled("armour", "d100=26 d8=7")
        assert [(each.title, each.seen.title) for each in found] == [
            ("Plate mail +1", "Plate mail"),
            ("Shield +2", "Shield"),
        ]

    def test_a_scrolls_spells(self):
        (scroll,) = self.rolled("scroll", "d100=16,25,1 d8=1 d100=96 d6=6")
        assert scroll.spells == ("Cure Light Wounds", "Raise Dead")

    def test_a_sword_with_a_purpose_has_a_mind_and_can_master_its_holder(self):
        (sword,) = self.rolled("sword", "d100=5 d20=1,1 d100=1,1,11,16,1 d6=2 d100=1")
        assert (sword.mind.intelligence, sword.mind.ego, sword.mind.will) == (12, 12, 25)
        assert (sword.mind.alignment, sword.mind.purpose, len(sword.powers)) == (
            "Lawful",
            "clerics",
            5,
        )
        ref = owner(gear=[sword], alignment="good", STR=13, WIS=13)
        ref.do(swords.contest(ref.who, ref[ref.who].items[0].id), "d4=2")
        assert ref.entry("is mastered by").detail.startswith("24 against its 25")

    def test_a_party_of_fourth_level_rolls_on_the_expert_tables(self):
        ref = owner(level=4)
        ref.do(treasure.roll("I"), "d100=99,99,99,15,36,99")
        (ring,) = ref.campaign.adventure.items
        ref.do(haul.hand_over(ring.id, ref.who))
        assert ring.name == "Ring of X-Ray Vision"
        assert ref.entries[-1].text == f"Bruno takes: {ring.known_as}."


class TestWorn:
    def test_a_ring_of_protection_helps_saves_as_well_as_ac(self):
        ref = owner("ring of protection")
        needs = saves.needed(ref.game, ref[ref.who], "breath").on_the_die
        assert (figures.armour_class(ref.game, ref[ref.who]), needs) == (8, 14)

    def test_one_of_fire_resistance_can_be_worn_but_a_third_stops_them_all(self):
        for more, hp in (((), 20), (("ring of protection", "ring of water walking"), 15)):
            ref = owner("ring of fire resistance", *more)
            ref.do(harm.damage((ref.who,), "5", "other", types=("fire",)))
            assert ref[ref.who].hp == hp

    @pytest.mark.parametrize(("foe", "dealt"), [("red_dragon", 7), ("ogre", 5)])
    def test_a_sword_knows_a_dragon(self, foe, dealt):
        ref = owner("Sword +1 (+3 vs dragons)", foe=foe)
        ref.do(attack(ref.who, (ref.foe,)), f"d20={HIT} d8=4")
        assert (50 - ref[ref.foe].hp, ref.entry("hits").as_told.text[-6:]) == (dealt, "for 4.")

    def test_unknown_gauntlets_add_to_a_called_total(self):
        ref = owner("sword", "gauntlets of ogre power", foe=dummy())
        swing = Swing(ref[ref.who], ranks.blows(ref.game, ref[ref.who])[0], ref[ref.foe])
        assert to_hit(ref.game, swing).odds.in_total == 10 - 3
        assert levels.prime_bonus(ref.game, ref[ref.who]) == 0
        assert figures.score(veil.character(ref[ref.who]), "STR") == 10

    def test_giant_strength_does_not_add_to_ogre_power(self):
        ref = owner("sword", "gauntlets of ogre power", "potion of giant strength")
        use(ref)
        (foe,) = ref.monsters(dummy(), 50)
        ref.next_round()
        ref.do(attack(ref.who, (foe,)), f"d20={HIT} d8=4")
        assert ref[foe].hp == 50 - (4 + 3)

    def test_a_ring_regenerates_between_fights_too(self):
        ref = owner("ring of regeneration")
        ref.arrange(lambda play: timers.advance(play, 7))
        assert ref[ref.who].hp == 27

    def test_a_cursed_sword_sticks_once_it_has_seen_a_fight_until_the_curse_is_removed(self):
        ref = owner("sword -1, cursed", "dagger", foe=dummy())
        sword = ref[ref.who].items[0].id
        for action in (
            gear.drop(ref.who, sword),
            market.sell(ref.who, sword),
            routines.choose(ref.who, 1),
        ):
            ref.do(action)
            assert "is cursed" in ref.question.title
            ref.controller.cancel()
        assert "curse" not in str(players_view.of(ref.game))
        mage = ref.add("Lia", "elf", 7, prepared=(Prepared("Remove Curse"),))
        ref.do(casting.cast(mage, "Remove Curse", (ref.who,)))
        ref.do(gear.drop(ref.who, sword))
        assert len(ref[ref.who].items) == 1

    def test_a_ring_turns_a_spell_back_for_a_charge(self):
        ref = owner("ring of spell turning (1 charge)", foe=dummy())
        for hp in ((20, 46), (16, 46)):
            ref.next_round(MONSTERS_FIRST)
            ref.edit(ref.foe, prepared=(Prepared("Magic Missile"),))
            ref.do(casting.cast(ref.foe, "Magic Missile", (ref.who,)), "d6=3")
            assert (ref[ref.who].hp, ref[ref.foe].hp) == hp


class TestUsed:
    def test_a_potion_takes_the_turn_and_is_gone(self):
        ref = owner("Potion of Healing x2", foe=dummy())
        use(ref, "d6=4")
        assert (ref[ref.who].hp, ref[ref.who].items[0].quantity, ref.up) == (25, 1, ["Dummy"])
        assert "Healing" not in ref.entry("drinks").as_told.text

    def test_a_wand_spends_a_charge_and_is_no_use_to_a_fighter_or_when_empty(self):
        ref = owner("Wand of Fire Balls (1 charge)", calling="elf", foe=dummy())
        use(ref, "d6=2,2,2,2,2,2 d20=13", (ref.foe,))
        assert (ref[ref.foe].hp, ref[ref.who].items[0].charges) == (44, 0)
        use(ref, on=(ref.foe,))
        assert "is spent" in ref.question.title
        fighter = owner("Wand of Fear", foe=dummy())
        use(fighter, on=(fighter.foe,))
        assert "may not use" in fighter.question.title

    def test_only_the_spell_that_is_read_leaves_a_scroll_and_it_is_cast_at_the_least_level(self):
        ref = owner("Scroll (Fire Ball, Shield)", calling="elf", foe=dummy())
        use(ref, "d6=1,1,1,1,1 d20=1", (ref.foe,))
        assert (ref[ref.foe].hp, ref[ref.who].items[0].spells) == (45, ("Shield",))
        ref.next_round()
        use(ref)
        assert ref[ref.who].items == ()

    def test_two_lasting_potions_undo_each_other(self):
        ref = owner("Potion of Speed", "Potion of Growth")
        use(ref, "d6=2")
        assert ref[ref.who].conditions[0].ends == ref.game.clock + 8 * clock.TURN
        use(ref)
        (sick,) = ref[ref.who].conditions
        assert (conditions.helpless(ref[ref.who]), sick.ends) == (
            True,
            ref.game.clock + 3 * clock.TURN,
        )

    def test_heroism_lends_levels_and_hit_points_that_go_first(self):
        ref = owner("Potion of Heroism")
        use(ref, "d8=2,2,2")
        ref.do(harm.damage((ref.who,), "8"))
        assert (figures.thac0(ref.game, ref[ref.who]), ref[ref.who].hp) == (17, 18)

    def test_a_staff_heals_each_patient_once_a_day(self):
        ref = owner("Staff of Healing", calling="cleric")
        use(ref, "d6=1", (ref.who,))
        use(ref, "", (ref.who,))
        assert ref[ref.who].hp == 22
