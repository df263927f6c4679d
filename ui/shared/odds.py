"""What trials have come to, as bars with their margins of error."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rules import words
from rules.trials import tally
from rules.trials.tally import Share
from rules.trials.trial import Outcome
from ui import theme
from ui.kit import painting
from ui.kit.pen import Pen
from ui.shared import parts
from ui.shared.trying import Trying

TONES = dict(zip(tally.MEASURES, ("good", "accent", "accent", "danger", "danger"), strict=True))
_ALIKE = 3  # more who are most at risk than this are not named


class Bar(QWidget):
    _shown: tuple[Share | None, str, bool] = None, "", False

    def show_share(self, share: Share | None, tone: str, margin: bool) -> None:
        if (share, tone, margin) != self._shown:
            self._shown = share, tone, margin
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        look, (share, tone, margin) = theme.current(), self._shown
        width, middle, half = self.width() - 1, self.height() / 2, look.px(4.5)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for colour, part in ("plain_chip", 1), (tone, share.value if share else 0):
                painter.setBrush(look.colour(colour))
                painter.drawRoundedRect(QRectF(0, middle - half, width * part, 2 * half), 3, 3)
            if share and margin:
                low, high = (width * each for each in share.bounds)
                painter.setBrush(look.colour("text"))
                painter.drawRect(QRectF(low, middle - 0.5, high - low, 1))
                for end in low, high:
                    painter.drawRect(QRectF(end, middle - half * 0.7, 1, half * 1.4))


def bar(ui: Pen, name: str, share: Share | None, tone: str, margin: bool = True) -> None:
    (drawn := ui.widget(Bar, stretch=1)).show_share(share, tone, margin)
    drawn.setMinimumSize(ui.look.px(24), ui.look.px(14))
    drawn.setAccessibleName(name)
    drawn.setAccessibleDescription(f"{share} {share.margin}" if share else "No figure yet")


def figure(ui: Pen, name: str, share: Share | None, tone: str) -> None:
    """Three cells: the bar, the per cent and its margin."""
    bar(ui, name, share, tone)
    ui.label(str(share or "–"), "strong", width=40).setAlignment(painting.RIGHT)
    tip = "The true chance is within so many points, 19 times in 20."
    ui.label(share.margin if share else "", "small", width=26, tip=tip)


def bars(ui: Pen, outcomes: Sequence[Outcome], stale: bool) -> None:
    with parts.table(ui, 0, 1, 0, 0):
        for name, test in tally.MEASURES.items():
            ui.label(name, width=116)
            share = tally.share(outcomes, test) if outcomes else None
            figure(ui, name, share, "faint" if stale else TONES[name])


def progress(trying: Trying) -> str:
    done, wanted = len(trying.outcomes), trying.trials
    if trying.workers.busy:
        return f"{done:,} of {wanted:,} trial fights…"
    if not trying.scene.most:
        return "Add some monsters first"
    return f"{done:,} trial fights" if done == wanted else f"Stopped at {done:,} of {wanted:,}"


def start_or_stop(ui: Pen, trying: Trying, role: str) -> None:
    if trying.workers.busy:
        ui.button("Cancel", trying.cancel, role, name="Cancel the trials", width=84)
    else:
        tip = "With the party as it now stands. If nothing has changed, with other dice."
        why_not = "" if trying.scene.most else "Add some monsters first."
        ui.button("Try again", trying.again, role, tip=tip, why_not=why_not, width=84)


def warnings(ui: Pen, trying: Trying) -> None:
    if trying.refusal:
        ui.text(trying.refusal, "bad")
    elif trying.stale:
        ui.text("The party, the monsters or the rules have changed since. Try again.", "warn")
    if missing := trying.scene.missing:
        ui.text(f"Left out, for want of figures: {words.listed(missing)}.", "warn")


def gist(trying: Trying, outcomes: Sequence[Outcome]) -> str:
    if not outcomes:
        return ""
    names = {character.id: character.name for character in trying.scene.party}
    worst = [names[id] for id in tally.most_at_risk(outcomes, [*names])]
    named = 0 < len(worst) <= min(_ALIKE, len(names) - 1)
    risk = f"{words.listed(worst)} {'is' if len(worst) == 1 else 'are'} most at risk."
    said = [f"Usually {tally.usual_length(outcomes)}.", *tally.other_ends(outcomes)]
    return " ".join([*said, risk] if named else said)
