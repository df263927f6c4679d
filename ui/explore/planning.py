"""Planning a journey: its ends and its legs, and what it will take."""

from functools import partial
from typing import Any

from rules.model.road import MOST_LEGS, MOST_MILES, Journey, Leg, Route, Way
from rules.refusal import Refusal
from rules.road import journeys, pace, preview, routes
from ui.desk import Desk, Page
from ui.explore import road
from ui.kit.controls import Entries
from ui.kit.handling import commit_pending
from ui.kit.pen import Pen
from ui.shared import parts, rooms
from ui.shared.fields import replaced

_WAYS: dict[Way, str] = {
    "open": "Across country",
    "trail": "By a trail or a guide",
    "road": "By a good road",
}
_WAYS_TIP = "Nobody is lost on a trail, with a guide or on a road. A road has its own pace."
_HEADS = ("Terrain", "Miles", "Way", "A day", "Lost · met", "")


class JourneyPage(Page):
    title = "Journey"
    secret = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        game = desk.controller.game
        self._route = Route(
            0, routes.whereabouts(game), None, (Leg(next(iter(game.book.open_terrains)), 12),)
        )
        self._move = game.campaign.journey.move if game.campaign.journey else None
        self._foraging, self._keep = False, True
        others = (id for id in rooms.places(game) if id != self._route.start)
        self._route = next(iter(self._kept(here=True)), self._route.but(to=next(others, None)))

        if (last := desk.planned) and last.route.start == self._route.start:
            self._route, self._move, self._foraging = last.route, last.move, last.foraging

    def dismissed(self) -> None:
        """The DM may only have gone to buy the food."""
        self.desk.planned = Journey(self._route, self._move, self._foraging)

    def _kept(self, here: bool) -> list[Route]:
        """Either way along each, latest first: those that start where this does, or the rest."""
        both = (
            each
            for route in self.desk.controller.campaign.routes[::-1]
            for each in (route, route.back)
        )
        return [each for each in both if (each.start == self._route.start) == here]

    def _change(self, field: str, value: Any) -> None:
        self._route = self._route.but(**{field: value})

    def _choose_end(self, field: str, place: int | None) -> None:
        """One that is kept between those two comes back with its legs."""
        self._change(field, place)
        known = (each for each in self._kept(here=True) if each.to == self._route.to)
        self._route = next(known, self._route.but(id=0, name=""))

    def _put(self, index: int, *new: Leg) -> None:
        self._change("legs", replaced(self._route.legs, index, *new))

    def _set_off(self) -> None:
        commit_pending()
        if self.perform(journeys.set_off(self._route, self._move, self._foraging, self._keep)):
            self.desk.host.go("Explore")

    def _choices(self) -> Entries:
        def entry(route: Route) -> tuple[str, Any]:
            return f"{routes.title(self.game, route)}, {route.miles:,} miles", partial(
                setattr, self, "_route", route
            )

        near, far = self._kept(here=True), self._kept(here=False)
        forget = [
            (routes.title(self.game, each), routes.forget(each.id))
            for each in self.game.campaign.routes
        ]
        if not forget:
            return [("None is kept yet", None)]
        return [*map(entry, near), None, *map(entry, far), None, ("Forget", forget)]

    def draw(self, ui: Pen) -> None:
        game, journey = self.game, Journey(self._route, self._move)
        try:
            found, why_not = preview.of(game, journey), game.busy
        except Refusal as fault:
            found, why_not = None, str(fault)
        with ui.row():
            self.heading(ui, "No time passes until you say so.")
            ui.menu("Kept journeys", self._choices)
            ui.button("Set off", self._set_off, "primary", why_not=why_not)
            self.done(ui, "Cancel")
        with ui.scroll():
            with ui.card(key="way"):
                self._ends(ui)
                self._legs(ui, pace.movement(game, journey))
            with ui.card(key="preview", gap=4):
                with ui.flow("how", gap=12):
                    road.how(ui, game, self._move, self._foraging, self._travel)
                if found:
                    road.forecast(ui, game, found, f"{self._route.miles:,} miles")
                else:
                    ui.text(why_not, "warn")
            with ui.flow("keeping", gap=10):
                tip = "It is offered both ways, in place of any with the same ends and name."
                ui.check("Keep it for next time", self._keep, self.sets("_keep"), tip=tip)
                name = partial(self._change, "name")
                ui.line(
                    "Name of the way",
                    value=self._route.name,
                    on_text=name,
                    hint="Its name, if there are two ways",
                    width=240,
                )
                ui.button("Keep it, and stay", routes.keep(self._route), "link")

    def _travel(self, move: int | None, foraging: bool) -> None:
        self._move, self._foraging = move, foraging

    def _ends(self, ui: Pen) -> None:
        places = dict[int | None, str]([*rooms.places(self.game).items(), (None, "The wilds")])
        with ui.flow("ends", gap=8):
            for label, field in ("From", "start"), ("To", "to"):
                with ui.labelled(label):
                    now = getattr(self._route, field)
                    choose = partial(self._choose_end, field)
                    choice = ui.choice(
                        label, places, now if now in places else None, choose, width=250
                    )
        self.first_stop = choice

    def _legs(self, ui: Pen, move: int) -> None:
        legs = self._route.legs
        with parts.table(ui, 3, 0, 4, 2, 3, 0, heads=_HEADS):
            for index, leg in enumerate(legs):
                self._leg(ui, index, leg, move)
        with ui.row("adding"):
            why_not = f"A journey has at most {MOST_LEGS}." if len(legs) >= MOST_LEGS else ""
            ui.button(
                "Add a leg", partial(self._put, len(legs), legs[-1]), "small", why_not=why_not
            )
            ui.button(
                "Edit the terrains", partial(self.desk.host.open, "rulebook", "terrains"), "link"
            )
            ui.stretch()

    def _leg(self, ui: Pen, index: int, leg: Leg, move: int) -> None:
        def put(field: str, value: object) -> None:
            self._put(index, self._route.legs[index].but(**{field: value}))

        game, name = self.game, f"leg {index + 1}"
        ground = game.book.terrain(leg.terrain)
        ui.choice(
            f"Terrain of {name}",
            parts.terrains(game, leg.terrain),
            leg.terrain,
            partial(put, "terrain"),
            tip=ground.text,
        )
        ui.number(f"Miles of {name}", leg.miles, partial(put, "miles"), 1, MOST_MILES)
        ui.choice(f"Way of {name}", _WAYS, leg.way, partial(put, "way"), tip=_WAYS_TIP)
        ui.label(f"{pace.figure(pace.miles_a_day(game, leg, move))} miles", "dim")
        tip = "The chance of being lost each morning, and of an encounter at each check."
        ui.label(f"{pace.lost_on(game, leg)} · {ground.encounters} in 6", "dim", tip=tip)
        why_not = "" if self._route.legs[1:] else "A journey needs one leg."
        ui.button(
            "Remove", partial(self._put, index), "link", name=f"Remove {name}", why_not=why_not
        )
