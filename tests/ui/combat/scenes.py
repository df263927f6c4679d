"""A small fight to test the window with."""

from rules.model.creature import Prepared
from tests.table import PARTY_FIRST, Referee, dummy

TABLE = "Combatants"


def skirmish(dm, rolls=PARTY_FIRST, rats=(5, 5, 5), name="Bruno", dice="app", **house_rules):
    """Two unarmoured fighters against rats of AC 9 and 1 HD, so everyone hits on 10.

    Without initiative `rolls`, the first round has not begun.
    """
    ref = Referee(**house_rules)
    ref.add(name, hp=8, gear=["sword", "dagger"], DEX=12)
    ref.add("Mirela", hp=8, gear=["mace"])
    ref.monsters(dummy("Rat"), *rats)
    if rolls:
        ref.next_round(rolls)
    ref.change(dice_mode=dice)
    dm.take_over(ref)
    return dm


def up(dm):
    return dm.find("Who acts").currentText()


def target(dm):
    return dm.find("Target").currentText()


def horde(dm, system="side", rolls=PARTY_FIRST):
    """Eight who call their totals, against thirty orcs and two trolls."""
    ref = Referee(initiative=system)
    ref.add("Aldith", level=5, hp=30, STR=16, gear=["sword", "plate"])
    ref.add("Fenn", "thief", hp=30, gear=["short bow", "arrows"])
    ref.add("Quillon", "magic-user", 5, hp=30, prepared=(Prepared("Fire Ball"),))
    for name in ("Wat", "Maud", "Borrik", "Ysolde", "Pip"):
        ref.add(name, hp=30, gear=["mace"])
    ref.monsters("orc", *[4] * 30)
    ref.monsters("troll", 30, 30)
    ref.next_round(rolls)
    ref.change(dice_mode="totals")
    dm.take_over(ref)
    return dm


def in_full_view(widget):
    return widget.visibleRegion().boundingRect() == widget.rect()
