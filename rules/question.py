"""What a procedure asks when it needs a real die or the DM's word."""

import re
from typing import Protocol

from rules.dice import parse
from rules.model.record import Record
from rules.refusal import Refusal

MOST_OFFERS = 20


class Cancelled(Exception):
    """The DM backed out at a question."""


class Offer(Record, frozen=True):
    """An answer to be clicked, in place of typing its `text`."""

    label: str
    text: str
    name: str = ""  # where the label alone would not say what it does


class Listener(Protocol):
    """Makes sense of what is called out for a throw, where that may be more than its faces."""

    @property
    def example(self) -> str: ...

    @property
    def offers(self) -> list[Offer]: ...

    def reading(self, text: str) -> str:
        """What would come of it, in words. Raises Refusal."""


class Throw(Record, frozen=True):
    label: str
    dice: str
    real: bool = False  # the DM may type it in
    total: bool = False  # one number is the result, with what the notation adds to the dice
    listener: Listener | None = None

    @property
    def offers(self) -> list[Offer]:
        if self.listener:
            return self.listener.offers
        dice = parse(self.dice)
        if not dice.takes_sum or len(dice.sums) > MOST_OFFERS:
            return []
        numbers = (dice.read([n]).total if self.total else n for n in dice.sums)
        return [Offer(str(number), str(number)) for number in numbers]

    def reading(self, text: str) -> str:
        """Refuses what could not have been thrown."""
        try:
            if self.listener and text.strip():
                return self.listener.reading(text)
            self.typed_faces(text)
        except Refusal as error:
            raise Refusal(f"{self.label}: {error}".removeprefix(": ")) from None
        return ""

    def typed_faces(self, text: str) -> tuple[int, ...]:
        """Empty where nothing is typed."""
        if self.total and re.fullmatch(r"\s*-?\d{1,18}\s*", text):
            return (parse(self.dice).sum_for(int(text)),)
        return parse(self.dice).typed_faces(text) if text.strip() else ()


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
    dire: bool = False  # someone falls if the default is taken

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
    calls: dict[int, str] = {}  # by throw, what was typed for a listener, in place of faces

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
