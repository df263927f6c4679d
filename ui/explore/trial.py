"""A room's odds, under its monsters."""

from functools import partial

from ui.desk import Desk
from ui.kit.pen import Pen
from ui.shared import odds, parts, trying


def _open(desk: Desk, view: str) -> None:
    desk.host.open("trial").turn_to(view)


def draw(ui: Pen, desk: Desk, room: int) -> None:
    tried, subject = trying.of(desk), ("room", room)
    with ui.card(key="trial", gap=4):
        with ui.row("heading", gap=6) as row:
            row.setFixedHeight(ui.look.px(24))
            ui.label("IF THEY FIGHT", "caption")
            if tried.subject != subject:
                ui.blank(1)
                begin = partial(tried.begin, subject)
                ui.button("Try the fight", begin, "small", tip=parts.TRIAL_TIP)
                return
            said = (
                f"{odds.progress(tried)} · {tried.scene.foes}{' · rested' if tried.rested else ''}"
            )
            ui.label(said, "small", stretch=1, tip=said)
            odds.start_or_stop(ui, tried, "small")
        odds.bars(ui, outcomes := tried.results(), tried.stale)
        odds.warnings(ui, tried)
        ui.text(odds.gist(tried, outcomes) or " ", "small")
        with ui.flow("more", gap=4):
            for text, view in (
                ("Change the fight…", "odds"),
                ("Compare a house rule…", "compare"),
                ("What the trial assumes", "assumes"),
                ("Read a bad one", "read"),
            ):
                ui.button(text, partial(_open, desk, view), "link")
