"""R9 and R10: retainers in service, and their morale."""

from typing import Literal

from rules import words
from rules.creatures import retinue, status
from rules.engine import Game, Play, action, figures, traits
from rules.model.character import Character, Service, Terms
from rules.model.money import GP
from rules.refusal import Refusal


def service_of(game: Game, id: int) -> tuple[Character, Service]:
    retainer = game.character(id)
    if retainer.service is None:
        raise Refusal(f"{retainer.name} is not a retainer.")
    return retainer, retainer.service


def masterless(game: Game) -> list[Character]:
    return [c for c in game.roster if c.service and game.character(c.service.employer).fate]


def owed(game: Game, retainer: Character) -> int:
    debts = (debt for character in game.campaign.characters for debt in character.debts)
    return sum(debt.amount for debt in debts if debt.creditor == retainer.id)


def checked(terms: Terms) -> Terms:
    if not (0 <= terms.wage <= 1_000_000 * GP and 0 <= terms.share <= 100):
        raise Refusal("A wage is up to 1,000,000 gp, and a share from 0 to 100%.")
    return terms


def hold_limits(play: Play, retainer: Character, employer: Character) -> None:
    retinue.check_employer(employer)
    most = figures.retainer_limit(employer)
    if len([c for c in play.retainers(employer.id) if c.id != retainer.id]) >= most:
        limit = words.counted(most, "retainer")
        play.forbid("retainer limit", f"{employer.name}'s Charisma allows {limit}.", employer)
    if retainer.level > employer.level:
        play.forbid(
            "outranks", f"{retainer.name} is of higher level than {employer.name}.", employer
        )


def enlist(play: Play, retainer: Character, service: Service) -> None:
    present = play.character(service.employer).present
    play.put(retinue.placed(play, retainer.but(prospect=None, service=service, present=present)))


def holds(play: Play, id: int, title: str, modifier: int) -> tuple[bool, str]:
    """A morale check, with its arithmetic."""
    retainer, service = service_of(play, id)
    parts = [(modifier, ""), *traits.parts(play, retainer, "morale")]
    needs = service.morale + words.total(parts)
    roll = play.roll("morale", "2d6", title, hint=f"{needs} or less holds.")
    shown = words.sum_shown(f"morale {service.morale}", service.morale, parts)
    return roll.total <= needs, f"{roll}, {shown}"


@action("check morale")
def check_morale(play: Play, who: int, why: Literal["danger", "wounded"], modifier: int = 0) -> str:
    retainer, service = service_of(play, who)
    name = retainer.name
    situation = "ordered into danger" if why == "danger" else "badly wounded"
    held, detail = holds(play, who, f"Morale: {name} is {situation}.", modifier)
    if why == "danger":
        news = "obeys the order" if held else "refuses the order"
    else:
        news = "stands firm" if held else "flees"
        status.note_members(play)
        play.put(retainer.but(service=service.but(morale_due="", waits=service.waits or not held)))
        if not held:
            status.give(play, who, "fled")
    play.log("hiring", f"{name} {news}.", detail, [retainer])
    return f"{name}'s morale check"


@action("waive morale")
def waive_morale(play: Play, who: int) -> str:
    retainer, service = service_of(play, who)
    play.put(retainer.but(service=service.but(morale_due="")))
    play.log("ruling", f"{retainer.name}'s morale check is waived.", "", [retainer], "referee")
    return "waiving the morale check"


@action("set waits")
def set_waits(play: Play, who: int, waits: bool) -> str:
    retainer, service = service_of(play, who)
    employer = play.character(service.employer)
    if service.waits and not waits:
        retinue.insist(play, employer, retinue.joined_by(play, employer.id, who))
    status.note_members(play)
    play.put(retainer.but(service=service.but(waits=waits), present=employer.present or not waits))
    status.lift(play, who, "fled")
    news = "waits outside" if waits else "goes in with the party"
    play.log("hiring", f"{retainer.name} {news}.", who=[retainer])
    return f"the change to {retainer.name}'s place"


@action("set service")
def set_service(play: Play, who: int, terms: Terms, morale: int) -> str:
    retainer, service = service_of(play, who)
    if not 2 <= morale <= 12:
        raise Refusal("Morale is from 2 to 12.")
    if (new := service.but(terms=checked(terms), morale=morale)) != service:
        play.put(retainer.but(service=new))
        text = f"{retainer.name}'s terms of service change."
        play.log("ruling", text, f"Morale {morale}", [retainer], "referee")
    return f"the change to {retainer.name}'s terms"


@action("pass to")
def pass_to(play: Play, who: int, employer: int) -> str:
    """Loyalty is to a person, so morale starts again from the new employer's Charisma."""
    retainer, service = service_of(play, who)
    master = play.character(employer)
    if employer == service.employer:
        raise Refusal(f"{retainer.name} serves {master.name} already.")
    hold_limits(play, retainer, master)
    enlist(play, retainer, Service(employer, figures.retainer_morale(master), service.terms))
    play.log("hiring", f"{retainer.name} now serves {master.name}.", who=[retainer, master])
    return f"passing {retainer.name} to {master.name}"


@action("dismiss")
def dismiss(play: Play, who: int) -> str:
    """Wages still owed stay as the employer's debt."""
    retainer, _ = service_of(play, who)
    status.meet_fate(play, who, "dismissed", "dismissed from service")
    play.log("hiring", f"{retainer.name} is dismissed.", who=[retainer])
    return f"dismissing {retainer.name}"
