"""One fighter against a monster of the book, for the tests of its powers."""

from rules.combat import ranks
from rules.combat.attack import attack
from rules.combat.swing import Swing, to_hit
from rules.creatures import timers
from rules.magic import using
from tests.table import MONSTERS_FIRST, Referee

HIT, MISS = 19, 1  # on a d20, for anyone


class Bout(Referee):
    """Bruno, a first-level fighter with 100 hp, against some of one kind."""

    def __init__(self, key, *hp, first=MONSTERS_FIRST, gear=("sword",), before="", **bruno):
        super().__init__(disfavour=0)
        self.bruno = self.add("Bruno", hp=100, gear=gear, **bruno)
        self.foes = self.monsters(key, *hp or (30,))
        self.foe = self.foes[0]
        if first:
            self.next_round(f"{before} {first}")

    @property
    def lost(self):
        return 100 - self[self.bruno].hp

    @property
    def ails(self):
        return [held.name for held in self[self.bruno].conditions]

    def bites(self, dice=""):
        self.do(attack(self.foe, (self.bruno,)), dice)

    def strikes(self, dice=""):
        self.do(attack(self.bruno, (self.foe,)), dice)

    def needs(self, who, whom, blow=0):
        swing = Swing(self[who], ranks.blows(self.game, self[who])[blow], self[whom])
        return to_hit(self.game, swing).odds.on_the_die

    def wait(self, rounds):
        self.arrange(lambda play: timers.advance(play, rounds))

    def use(self, name, dice="", on=()):
        self.do(using.use(self.foe, name, None, on), dice)
