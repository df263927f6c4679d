"""Every action on the road, the calendar, the savings and the reports."""

from random import Random

from rules.chronicle import dates, reports, sessions
from rules.creatures import amendments, edits, events
from rules.engine import Game
from rules.explore import wandering
from rules.model.calendar import Event
from rules.model.road import Leg, Route
from rules.road import days, evasion, journeys, routes
from rules.town import banking
from tests.delves import SECRET

THE_WAY = Route(0, 1, None, (Leg("swamp", 77), Leg("forest", 3, "trail")), f"{SECRET} pass")


def year_moves(game: Game, chance: Random) -> list:
    """In the form of `tests.moves.moves`."""
    any_of, campaign = chance.choice, game.campaign
    places = [None, *(each.id for each in campaign.locations)]
    places += [level.id for dungeon in campaign.dungeons for level in dungeon.levels]

    def either():
        return chance.random() < 0.5

    def who():
        return any_of(game.roster).id

    def route():
        ground = list(game.book.terrains)
        legs = [Leg(any_of(ground), chance.randint(1, 30), any_of(["open", "road"])) for _ in "ab"]
        return Route(0, any_of(places), any_of(places), tuple(legs), any_of(["", SECRET]))

    def calendar():
        months, today = any_of([("", ""), ("Thaw 5, Yule 1", "2 Thaw 9"), ("Sun, Rain", "9 Sun 1")])
        return dates.drafted(game, months, "Up, Down", today, 1, "")

    def kept():
        owners = [(None, campaign.fund), *((c.id, d) for c in game.roster for d in c.savings)]
        owner, deposit = any_of(owners)
        return owner, deposit.place or campaign.location, deposit

    def put_item():
        owner = any_of([c for c in game.roster if c.items])
        return banking.put_item(owner.id, any_of(owner.items).id, either())

    def take_item():
        owner, place, deposit = kept()
        item = any_of(deposit.items).id if deposit.items else 0
        return banking.take_item(owner, place, item, who(), any_of([None, 1]))

    def event():
        return any_of([0, *(each.id for each in campaign.events)])

    today = game.clock // 8_640 + 1
    return [
        lambda: journeys.set_off(route(), any_of([None, 240]), either(), either()),
        lambda: journeys.set_off(route()),
        journeys.turn_back, journeys.leave_the_road, days.go_on, days.go_on, wandering.let_pass,
        lambda: journeys.set_progress(chance.randint(0, 9)),
        lambda: journeys.set_travel(any_of([None, 30]), either()),
        lambda: days.go_on(9),
        lambda: days.go_on(9),
        lambda: days.go_on(2, any_of(["march", "forced march"])),
        lambda: days.go_on(1, any_of(["rest", "hunt"])),
        lambda: evasion.evade(either()),
        lambda: routes.keep(route()),
        lambda: routes.forget(any_of([0, *(each.id for each in campaign.routes)])),
        lambda: dates.set_calendar(calendar()),
        lambda: events.keep(Event(0, today + chance.randint(0, 4), SECRET, yearly=either())),
        lambda: events.keep(Event(event(), today + 2, "A fair", secret=False)),
        lambda: events.remove(event()),
        lambda: events.note(event()),
        lambda: sessions.renumber(chance.randint(1, 70)),
        lambda: reports.keep(game.session.id, any_of(["", "# Ours"])),
        lambda: amendments.report(game.session.id, chance.randrange(9), either()),
        lambda: edits.jot("!A good night."),
        lambda: banking.put_coin(who(), any_of(["", "1 gp"]), either()),
        lambda: banking.take_coin(*kept()[:2], who(), any_of(["", "3 sp"])),
        lambda: banking.set_coin(any_of([None, who()]), campaign.location, any_of(["40", "+2"])),
        lambda: banking.move_fund(any_of([None, campaign.location])),
        put_item, take_item,
    ]  # fmt: skip
