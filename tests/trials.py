"""Trials in this process, and parties to try them on."""

from contextlib import suppress

from data import trials
from rules.characters import gear
from rules.controller import Controller
from rules.model.creature import Prepared
from rules.refusal import Refusal
from rules.trials import scene
from rules.trials.plan import Plan
from tests.chance import loose
from tests.table import BOOK, MemoryStore, Referee

TO_THE_END = Plan(flees="never", surprised="nobody")


def prepared(*names):
    return tuple(map(Prepared, names))


def against(ref, monster, count="1"):
    """`monster` is a record, or its key."""
    kind = ref.game.kind(monster) if isinstance(monster, str) else monster
    return scene.of_monster(ref.game, kind, count)


def outcomes(setting, plan=TO_THE_END, times=100, seed=1):
    job = trials.Job((setting,), plan, seed, tuple(range(times)))
    return [each for report in trials.reports(job, BOOK) for (each,) in report.outcomes.values()]


def unplayed(setting, plan=TO_THE_END, number=0, worded=False):
    return trials.trial(trials.Job((setting,), plan, 1, (), worded), setting, number, BOOK)


def journals(setting, plan=TO_THE_END, times=20):
    """Each trial's outcome, and its journal as text."""
    for number in range(times):
        trial = unplayed(setting, plan, number, worded=True)
        yield trial.run(), "\n".join(entry.text for entry in trial.session.entries)


def through_the_controller(setting, plan, number):
    """The trial as it was played with no journal, and the campaign that the same clicks make."""
    played, fresh = unplayed(setting, plan, number), unplayed(setting, plan, number)
    script, perform = [], played.perform

    def recorded(action):
        try:
            perform(action)
        finally:
            script.append((action, played.answers))

    played.perform = recorded
    played.run()
    controller = Controller(fresh.campaign, BOOK, fresh._die, MemoryStore(), lambda: "")
    for action, answers in script:
        said = iter(answers)
        with suppress(Refusal):
            controller.perform(action)
            while controller.question:
                answer = next(said)
                assert answer.name == controller.question.name
                controller.answer(None, answer.button, answer.picks)
    return played, controller.campaign


def six_fighters(**house_rules):
    ref = Referee(**house_rules)
    for name in ("Ada", "Bo", "Cy", "Di", "Ed", "Flo"):
        ref.add(name, hp=6, gear=["sword", "chain", "shield"])
    return ref


def any_party(chance):
    """Of any level, with spells and magic items at random, under rules that are too."""
    flags = ("splinter_shields", "slow_weapons", "helmets", "save_at_zero")
    ref = loose(
        chance.randrange(999),
        initiative=chance.choice(["side", "individual"]),
        **{name: chance.random() < 0.3 for name in flags},
    )
    level = chance.choice([1, 3, 6, 9])

    def spells(magic):
        return prepared(*chance.sample([s.name for s in BOOK.spells if s.magic == magic], level))

    ids = [
        ref.add("Fay", "fighter", level, 5 * level, gear=["sword", "plate", "silver dagger"]),
        ref.add("Dag", "dwarf", level, 5 * level, gear=["battle axe", "chain", "holy water"]),
        ref.add(
            "Col", "cleric", level, 4 * level, gear=["mace", "shield"], prepared=spells("divine")
        ),
        ref.add("Mim", "magic-user", level, 3 * level, gear=["dagger"], prepared=spells("arcane")),
        ref.add("Tam", "thief", level, 3 * level, gear=["short bow", "arrows", "sword"]),
    ]
    ref.retainer("Wat", ids[0], gear=["spear"])
    ranked = chance.random() < 0.5
    for number, id in enumerate(ids):
        for magic in chance.sample(list(BOOK.magic_items.values()), 2):
            with suppress(Refusal):
                ref.do(gear.add(id, magic.title))
                while ref.asking:
                    ref.answer()
        known = tuple(each.but(known_as="") for each in ref[id].items)
        ref.edit(id, items=known, rank=1 + number // 2 if ranked else 0)
    return ref
