"""The campaigns that are timed. Their characters and journal come from the rules' own play."""

from functools import cache
from itertools import cycle, islice
from random import Random

from data import sample
from data.importers.keys.source import read_dungeon
from rules.characters import creation
from rules.chronicle import dates
from rules.combat import attack, ending, initiative, muster, order
from rules.dungeon import modules, monsters, visiting
from rules.model.calendar import Event
from rules.model.campaign import Campaign
from rules.model.character import Attendance, Character, Deposit, Payment
from rules.model.creature import Fate
from rules.model.homebrew import Homebrew, OwnRule
from rules.model.journal import Entry, Session
from rules.model.money import Purse
from rules.model.power import Effect, Modifier, Power
from rules.model.road import Leg, Route
from rules.model.soul import Judgement
from tests.chance import loose
from tests.moves import play
from tests.table import BOOK, PARTY_FIRST, TODAY, Referee, item

SESSIONS, ENTRIES, CHARACTERS, COMBATANTS = 250, 50_000, 200, 40
PARTY = 8
KEY_ROOM = (
    "{n}. Brine store. Barrels stand in rows, and one has lately been opened. A door leads to 2. "
    "Four orcs are rolling it away. Each has 1d6 sp. A covered pit, 10' deep, lies before a "
    "chest of {n} gp and a comb worth 20 gp.\nEel: AC 7, HD 2, hp 9, MV 90', D 1d6, ML 8"
)
_POWERS = (
    Power("Edge", modifiers=(Modifier("damage", 1, against=("giant",)),)),
    Power("Slip", "natural 1", "self", (Effect("condition", "prone"),)),
)


def _party(seed: int) -> Referee:
    ref = loose(seed)
    for _ in range(PARTY):
        play(ref, Random(seed), creation.random_character())
    return ref


@cache
def _evening() -> tuple[Entry, ...]:
    """The sample's three sessions, and some fights with every roll kept."""
    entries = [entry for session in sample.build(BOOK, TODAY).sessions for entry in session.entries]
    for seed in range(4):
        ref, chance = _party(seed), Random(seed)
        ref.do(muster.add_monsters("6 goblins"))
        for _ in range(30):
            who = next((place.id for place in order.acting(ref.game)), None)
            target = who and attack.likely_target(ref.game, who)
            play(
                ref, chance, attack.attack(who, (target.id,)) if target else initiative.next_turn()
            )
        play(ref, chance, ending.end_fight())
        entries += ref.entries
    return tuple(entries)


def new(scale: int = 1) -> Campaign:
    """Nothing but a party, and a fight in which it is the party's turn."""
    ref = _party(1)
    for kind in ("goblins", "orcs", "skeletons", "gnolls"):
        ref.do(muster.add_monsters(f"{(COMBATANTS * scale - PARTY) // 4} {kind}"))
    ref.do(initiative.next_turn(), PARTY_FIRST)
    assert len(ref.game.fight.places) == COMBATANTS * scale
    return ref.campaign


def journal_in(sessions: int, entries: int = 20_000) -> Campaign:
    stream, each = cycle(_evening()), entries // sessions
    journal = (Session(n, TODAY, tuple(islice(stream, each))) for n in range(1, sessions + 1))
    return new().but(sessions=tuple(journal))


def _veteran(character: Character, first_session: int) -> Character:
    """With the accounts and judgements of ten sessions."""
    account = tuple(Payment(day * 8_640, -100, "Upkeep in Kellmouth") for day in range(40))
    ledger = tuple(Judgement(first_session + n, n % 3 - 1, "Kept faith") for n in range(10))
    return character.but(account=account, soul=character.soul.but(ledger=ledger))


def long(scale: int = 1) -> Campaign:
    """Five years of weekly play, times `scale`, ending in the fight of `new`."""
    campaign = new(scale)
    ids = iter(range(campaign.next_id, 10**9))
    last = SESSIONS * scale - 10
    gone = tuple(
        _veteran(model, 1 + number % last).but(
            id=next(ids),
            name=f"{model.name} {number}",
            items=tuple(item.but(id=next(ids)) for item in model.items),
            fate=Fate("dead" if number % 3 else "retired", number, "the barrows"),
            present=False,
        )
        for number, model in enumerate(
            islice(cycle(campaign.characters), CHARACTERS * scale - PARTY)
        )
    )
    stream, each = cycle(_evening()), ENTRIES // SESSIONS
    sessions = tuple(
        Session(number, TODAY, tuple(islice(stream, each)))
        for number in range(1, SESSIONS * scale + 1)
    )
    party = tuple(_veteran(character, last) for character in campaign.characters)
    return campaign.but(characters=(*gone, *party), sessions=sessions, next_id=next(ids))


def _with_own(campaign: Campaign, each: int) -> Campaign:
    """So many spells, items and magic items, and a tenth as many classes and rules in force."""

    def many(count, entry, first):
        keys = (f"own-{campaign.next_id + first * each + n}" for n in range(count))
        named = {key: entry.but(name=f"{entry.name} {key}") for key in keys}
        return {k: e.but(key=k) if hasattr(e, "key") else e for k, e in named.items()}

    homebrew = Homebrew(
        many(each // 10, OwnRule("Rule", "As we play it.", powers=_POWERS), 0),
        many(each // 10, BOOK.classes["elf"].but(letter=""), 1),
        many(each, next(spell for spell in BOOK.spells if spell.name == "Fire Ball"), 2),
        many(each, BOOK.equipment["sword"], 3),
        many(each, BOOK.magic_items["wand_of_cold"], 4),
    )
    return campaign.but(homebrew=homebrew, next_id=campaign.next_id + 5 * each)


def _with_years(campaign: Campaign, legs: int, events: int) -> Campaign:
    """Everyone in the party has savings, and has come to every session."""
    ids = iter(range(campaign.next_id, 10**9))
    came = tuple(Attendance(each.id, 1, 90 * each.id) for each in campaign.sessions[:-1])
    party = (
        who.but(
            attended=came,
            savings=(Deposit(1, Purse(gp=900), (item("rope", id=next(ids)),)),),
            items=(*who.items, item("iron rations", id=next(ids), quantity=200)),
        )
        for who in campaign.characters[-PARTY:]
    )
    way = tuple(Leg(("forest", "hills")[n % 2], 25, "trail") for n in range(legs))
    return campaign.but(
        characters=(*campaign.characters[:-PARTY], *party),
        calendar=dates.drafted(Referee().game, *dates.STARTER, "1 Thaw 1183", 0, ""),
        events=tuple(Event(next(ids), 40 + 3 * n, f"Event {n}") for n in range(events)),
        routes=(Route(next(ids), 1, 1, way),),
        next_id=next(ids),
    )


def starts(scale: int) -> dict[str, Campaign]:
    """With something of everything: in a fight, in town, and in a dungeon. 0 is night one."""
    whole = _with_own(long(scale) if scale else new(), 30 * scale or 10)
    whole = _with_years(whole, 3 * scale or 3, 50 * scale or 3)
    chance = Random(1)
    ref = Referee(whole.but(fights=()), die=lambda sides: chance.randint(1, sides))
    rooms = (KEY_ROOM.format(n=n) for n in range(1, (100 * scale or 10) + 1))
    ref.do(modules.add(read_dungeon("\n".join(rooms)).module()))
    town = ref.campaign
    for room in town.rooms[9::10]:  # in a tenth of them, the party has left survivors
        ref.do(monsters.meet(room.id, at_once=True))
        ref.do(ending.end_fight())
        ref.answer()
    ref.do(visiting.enter(town.rooms[0].id))
    return {"fight": town.but(fights=whole.fights), "town": town, "dungeon": ref.campaign}
