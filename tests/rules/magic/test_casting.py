"""Slots, casting, and spells that are declared before initiative."""

import pytest

from rules.combat.initiative import next_turn
from rules.creatures import harm, slots, status
from rules.explore.turns import next_turns
from rules.magic import casting, working
from rules.magic.casting import cast, declare
from rules.model.creature import Fate, Prepared
from tests.chance import loose
from tests.table import BOOK, MONSTERS_FIRST, PARTY_FIRST, Referee


def mage(*spells, level=2, **house_rules):
    ref = Referee(**house_rules)
    prepared = tuple(map(Prepared, spells))
    return ref, ref.add("Mage", "magic-user", level, prepared=prepared, spell_book=spells)


def spent(ref, who):
    return [slot.spent for slot in ref[who].prepared]


def test_each_casting_spends_one_slot_and_then_needs_the_dms_word():
    ref, who = mage("Shield", "Shield")
    ref.do(cast(who, "Shield"))
    assert (spent(ref, who), ref[who].has("shielded")) == ([True, False], True)
    ref.do(cast(who, "Shield"))
    ref.do(cast(who, "Shield"))
    assert "prepared" in ref.question.title


def test_only_what_is_in_the_book_and_has_a_slot_is_prepared_unasked():
    ref, who = mage("Sleep")
    ref.do(slots.prepare(who, "Shield"))
    ref.answer("Don't")
    ref.do(slots.write_in_book(who, "Shield"))
    ref.do(slots.prepare(who, "Shield"))
    ref.do(slots.prepare(who, "Shield"))
    ref.answer("Don't")
    assert slots.castable(ref.game, ref[who]) == ["Sleep", "Shield"]


def test_changing_a_spent_slot_does_not_refresh_it():
    ref, who = mage("Shield", "Sleep")
    ref.do(cast(who, "Shield"))
    ref.do(slots.prepare(who, "Sleep", in_place_of=0))
    assert spent(ref, who) == [True, False]


def test_a_cleric_reverses_on_casting_and_a_magic_user_on_preparing():
    ref, who = mage("Light", disfavour=0)
    ref.do(slots.prepare(who, "Darkness", in_place_of=0))
    assert slots.castable(ref.game, ref[who]) == ["Darkness"]
    ada = ref.add("Ada", "cleric", 2, prepared=(Prepared("Light"),))
    ref.do(cast(ada, "Darkness"))
    assert (spent(ref, ada), ref[ada].has("Darkness")) == ([True], True)


def test_any_other_spell_is_a_named_timer():
    ref, who = mage("Levitate", level=3, wander_every=0, rest_after=0)
    ref.do(cast(who, "Levitate"))
    assert ref[who].has("Levitate")
    ref.do(next_turns(99))
    assert (ref.campaign.delve.turns, ref[who].conditions) == (9, ())


def test_casting_ends_invisibility():
    ref, who = mage("Invisibility", "Read Magic", level=3)
    ref.do(cast(who, "Invisibility"))
    assert ref[who].has("invisible")
    ref.do(cast(who, "Read Magic"))
    assert not ref[who].has("invisible")


def test_casting_is_the_rounds_action():
    ref, who = mage("Shield", "Shield")
    ref.monsters("goblin", 3)
    ref.next_round()
    ref.do(cast(who, "Shield"))
    ref.do(cast(who, "Shield"))
    assert "already acted" in ref.question.title


def test_a_helpless_caster_cannot_cast_before_initiative_either():
    ref, who = mage("Shield")
    ref.monsters("goblin", 3)
    ref.do(status.add_condition((who,), "asleep"))
    ref.do(cast(who, "Shield"))
    assert "cannot act" in ref.question.title


@pytest.mark.parametrize(("magic", "calling"), [("arcane", "magic-user"), ("divine", "cleric")])
def test_every_spell_can_be_cast_at_its_likely_targets(magic, calling):
    for spell in (spell for spell in BOOK.spells if spell.magic == magic):
        for name in filter(None, (spell.name, spell.reverse)):
            ref = loose()
            slot = Prepared(spell.name, reversed=name != spell.name and magic == "arcane")
            who = ref.add("Caster", calling, 14, prepared=(slot,))
            ref.monsters("orc", 5, 5)
            ref.add("Odo", hp=0, fate=Fate("dead", ref.game.clock))
            likely = working.likely_targets(ref.game, ref[who], spell.form(name).works)
            ref.do(cast(who, name, tuple(each.id for each in likely)))
            ref.controller.answer()
            assert (spent(ref, who), ref.asking) == ([True], False), name
            assert not casting.summary(ref.game, ref[who], name).startswith(" ("), name


class TestDeclaring:
    def declared(self, dice, **house_rules):
        ref, who = mage("Shield", "Sleep", **house_rules)
        ref.monsters("goblin", 3)
        ref.do(declare(who, "Shield"))
        ref.next_round(dice)
        return ref, who

    @pytest.mark.parametrize(
        ("system", "dice", "lost"),
        [
            ("side", MONSTERS_FIRST, True),
            ("side", PARTY_FIRST, False),
            ("individual", "d6=4 d10=3", True),
            ("individual", "d6=4 d10=4", False),
        ],
    )
    def test_it_is_lost_to_a_hit_on_an_earlier_count(self, system, dice, lost):
        ref, who = self.declared(dice, initiative=system)
        ref.do(harm.damage((who,), "1"))
        assert spent(ref, who) == [lost, False]
        if not lost:
            ref.do(cast(who, "Shield"))
        assert ref[who].has("shielded") is not lost

    @pytest.mark.parametrize(("face", "lost"), [(14, True), (15, False)])
    def test_or_to_a_failed_save(self, face, lost):
        ref, who = self.declared(MONSTERS_FIRST)
        ref.do(harm.save((who,), "spells"), f"d20={face}")
        assert spent(ref, who) == [lost, False]

    def test_another_spell_needs_the_dms_word(self):
        ref, who = self.declared(PARTY_FIRST)
        ref.do(cast(who, "Sleep", (ref["Goblin"].id,)))
        assert "declared Shield" in ref.question.title

    def test_it_binds_for_one_round_only(self):
        ref, who = self.declared(PARTY_FIRST)
        ref.do(next_turn())
        ref.next_round(MONSTERS_FIRST)
        ref.do(harm.damage((who,), "1"))
        assert spent(ref, who) == [False, False]
