"""What a procedure asks when it needs a real die or the DM's word."""

from rules.dice import parse
from rules.model.record import Record
from rules.refusal import Refusal


class Cancelled(Exception):
    """The DM backed out at a question."""


class Throw(Record, frozen=True):
    label: str
    dice: str
    real: bool = False  # the DM may type it in

    def typed_faces(self, text: str) -> tuple[int, ...]:
        """Empty where nothing is typed."""
        try:
            return parse(self.dice).typed_faces(text) if text.strip() else ()
        except Refusal as error:
            raise Refusal(f"{self.label}: {error}".removeprefix(": ")) from None


class Pick(Record, frozen=True):
    label: str
    options: tuple[str, ...]
    chosen: int = 0


class Question(Record, frozen=True):
    name: str  # saved with its answer, so it changes only if the answer would mean something else
    title: str
    hint: str = ""
    throws: tuple[Throw, ...] = ()
    picks: tuple[Pick, ...] = ()
    buttons: tuple[str, ...] = ()  # the first is the default

    @property
    def needs_the_dm(self) -> bool:
        return bool(self.picks or self.buttons) or any(throw.real for throw in self.throws)

    @property
    def dice(self) -> tuple[str, ...]:
        return tuple(throw.dice for throw in self.throws)

    @property
    def defaults(self) -> tuple[int, ...]:
        return tuple(pick.chosen for pick in self.picks)


class Answer(Record, frozen=True):
    name: str  # of its question, or for some that were saved in format 1, its title
    dice: tuple[str, ...] = ()
    faces: tuple[tuple[int, ...], ...] = ()  # empty if a changed pick calls for other dice
    picks: tuple[int, ...] = ()
    button: int = 0

    def fits(self, question: Question) -> bool:
        alike = self.dice == question.dice and len(self.picks) == len(question.picks)
        return alike and self.name in (question.name, question.title)


class Waiting(Exception):
    """A procedure has come to a question that has no answer yet."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.title)
        self.question = question


class Mismatch(Exception):
    """A kept answer is not to the question that is now asked."""
