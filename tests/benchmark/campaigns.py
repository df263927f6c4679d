"""The campaigns that are timed. Their characters and journal come from the rules' own play."""

from functools import cache
from itertools import cycle, islice
from random import Random

from data import sample
from rules.characters import creation
from rules.combat import attack, ending, initiative, muster, order
from rules.model.campaign import Campaign
from rules.model.character import Character, Payment
from rules.model.creature import Fate
from rules.model.journal import Entry, Session
from rules.model.soul import Judgement
from tests.chance import loose
from tests.moves import play
from tests.table import BOOK, PARTY_FIRST, TODAY, Referee

SESSIONS, ENTRIES, CHARACTERS, COMBATANTS = 250, 50_000, 200, 40
PARTY = 8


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
