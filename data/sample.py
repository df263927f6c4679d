"""The sample campaign. It is played by the rules themselves, so it is always a sound one."""

import random
from datetime import date, timedelta
from itertools import count

from data.importers.keys.source import read_dungeon
from data.rulebook import BOOK
from rules.adventure import haul, homecoming, setting_out
from rules.alignment import favour, ledger
from rules.characters import entry, estates, gear, sheet
from rules.characters.entry import Paper
from rules.chronicle import dates, sessions
from rules.combat import attack, ending, initiative, muster, order
from rules.controller import Controller, OpenAction
from rules.creatures import edits, events, lights, status
from rules.dungeon import modules, monsters, traps, visiting, writing
from rules.engine import Action, Game
from rules.explore import turns, wandering
from rules.model.calendar import Event
from rules.model.campaign import Campaign
from rules.model.character import Terms
from rules.model.character_class import NORMAL_MAN
from rules.model.money import Purse
from rules.model.road import Leg, Route
from rules.model.world import Bonus, Location, Person, Plan, Rumour
from rules.road import days, journeys
from rules.rulebook import Rulebook
from rules.town import banking, carousing, debts, downtime, hiring, locations, retainers

NAME = "The Barrows of Kell"
# Each part has its own dice, so that a change to one leaves the others as they are.
SEED, FIRST_SEED, TOWN_SEED, DELVE_SEED, FIGHT_SEED = 7, 13, 30, 3, 315
_KEY = BOOK / "sample-key.md"
_KELLMOUTH = Location(
    1,
    "Kellmouth",
    notes="A river town that has had no ferry since the spring. The Drowned Rat has the only beds.",
    people=(
        Person("Widow Ames", "The ferryman's. Her son Perrin has been gone four days."),
        Person("Reeve Tull", "Taxes finds at a tenth, when he hears of them."),
    ),
    rumours=(
        Rumour("The dead of the barrows will not touch anyone who has paid."),
        Rumour("An ogress has been buying wool, and paying in very old silver."),
        Rumour("Whoever wears the Ferry-King's crown can never drown.", false=True),
    ),
)

# Each with the purse and the rest of the pack.
_PARTY = (
    (
        Paper(
            "Aldith",
            "fighter",
            2,
            (16, 8, 10, 12, 14, 11),
            15,
            ("plate", "shield", "sword", "dagger"),
            "Sam",
            "good",
        ),
        "140 gp",
        "Rope, Iron spikes, Standard rations",
    ),
    (
        Paper(
            "Sister Maud",
            "cleric",
            2,
            (11, 10, 16, 9, 12, 14),
            9,
            ("chain", "shield", "mace", "sling"),
            "Priya",
            "good",
        ),
        "210 gp",
        "Holy symbol, Holy water, Standard rations",
    ),
    (
        Paper(
            "Fenn",
            "thief",
            2,
            (9, 12, 8, 16, 11, 13),
            7,
            ("leather", "short bow", "short sword"),
            "Jo",
            "neutral",
        ),
        "4 gp 15 sp",
        "Thieves' tools, Crowbar, Standard rations",
    ),
    (
        Paper(
            "Quillon",
            "magic-user",
            1,
            (7, 17, 11, 13, 13, 9),
            5,
            ("dagger",),
            "Marek",
            "neutral",
            spells=("Sleep", "Shield", "Read Magic"),
        ),
        "85 gp",
        "Lantern, 3 oil, Standard rations",
    ),
)


class _Unsaved:
    def save(self, campaign: Campaign, open_action: OpenAction | None) -> None:
        """The finished sample is saved by whoever asked for it."""


class _Script:
    def __init__(self, book: Rulebook, today: date) -> None:
        self.dice, self.day = random.Random(SEED), today - timedelta(weeks=2)
        self._controller = Controller(
            Campaign(NAME),
            book,
            lambda sides: int(self.dice.random() * sides) + 1,
            _Unsaved(),
            lambda: str(self.day),
        )

    @property
    def game(self) -> Game:
        return self._controller.game

    def id(self, name: str) -> int:
        return next(c.id for c in self.game.campaign.characters if c.name == name)

    def do(self, *actions: Action) -> None:
        for action in actions:
            self._controller.perform(action)
            while self._controller.question:
                self._controller.answer()

    def tell(self, story: str) -> None:
        self.do(edits.jot(edits.PUBLIC + story))

    def travel(self, route: Route) -> None:
        self.do(journeys.set_off(route, keep=True))
        while self.game.campaign.journey:
            self.do(wandering.let_pass() if self.game.campaign.delve.encounter else days.go_on())

    def fight(self, rounds: int = 99) -> None:
        """Until the monsters are beaten, or so many rounds are over."""
        turn = count()  # which spreads the blows
        while self.game.the_fight.round <= rounds and ending.hostile_survivors(self.game.the_fight):
            acting = order.acting(self.game)
            target = acting and attack.likely_target(self.game, acting[0].id, next(turn))
            self.do(attack.attack(acting[0].id, (target.id,)) if target else initiative.next_turn())

    def end_session(self, *verdicts: tuple[str, int, str]) -> None:
        for name, step, deed in verdicts:
            self.do(ledger.note_deed(self.id(name), deed), ledger.judge(self.id(name), step))
        self.do(sessions.next_session())
        self.day += timedelta(weeks=1)


def _gather(script: _Script) -> None:
    do, id = script.do, script.id
    do(
        locations.keep(_KELLMOUTH),
        locations.keep(Location(0, "Nether Stow", "village", 50, haunt=True)),
    )
    for paper, purse, pack in _PARTY:
        do(entry.enter(paper))
        do(sheet.set_purse(id(paper.name), Purse.parse(purse)))
        do(*(gear.add(id(paper.name), thing) for thing in pack.split(", ")))
    do(
        entry.enter(
            Paper(
                "Brother Odo",
                "cleric",
                1,
                (12, 9, 13, 8, 10, 10),
                4,
                ("chain", "mace"),
                "Marek",
                "good",
            )
        ),
        entry.enter(
            Paper("Borrik", "dwarf", 1, (14, 9, 11, 10, 15, 7), 8, ("chain", "battle axe"), "Lena")
        ),
        entry.enter(
            Paper(
                "Wat", NORMAL_MAN, 0, None, 4, ("leather", "spear", "torch"), employer=id("Aldith")
            )
        ),
        entry.enter(
            Paper(
                "Ysolde",
                "fighter",
                1,
                None,
                7,
                ("chain", "sword", "dagger"),
                employer=id("Sister Maud"),
            )
        ),
    )
    do(
        retainers.set_service(id("Wat"), Terms(50), 7),
        retainers.set_service(id("Ysolde"), Terms(200, "day", 50), 9),
        retainers.set_waits(id("Wat"), True),
        favour.convert(id("Sister Maud"), "The Lamplighter", "good"),
    )


def _keep_time(script: _Script) -> None:
    script.do(
        dates.set_calendar(dates.drafted(script.game, *dates.STARTER, "6 Harvestmoon 1183", 2, ""))
    )
    script.do(
        events.keep(Event(0, 18, "The Eel Fair at Kellmouth", secret=False, yearly=True)),
        events.keep(Event(0, 14, "Mother Gudge tires of waiting, and eats Perrin")),
    )


def _the_way(script: _Script) -> Route:
    barrow = script.game.campaign.dungeons[0].levels[0].id
    return Route(0, _KELLMOUTH.id, barrow, (Leg("settled", 9, "road"), Leg("hills", 6, "trail")))


def _earlier_sessions(script: _Script) -> None:
    do, id = script.do, script.id
    script.dice.seed(FIRST_SEED)
    script.tell(
        "The ferry has not run since spring, and Reeve Tull will pay to know why. The Drowned Rat "
        "says that the answer lies in the barrows."
    )
    do(setting_out.set_out(tuple(c.id for c in script.game.party)))
    script.travel(_the_way(script))
    script.tell("They try the smallest mound first, and find that kobolds have had the same idea.")
    do(muster.add_monsters("6 kobolds"))
    script.fight()
    do(ending.end_fight(), haul.add_overcome("2 skeletons"), haul.add_coins("640 gp 900 sp"))
    script.tell("Brother Odo says that a locked chest is a matter of faith, and opens it himself.")
    do(status.set_fate((id("Brother Odo"),), "dead", "a poison needle in the first barrow"))
    script.travel(_the_way(script).back)
    do(estates.decline(id("Brother Odo")))
    plan = Plan(shares={id("Fenn"): 0}, bonuses={id("Ysolde"): Bonus(1_000, 3)}, to_fund=5_000)
    do(sheet.set_present(id("Wat"), False))  # so that he is not asked to stay, and cannot leave
    do(homecoming.set_plan(plan), homecoming.end_adventure())
    do(sheet.set_present(id("Wat"), True))
    script.end_session(
        ("Sister Maud", -2, "Left the kobold prisoners tied up in the dark"),
        ("Fenn", -2, "Pocketed Odo's ring before he was cold"),
        ("Aldith", 1, "Carried Odo home for burial"),
    )
    do(sheet.set_present(id("Borrik"), False), sheet.set_xp(id("Quillon"), 2_380))
    script.tell("Odo is buried on the hill above the landing. The wake goes on for three days.")
    do(downtime.spend_days(3, (id("Aldith"), id("Sister Maud"), id("Quillon"))))
    script.dice.seed(TOWN_SEED)
    do(carousing.carouse(id("Aldith"), "60"), banking.put_coin(id("Sister Maud"), "150"))
    do(*(gear.add(who.id, "7 standard rations") for who in script.game.present if who.is_pc))
    do(debts.incur(id("Fenn"), "30 gp", "A fine for brawling"))
    do(hiring.add_ready_made("man-at-arms"), hiring.add_ready_made("torchbearer"))
    script.end_session(
        ("Sister Maud", -1, "Sold the barrow's altar cloth"),
        ("Quillon", 2, "Paid the ferryman's widow what she was owed"),
        ("Fenn", -1, "Let a stable boy take the blame"),
    )


def _write_the_key(script: _Script) -> None:
    key = read_dungeon(_KEY.read_text("utf-8"), script.game)
    for room in key.rooms:  # whose lists of what they hold have served their turn
        room.notes = room.notes.partition("\n\n")[0]
    key.levels[0].notes = "\n\n".join(key.levels[0].notes.split("\n\n")[1:-1])
    script.do(modules.add(key.module()))
    script.do(writing.make_known(script.game.campaign.dungeons[0].id, True))


def _tonight(script: _Script) -> None:
    do, id = script.do, script.id
    script.dice.seed(DELVE_SEED)
    script.tell(
        "Widow Ames comes to the inn in tears. Her son Perrin went up to the great barrow four "
        "days ago, and his dog has come home without him."
    )
    do(setting_out.set_out(tuple(character.id for character in script.game.present)))
    script.travel(_the_way(script))
    porch, stair, counting, hall, *_ = (room.id for room in script.game.campaign.rooms)
    do(visiting.enter(porch), turns.next_turns(3), lights.light(id("Wat"), "torch"))
    do(visiting.enter(stair), traps.set_state(stair, 0, "found"))
    do(turns.next_turns(2), turns.rest(), wandering.let_pass())
    do(visiting.take_all(counting))
    script.tell(
        "Behind the next door a boat is burning, and something very large is darning a sock."
    )
    do(ledger.note_deed(id("Aldith"), "Offered the goblin sentry its life"))
    script.dice.seed(FIGHT_SEED)
    do(
        edits.set_house_rule("initiative", "individual"),
        monsters.meet(hall, at_once=True),
    )
    script.fight(rounds=1)


def build(book: Rulebook, today: str) -> Campaign:
    script = _Script(book, date.fromisoformat(today))
    _gather(script)
    _keep_time(script)
    _write_the_key(script)
    _earlier_sessions(script)
    _tonight(script)
    return script.game.campaign
