"""A place that the party comes home to: its prices, its people and its rumours."""

from functools import partial

from rules import clock, limits, words
from rules.engine import Action
from rules.model.money import GP, Purse, money
from rules.model.record import find
from rules.model.world import SETTLEMENTS, Location, Person, Rumour
from rules.town import hirelings, locations
from ui.desk import Desk
from ui.kit.pen import Pen
from ui.shared import parts
from ui.shared.fields import Fields, replaced

_TWO_LINES = 44


class TownForm:
    def __init__(self, ui: Pen, desk: Desk, place: Location) -> None:
        self.ui, self.game, self.place = ui, desk.game, place

    def draw(self) -> None:
        ui, place = self.ui, self.place
        with ui.card(key="town"):
            self._place(ui, place)
            self._hirelings(ui, place)
        with ui.card("Notes", gap=4):
            keep = partial(self._change, place.id, "notes")
            box = ui.notes(f"Notes on {place.name}", place.notes, keep, 84)
            box.setPlaceholderText("Its inns, its temples and who rules it")
        with ui.card("People", gap=4), ui.compact():
            self._people(ui, place)
        with ui.card(key="rumours", gap=4), ui.compact():
            self._rumours(ui, place)

    def _put(self, field: str, index: int, *new: object) -> Action:
        return self._change(self.place.id, field, replaced(getattr(self.place, field), index, *new))

    def _people(self, ui: Pen, place: Location) -> None:
        def add(text: str) -> Action:
            name, _, notes = text.partition(":")
            return self._put(
                "people", len(place.people), Person(words.name(name), words.tidy(notes))
            )

        for index, person in enumerate(place.people):
            put, name = partial(self._put, "people", index), f"Person {index + 1}"
            with ui.row(name, gap=6):
                fields = Fields(ui, person, put, name)
                fields.text("name", "name", words.name, width=140)
                fields.notes("notes", "notes", height=_TWO_LINES)
                ui.button("Remove", put, "link", name=f"Remove {name.lower()}")
        ui.line("Add a person", add, hint="Add: “Old Marn: keeps the ferry, and talks”")

    def _rumours(self, ui: Pen, place: Location) -> None:
        def add(text: str) -> Action:
            return self._put("rumours", len(place.rumours), Rumour(words.tidy(text)))

        with parts.captioned(ui, "Rumours"):
            fresh = any(each.heard is None for each in place.rumours)
            tip, why_not = (
                "One at random, of those not heard.",
                "" if fresh else "None is left to hear.",
            )
            ui.button(
                "Hear a rumour", locations.hear_rumour(place.id), "link", tip=tip, why_not=why_not
            )
        for index, rumour in enumerate(place.rumours):
            put, name = partial(self._put, "rumours", index), f"Rumour {index + 1}"
            fields = Fields(ui, rumour, put, name)
            with ui.row(name, gap=6):
                fields.notes("text", "text", height=_TWO_LINES)
                fields.check("False", "false")
                heard = (
                    "Heard"
                    if rumour.heard is None
                    else self.game.calendar.title(clock.day(rumour.heard))
                )
                mark = lambda on, fields=fields: fields.set(heard=self.game.clock if on else None)  # noqa: E731
                ui.check(
                    heard,
                    rumour.heard is not None,
                    mark,
                    name=f"{name} heard",
                    width=parts.date_width(self.game, 84),
                )
                ui.button("Remove", put, "link", name=f"Remove {name.lower()}")
        ui.line("Add a rumour", add, hint="Add a rumour")

    def _change(self, id: int, field: str, value: object) -> Action:
        place = find(self.game.campaign.locations, id)
        assert place
        return locations.keep(place.but(**{field: value}))

    def _place(self, ui: Pen, place: Location) -> None:
        def set_upkeep(text: str) -> Action:
            return change("upkeep", Purse.parse(text).worth if text.strip() else None)

        change = partial(self._change, place.id)
        with ui.row():
            ui.field(
                f"Name of {place.name}",
                place.name,
                partial(change, "name"),
                "inline title",
                stretch=1,
            )
            if place.id == self.game.location.id:
                ui.chip("the party is here", "good")
            else:
                ui.button(
                    "Go there", locations.move_to(place.id), "small", name=f"Go to {place.name}"
                )
            if len(self.game.campaign.locations) > 1:
                ui.button("Remove", locations.remove(place.id), "link", name=f"Remove {place.name}")
        with ui.flow(gap=10):
            with ui.labelled("Size"):
                sizes = {size: size.capitalize() for size in SETTLEMENTS}
                ui.choice(
                    f"Size of {place.name}",
                    sizes,
                    place.size,
                    partial(change, "size"),
                    tip="It limits carousing.",
                )
            with ui.labelled("Board, a day"):
                own = "" if place.upkeep is None else money(place.upkeep)
                ui.field(
                    f"Cost of living in {place.name}",
                    own,
                    set_upkeep,
                    hint=money(self.game.rules.upkeep * GP),
                    width=90,
                )
            for kind, sort in self.game.book.open_hirelings.items():
                with ui.labelled(sort.name):
                    tip = f"The going wage for {words.one(sort.per)}."
                    ui.field(
                        f"Wage in {place.name}: {sort.name.lower()}",
                        money(hirelings.rate(self.game, place, kind)),
                        partial(self._rate, place, kind),
                        width=90,
                        tip=tip,
                    )
        ui.check(
            "Has a haunt of hirelings, where looking is free",
            place.haunt,
            partial(change, "haunt"),
            name=f"Haunt in {place.name}",
        )

    def _rate(self, place: Location, kind: str, text: str) -> Action:
        return self._change(place.id, "rates", {**place.rates, kind: Purse.parse(text).worth})

    def _standing(self, place: Location, employer: int, modifier: int) -> Action:
        return self._change(place.id, "standing", {**place.standing, employer: modifier})

    def _hirelings(self, ui: Pen, place: Location) -> None:
        game = self.game
        ui.label(
            "Standing here: added to hiring rolls. Tonight's party, and others who have one",
            "small",
        )
        with ui.flow(gap=10):
            known = (c for c in game.roster if c.present or place.standing.get(c.id))
            for employer in (character for character in known if character.is_pc):
                with ui.row(employer.id, gap=4):
                    ui.label(employer.name, "dim", tip=employer.name, most=130)
                    name = f"{employer.name}'s standing in {place.name}"
                    now = place.standing.get(employer.id, 0)
                    change = partial(self._standing, place, employer.id)
                    ui.number(name, now, change, *limits.MODIFIER, live=False)
        everyone = game.campaign.characters
        names = [
            c.name
            for c in everyone
            if c.prospect and c.prospect.ready_made and c.prospect.location == place.id
        ]
        with ui.row():
            ui.text(f"Waiting for work: {', '.join(names) or 'nobody'}.", "small", stretch=1)
            entries = parts.hirelings(game, place.id)
            name, tip = f"Add a hireling in {place.name}", "Edit them on the Hiring tab."
            ui.menu("Add a hireling", lambda: entries, "small", name=name, tip=tip)
