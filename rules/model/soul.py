"""A3: a character's secret moral ledger."""

from typing import Annotated

from msgspec import Meta

from rules.model.record import Record
from rules.model.terms import Alignment

LIMIT = 5
POLES: dict[Alignment, int] = {"good": LIMIT, "neutral": 0, "evil": -LIMIT}

Score = Annotated[int, Meta(ge=-LIMIT, le=LIMIT)]


class Deed(Record, frozen=True):
    id: int
    session: int
    text: str


class Judgement(Record, frozen=True):
    session: int
    step: Annotated[int, Meta(ge=-3, le=3)]
    reason: str = ""


class Correction(Record, frozen=True):
    """The DM's own figure, which stands before that session's judgement."""

    session: int
    score: Score
    alignment: Alignment


class Standing(Record, frozen=True):
    score: int
    alignment: Alignment

    def moved(self, step: int) -> "Standing":
        score = max(-LIMIT, min(LIMIT, self.score + step))
        if abs(score) == LIMIT:
            return Standing(score, "good" if score > 0 else "evil")
        return Standing(score, "neutral" if score * POLES[self.alignment] <= 0 else self.alignment)


class Soul(Record, frozen=True, cache_hash=True):
    began: Alignment
    professed: Alignment
    ledger: tuple[Judgement, ...] = ()
    corrections: tuple[Correction, ...] = ()
    deeds: tuple[Deed, ...] = ()
    god: str = ""
    faith: Alignment | None = None  # the god's, which does not drift with the cleric
    kept_quiet: Alignment | None = None  # a change that the DM chose not to reveal

    def history(self) -> list[tuple[Judgement | Correction | None, Standing]]:
        """Each step with where it led, after the start."""
        standing = Standing(POLES[self.began], self.began)
        history: list[tuple[Judgement | Correction | None, Standing]] = [(None, standing)]
        steps: list[Judgement | Correction] = [*self.corrections, *self.ledger]
        for step in sorted(steps, key=lambda step: step.session):
            if isinstance(step, Correction):
                standing = Standing(step.score, step.alignment)
            else:
                standing = standing.moved(step.step)
            history.append((step, standing))
        return history

    @property
    def standing(self) -> Standing:
        return self.history()[-1][1]

    def judgement(self, session: int) -> Judgement | None:
        return next((entry for entry in self.ledger if entry.session == session), None)
