"""The one route for every change."""

import random

import msgspec
import pytest

from rules.combat import initiative, morale, muster, order, routines, sighting
from rules.combat.attack import attack, group_attack, likely_target
from rules.combat.ending import end_fight
from rules.combat.initiative import next_turn
from rules.combat.odds import Aim
from rules.controller import OpenAction
from rules.creatures import edits, harm, status
from rules.model.campaign import Campaign
from rules.question import Answer
from rules.refusal import Refusal
from tests.table import BOOK, MONSTERS_FIRST, TODAY, Referee


def melee(mode="app"):
    ref = Referee()
    bruno = ref.add("Bruno", hp=3, gear=["sword"])
    (orc,) = ref.monsters("orc", 8)
    ref.next_round()
    ref.change(dice_mode=mode)
    return ref, bruno, orc


def reopened(ref, **options):
    """What was last saved, by way of JSON."""
    saved = msgspec.json.encode(ref.store.saves[-1])
    campaign, open_action = msgspec.json.decode(saved, type=tuple[Campaign, OpenAction | None])
    return Referee(campaign, **options), open_action


class TestUndo:
    def test_an_action_is_one_named_step_and_one_save(self):
        ref, bruno, orc = melee()
        before, saves = ref.campaign, len(ref.store.saves)
        ref.do(attack(bruno, (orc,)), "d20=15 d8=8")
        after = ref.campaign
        assert (ref.controller.undo_name, len(ref.store.saves)) == ("Bruno's attack", saves + 1)
        ref.controller.undo()
        assert ref.campaign is before is ref.store.saves[-1][0]
        assert ref.controller.redo_name == "Bruno's attack"
        ref.controller.redo()
        assert ref.campaign is after

    def test_initiative_comes_back_as_it_was(self):
        ref, _, _ = melee()
        ref.next_round(MONSTERS_FIRST)
        for _ in range(3):
            ref.controller.undo()
        assert (ref.game.fight.round, ref.up) == (1, ["Bruno"])

    def test_a_new_action_ends_redo_but_an_idle_one_is_no_step(self):
        ref, _, _ = melee()
        ref.do(next_turn())
        ref.controller.undo()
        ref.do(edits.set_dice_mode("app"))
        assert ref.controller.redo_name
        ref.do(edits.jot("a note"))
        assert ref.controller.redo_name is None

    def test_with_nothing_to_undo_nothing_happens(self):
        ref = Referee()
        ref.controller.undo()
        ref.controller.redo()
        assert not ref.store.saves

    def test_it_takes_back_an_open_question_first(self):
        ref, bruno, orc = melee("real")
        before = ref.campaign
        ref.do(attack(bruno, (orc,)))
        ref.answer(typed="15")
        assert (ref.question.name, ref.controller.undo_name) == ("damage", "the last answer")
        ref.controller.undo()
        assert (ref.question.name, ref.controller.undo_name) == ("to hit", "the open question")
        ref.controller.undo()
        assert ref.store.saves[-1] == (before, None)
        assert (ref.campaign, ref.asking) == (before, False)

    def test_the_answer_that_finished_an_action_is_asked_again_with_the_same_dice(self):
        ref, bruno, orc = melee("totals")
        ref.do(initiative.end_count())
        ref.do(attack(orc, (bruno,)), "d20=15 d6=5")
        asked = ref.question
        ref.answer(typed="made")
        finished = ref.campaign
        ref.controller.ask_again()
        assert (ref.question, ref["Bruno"].hp) == (asked, -2)
        ref.controller.cancel()
        with pytest.raises(Refusal, match="no answer"):
            ref.controller.ask_again()
        ref.controller.redo()
        assert (ref.campaign, ref.controller.was_answered) == (finished, True)

    def test_a_wrong_answer_is_taken_back_without_the_dice_that_came_before_it(self):
        ref = Referee()
        bruno = ref.add("Bruno", hp=20)
        (ghoul,) = ref.monsters("ghoul", 8)
        ref.next_round(MONSTERS_FIRST)
        ref.change(dice_mode="totals")
        ref.do(attack(ghoul, (bruno,)), "d20=15,15,1 d3=2")
        assert "From Ghoul's claw." in ref.question.hint
        ref.answer(typed="made", dice="d3=3")
        ref.controller.undo()
        assert ref["Bruno"].hp == 18
        ref.answer(typed="made", dice="d3=1")
        ref.answer(typed="failed", dice="d4=2,2 d3=1")  # how long it lasts is the ghoul's roll
        assert (ref.asking, ref["Bruno"].hp, ref["Bruno"].has("paralysed")) == (False, 16, True)


class TestRealDice:
    def test_players_roll_their_own_and_the_app_the_monsters(self):
        ref, bruno, orc = melee("players")
        ref.do(attack(bruno, (orc,)))
        assert "Needs 13 (40%)" in ref.question.hint
        ref.answer(typed="13")
        ref.answer(typed="5")
        assert ref[orc].hp == 3
        assert [roll.faces for roll in ref.entries[-1].rolls] == [(13,), (5,)]
        ref.do(attack(orc, (bruno,)), "d20=15 d6=1")
        assert ref[bruno].hp == 2

    @pytest.mark.parametrize("typed", ["0", "21", "-4", "1.5", "12 99", "high", "1d20"])
    def test_an_impossible_face_leaves_the_question_open(self, typed):
        ref, bruno, orc = melee("real")
        ref.do(attack(bruno, (orc,)))
        question = ref.question
        with pytest.raises(Refusal):
            ref.answer(typed=typed)
        assert ref.question == question
        ref.answer(typed="2")
        assert ref.entry("Bruno misses")

    def test_the_app_can_roll_one_die_or_all_the_rest(self):
        ref, bruno, orc = melee("real")
        ref.do(attack(bruno, (orc,)))
        ref.answer(dice="d20=20")
        ref.dice.load("d20=2 d8=3")
        ref.controller.answer(app_rolls_on=True)
        assert (ref.asking, ref[orc].hp) == (False, 3)

    def test_other_changes_wait_and_the_screen_shows_the_action_so_far(self):
        ref, bruno, _ = melee("players")
        ref.do(harm.damage((bruno,), "7"))
        assert ref[bruno].hp == -4
        assert ref.store.saves[-1][0].characters[0].hp == 3
        with pytest.raises(Refusal, match="open question"):
            ref.do(next_turn())
        ref.controller.cancel()
        assert ref[bruno].hp == 3


class TestReopening:
    def interrupted(self):
        ref, bruno, orc = melee("players")
        ref.do(next_turn())
        ref.do(attack(orc, (bruno,), Aim(modifier=2)), "d20=8 d6=6")
        return ref

    def test_an_open_action_goes_on_with_the_rolls_already_made(self):
        first = self.interrupted()
        second, open_action = reopened(first)
        assert second.controller.resume(open_action)
        assert (second.question, second["Bruno"].hp) == (first.question, -3)
        for ref in first, second:
            ref.answer(typed="12")
        assert second.campaign == first.campaign
        assert second.controller.undo_name == "Orc's attack"
        assert second.game.session.date == TODAY

    @pytest.mark.parametrize(
        "damage",
        [
            {"name": "gone away"},
            {"name": "rules.harm.damage"},
            {"arguments": {"whom": 1}},
            {"arguments": {"who": "Bruno"}},
            {"arguments": {"who": 999}},
            {"arguments": {}},
            {"answers": (Answer("Another question"),)},
        ],
    )
    def test_one_that_no_longer_fits_loses_only_itself(self, damage):
        ref, open_action = reopened(self.interrupted())
        before = ref.campaign
        assert not ref.controller.resume(open_action.but(**damage))
        assert (ref.campaign, ref.asking) == (before, False)

    def test_an_answer_is_known_by_its_question_s_name_and_dice(self):
        ref, open_action = reopened(self.interrupted())
        first, *rest = open_action.answers
        assert (first.name, first.dice) == ("to hit", ("1d20",))
        for other in first.but(name="save"), first.but(dice=("1d100",)), first.but(picks=(0,)):
            assert not ref.controller.resume(open_action.but(answers=(other, *rest)))

    def test_one_that_would_now_finish_unasked_is_not_done(self):
        ref, open_action = reopened(self.interrupted())
        before, made = ref.campaign, Answer("death save", ("1d20",), ((20,),))
        assert not ref.controller.resume(open_action.but(answers=(*open_action.answers, made)))
        assert (ref.campaign, ref.controller.undo_name) == (before, None)

    def test_hidden_monsters_stay_hidden(self):
        ref, _, orc = melee()
        ref.do(sighting.hide((orc,), True))
        assert reopened(ref)[0][orc].hidden


class TestSaving:
    def test_the_screen_is_told_first_and_its_fault_takes_the_action_back(self):
        ref, seen = Referee(), []

        def repaint():
            seen.append(len(ref.store.saves))
            raise RuntimeError

        ref.controller.on_change = repaint
        with pytest.raises(RuntimeError):
            ref.do(edits.jot("a note"))
        assert (seen[0], ref.entries, ref.controller.undo_name) == (0, [], None)
        assert ref.store.saves == [(ref.campaign, None)]

    def test_a_failed_save_is_reported_and_made_good_by_the_next(self):
        ref = Referee()
        ref.store.fault = OSError("The disk is full")
        ref.do(edits.jot("first"))
        assert ref.controller.save_error is ref.store.fault
        ref.store.fault = None
        ref.do(edits.jot("second"))
        assert ref.controller.save_error is None
        assert len(ref.store.saves[-1][0].sessions[-1].entries) == 2


def some_action(ref, luck):
    game = ref.game
    if not (game.fight and game.fight.places) or luck.random() < 0.04:
        return muster.add_arrivals((muster.Arrival(luck.choice([*BOOK.monsters.values()]), "1d3"),))
    anyone = luck.choice(game.fight.places).id
    if luck.random() < 0.25:
        return luck.choice(
            [
                harm.heal((anyone,), "2d6"),
                harm.damage((anyone,), "2d6", half_on=luck.choice([None, "breath"])),
                status.add_condition((anyone,), luck.choice(["stunned", "asleep"]), "2"),
                status.bring_back(anyone),
                routines.choose(anyone, luck.randrange(3)),
                muster.mark(anyone, True),
                muster.change_side(anyone, "party"),
                muster.remove((anyone,)),
                morale.check(),
                end_fight(),
            ]
        )
    if not (acting := order.acting(game)) or luck.random() < 0.1:
        return next_turn()
    who = acting[0].id
    target = likely_target(game, who)
    return luck.choice([attack(who, (target.id,) if target else ()), group_attack(who)])


@pytest.mark.parametrize("seed", range(6))
def test_fights_played_at_random_can_be_reopened_anywhere_and_undone(seed):
    luck = random.Random(seed)

    def die(sides):
        return luck.randint(1, sides)

    ref = Referee(
        dice_mode=("app", "players", "real")[seed % 3],
        die=die,
        initiative=("side", "individual")[seed % 2],
        splinter_shields=True,
        helmets=True,
    )
    bruno = ref.add("Bruno", level=5, hp=30, gear=["sword", "dagger", "shield", "helmet"], rank=1)
    ref.add("Mira", "elf", 3, hp=15, gear=["long bow", "arrows", "oil"], rank=2)
    ref.retainer("Wat", bruno, gear=["spear"], rank=2)
    start = ref.campaign
    for _ in range(80):
        try:
            ref.do(some_action(ref, luck))
            while ref.asking:
                question = ref.question
                if luck.random() < 0.1:
                    other, open_action = reopened(ref)
                    assert other.controller.resume(open_action)
                    assert (other.question, other.campaign) == (question, ref.campaign)
                ref.controller.answer(button=luck.randrange(len(question.buttons) or 1))
        except Refusal:
            assert not ref.asking
    assert reopened(ref)[0].campaign == ref.campaign
    while ref.controller.undo_name:
        ref.controller.undo()
    assert ref.campaign is start


def test_text_that_could_never_be_saved_is_refused():
    ref = Referee()
    with pytest.raises(Refusal, match="broken character"):
        ref.do(edits.jot("half of a pair: \ud83d"))
    assert ref.entries == []
