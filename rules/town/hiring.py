"""R8: finding prospects, and making one an offer."""

from fractions import Fraction

from rules import limits, words
from rules.creatures import accounts
from rules.engine import Game, Play, action, figures
from rules.model.character import Character, Service, Terms
from rules.model.money import GP, Purse, money
from rules.model.record import put
from rules.refusal import Refusal
from rules.town import hirelings, locations, retainers
from rules.words import Parts

MOST_PROSPECTS = 60
DAYS_AN_ADVENTURE = 7  # for weighing one kind of wage against the other


def prospects(game: Game) -> list[Character]:
    here = game.location.id
    return [c for c in game.campaign.characters if c.prospect and c.prospect.location == here]


def asking(character: Character) -> Terms:
    """A retainer who has lost an employer asks for the old terms."""
    if character.prospect:
        return character.prospect.asks
    if character.service is None:
        raise Refusal(f"{character.name} is not for hire.")
    return character.service.terms


def shown(terms: Terms) -> str:
    wage = f"{money(terms.wage)} {words.one(terms.per)}"
    parts = ([wage] if terms.wage else []) + ([f"{terms.share}% of a share"] if terms.share else [])
    return " and ".join(parts) or "no pay"


def generosity(asks: Terms, offer: Terms) -> int:
    """The book's −2 to +2 for a poor or a good offer."""

    def daily(terms: Terms) -> Fraction:
        return Fraction(terms.wage, 1 if terms.per == "day" else DAYS_AN_ADVENTURE)

    wanted, given = daily(asks), daily(offer)
    wage = (given >= wanted * 2) + (given >= wanted * 4) if wanted else int(given > 0)
    wage -= (given < wanted) + (given * 2 < wanted)
    more = offer.share - asks.share
    return max(-2, min(2, wage + (more >= 25) + (more >= 50) - (more < 0) - (more <= -50)))


def modifiers(game: Game, who: Character, employer: Character, offer: Terms, other: int) -> Parts:
    return [
        (figures.modifier(employer, "CHA"), "CHA"),
        (generosity(asking(who), offer), "offer"),
        (game.location.standing.get(employer.id, 0), "standing"),
        (other, ""),
    ]


def chance(modifier: int) -> int:
    """Per cent, of a yes in the end: 6 to 8 is rolled again."""
    totals = [a + b + modifier for a in range(1, 7) for b in range(1, 7)]
    yes, no = sum(total >= 9 for total in totals), sum(total <= 5 for total in totals)
    return round(100 * yes / (yes + no))


def _gather(play: Play, extra: int, text: str, *who: Character) -> None:
    if not 0 <= extra <= 20:
        raise Refusal("Add from 0 to 20 to the number who come.")
    if len(prospects(play)) >= MOST_PROSPECTS:
        raise Refusal(f"{MOST_PROSPECTS} are waiting already. Send some away first.")
    roll = play.roll("prospects", "1d4", "How many come looking for work?")
    detail = words.sum_shown(roll, roll.total, [(extra, "")])
    play.log("hiring", f"{text}: {words.counted(roll.total + extra, 'prospect')}.", detail, who)
    for _ in range(roll.total + extra):
        hirelings.generate(play, play.location.id)


@action("advertise")
def advertise(play: Play, payer: int, fee: str = "1", extra: int = 0) -> str:
    employer, cost = play.character(payer), Purse.parse(fee).worth
    if cost < GP:
        play.forbid("low fee", "Advertising costs 1 gp or more.", employer)
    if cost > employer.purse.worth:
        play.forbid(
            "fee unmet", f"{employer.name} has only {money(employer.purse.worth)}.", employer
        )
    paid = accounts.pay_what_can_be(play, payer, cost, "Advertising for hirelings")
    _gather(play, extra, f"{employer.name} advertises for {money(paid)}", employer)
    return "advertising"


@action("visit haunt")
def visit_haunt(play: Play, extra: int = 0) -> str:
    if not play.location.haunt:
        play.forbid("no haunt", f"{play.location.name} has no known haunt of hirelings.")
    _gather(play, extra, "At the hirelings' haunt")
    return "visiting the haunt"


@action("add ready made")
def add_ready_made(play: Play, kind: str, location: int | None = None) -> str:
    if kind not in play.book.hirelings:
        raise Refusal("The rulebook has no such kind of hireling.")
    place = locations.known(play, location or play.location.id)
    new = hirelings.generate(play, place.id, kind)
    assert new.prospect
    play.put(new.but(prospect=new.prospect.but(ready_made=True)))
    play.log("hiring", f"{new.name} waits for work in {place.name}.", "", [new], "referee")
    return f"adding {new.name}"


@action("set prospect")
def set_prospect(play: Play, who: int, ready_made: bool, asks: Terms) -> str:
    character = play.character(who)
    if character.prospect is None:
        raise Refusal(f"{character.name} is not looking for work.")
    prospect = character.prospect.but(ready_made=ready_made, asks=retainers.checked(asks))
    play.put(character.but(prospect=prospect))
    return f"the change to {character.name}"


def disperse(play: Play) -> None:
    """Only the ready-made wait for an answer."""
    everyone = play.campaign.characters
    staying = tuple(c for c in everyone if not c.prospect or c.prospect.ready_made)
    if len(staying) < len(everyone):
        play.change(characters=staying)


@action("send away")
def send_away(play: Play, who: tuple[int, ...]) -> str:
    everyone = play.campaign.characters
    play.change(characters=tuple(c for c in everyone if not (c.prospect and c.id in who)))
    return f"sending away {words.counted(len(who), 'prospect')}"


@action("offer")
def offer(play: Play, who: int, employer: int, terms: Terms, modifier: int = 0) -> str:
    hireling, master = play.character(who), play.character(employer)
    limits.modifiers(modifier)
    if hireling.prospect and employer in hireling.prospect.refused:
        play.forbid("refused", f"{hireling.name} has already refused {master.name}.", master)
    retainers.hold_limits(play, hireling, master)
    parts = modifiers(play, hireling, master, retainers.checked(terms), modifier)
    title, total, sums = f"{hireling.name} weighs {master.name}'s offer.", 7, []
    while 6 <= total <= 8:
        roll = play.roll(
            "reaction", "2d6", title, hint=f"{9 - words.total(parts)} or more is a yes."
        )
        total = roll.total + words.total(parts)
        sums.append(words.sum_shown(roll, roll.total, parts))
        title = f"{hireling.name} hesitates: roll again."
    detail, both = ", then ".join(sums), [hireling, master]
    if total >= 9:
        morale = figures.retainer_morale(master) + (total >= 12)
        retainers.enlist(play, hireling, Service(employer, morale, terms))
        eager = " eagerly" if total >= 12 else ""
        text = f"{hireling.name}{eager} takes service with {master.name}, for {shown(terms)}."
        play.log("hiring", text, f"{detail} · morale {morale}", both)
        return f"hiring {hireling.name}"
    _refuse(play, hireling, employer, insulted=total <= 2)
    spite = f", and speaks ill of them in {play.location.name}" if total <= 2 else ""
    play.log("hiring", f"{hireling.name} refuses {master.name}{spite}.", detail, both)
    return f"the offer to {hireling.name}"


def _refuse(play: Play, hireling: Character, employer: int, insulted: bool) -> None:
    if prospect := hireling.prospect:
        play.put(hireling.but(prospect=prospect.but(refused=(*prospect.refused, employer))))
    if insulted:
        here = play.location
        standing = {
            **here.standing,
            employer: max(limits.MODIFIER[0], here.standing.get(employer, 0) - 1),
        }
        play.change(locations=put(play.campaign.locations, here.but(standing=standing)))
