"""One trial: a Play that answers its own questions, and what comes of it."""

from collections.abc import Callable, Sequence

from rules import dice
from rules.combat.settle import settle
from rules.dice import Roll
from rules.engine import Action, Play, conditions
from rules.engine.play import Die, throw_faces
from rules.model.character import Character
from rules.model.fight import Foe
from rules.model.record import Record
from rules.question import Answer, Cancelled, Question, Throw
from rules.refusal import Refusal
from rules.rulebook import Rulebook
from rules.trials import answers, powers
from rules.trials.conduct import Conduct, End
from rules.trials.plan import LONGEST, Plan
from rules.trials.scene import Scene

_ACTIONS_EACH = 10  # in a round: far more than anyone takes, unless some rule goes in a circle


class Outcome(Record, frozen=True):
    end: End
    rounds: int
    # The ids of those characters.
    fell: tuple[int, ...] = ()
    wounded: tuple[int, ...] = ()
    dead: tuple[int, ...] = ()
    routed: bool = False  # it was won, and monsters ran


class Trial(Play):
    """It keeps no Undo and saves nothing. With `worded` it writes the journal, as play does."""

    def __init__(
        self, scene: Scene, plan: Plan, book: Rulebook, die: Die, lots: Callable[[], float],
        worded: bool = False,
    ) -> None:  # fmt: skip
        # The rules share monsters out in the order of the places, so that is drawn by lot.
        places = sorted(scene.fight.places, key=lambda place: lots())
        start = scene.campaign.but(fights=(scene.fight.but(places=tuple(places)),))
        super().__init__(start, book, die)
        self.scene, self.plan, self.worded = scene, plan, worded
        self.left_out: dict[str, list[str]] = {}  # by whose
        self._over = False

    def ask(self, question: Question) -> Answer:
        button = int(answers.button(self, self.plan, question, self._over))
        picks = answers.picks(self, self.plan, question)
        faces = tuple(throw_faces(throw.dice, self._die) for throw in question.throws)
        self.answers.append(answer := Answer(question.name, question.dice, faces, picks, button))
        return answer

    def hear(
        self, name: str, title: str, throws: Sequence[Throw], hint: str = ""
    ) -> list[Roll | str]:
        return [dice.fallen(each.dice, throw_faces(each.dice, self._die)) for each in throws]

    def perform(self, action: Action) -> None:
        self._begin()
        action.run(self)
        settle(self)
        if self.worded:
            self.result()

    def run(self) -> Outcome:
        """Raises Refusal if the monsters cannot be brought on."""
        for action in self.scene.opening(self.plan):
            self.perform(action)
        self._note_what_is_left_out()
        party, conduct = self.scene.party, Conduct(self, self.plan)
        upright, fell, seen = {c.id for c in party if c.standing and not c.statue}, set[int](), None
        most = LONGEST * _ACTIONS_EACH * len(self.places)
        for _, action in zip(range(most), conduct.actions(), strict=False):
            before, self._over = self.campaign, conduct.end is not None
            try:
                self.perform(action)
            except (Refusal, Cancelled):
                self.stand_at(before)  # it is taken back, as at the table
            if seen is not self.campaign.characters:
                seen = self.campaign.characters
                fell.update([c.id for c in seen if c.hp <= 0 and c.id in upright])
        pairs = [(was, self.character(was.id)) for was in party]
        dead = [was.id for was, now in pairs if _lost(was, now)]
        wounded = [was.id for was, now in pairs if was.id not in dead and self._marred(was, now)]
        fallen = tuple(c.id for c in party if c.id in fell or c.id in dead)
        rounds = conduct.turns.rounds + bool(self.scene.fight.round)
        end = conduct.end or "cut off"
        return Outcome(end, rounds, fallen, tuple(wounded), tuple(dead), conduct.routed)

    def _note_what_is_left_out(self) -> None:
        for place in self.the_fight.places:
            who = self.creature(place.id)
            if not who.fate and (names := powers.left_out(self, who)):
                whose = self.monster(who).everyday_name if isinstance(who, Foe) else who.name
                self.left_out.setdefault(whose, []).extend(names)

    def _marred(self, was: Character, now: Character) -> bool:
        if (now.wounds, now.conditions, now.level) == (was.wounds, was.conditions, was.level):
            return False
        scar = self.table_for("wounds").row(2).name
        new = now.wounds[len(was.wounds) :]
        ills = (held for held in now.conditions if not was.has(held.name))
        return (
            now.level < was.level
            or any(wound.name != scar and wound.ailment != "poison" for wound in new)
            or any(conditions.is_any(held, ["curse", "disease"]) for held in ills)
        )


def _lost(was: Character, now: Character) -> bool:
    return not was.statue and (now.dead or now.statue or "poison" in now.ailments)
