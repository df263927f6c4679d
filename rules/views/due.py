"""Things that are due but can wait. They are read off the campaign, so they survive a restart."""

from collections.abc import Iterator

from msgspec import Struct

from rules import words
from rules.alignment import ledger
from rules.characters import estates
from rules.combat import ending, morale
from rules.creatures import events, levels, regeneration, status, triggers
from rules.engine import Action, Game, conditions
from rules.model.character import Character
from rules.model.character_class import NORMAL_MAN
from rules.town import promotion, retainers


class Due(Struct, frozen=True):
    text: str
    choices: tuple[tuple[str, Action], ...]
    secret: bool = False


def listed(game: Game) -> list[Due]:
    """The most pressing first."""
    return [
        *_in_danger(game),
        *_powers(game),
        *_events(game),
        *_bereaved(game),
        *(d for c in game.roster for d in _own(game, c)),
        *_estates(game),
    ]


def _in_danger(game: Game) -> Iterator[Due]:
    for retainer in game.roster:
        if retainer.service and retainer.service.morale_due and retainer.standing:
            check = ("Check morale", retainers.check_morale(retainer.id, "wounded"))
            waive = ("Waive", retainers.waive_morale(retainer.id))
            yield Due(f"{retainer.name} is badly wounded, and may flee.", (check, waive))
    if (fight := game.fight) and fight.morale_due:
        choices = (("Check morale", morale.check()), ("Waive", morale.waive()))
        yield Due(f"The monsters waver: {fight.morale_due}.", choices)
    for character in game.roster:
        if character.dies_at is not None:
            when, button = status.danger(game, character)
            yield Due(f"{character.name} dies {when}.", ((button, status.remedy(character)),))


def _powers(game: Game) -> Iterator[Due]:
    """What a power has left waiting on someone's choice."""
    fight = game.fight
    for character in game.party:
        remedies = {held.name: conditions.meaning(held).remedy for held in character.conditions}
        for name, remedy in remedies.items():
            if remedy:
                ends = status.remove_condition(character.id, name)
                yield Due(f"{character.name}: {name}.", ((remedy, ends),))
    for body in ending.rising(fight) if fight else ():
        text = f"{body.name} {regeneration.outlook(game, body)}."
        yield Due(text, (("The body is destroyed", status.finish_off(body.id)),), secret=True)
    if fight and fight.reminders:
        text = f"Yours to run. {' '.join(fight.reminders)}"
        yield Due(text, (("Noted", triggers.clear_reminders()),), secret=True)


def _events(game: Game) -> Iterator[Due]:
    for event in game.campaign.events:
        if event.due:
            text = f"On the calendar: {words.sentence(event.text)}"
            yield Due(text, (("Noted", events.note(event.id)),), event.secret)


def _bereaved(game: Game) -> Iterator[Due]:
    employers = {c.service.employer for c in retainers.masterless(game) if c.service}
    for employer in map(game.character, sorted(employers)):
        if employer.dead and (heirs := promotion.heirs(game, employer)):
            takes = ((f"Play {heir.name}", promotion.take_over(heir.id)) for heir in heirs)
            choices = (*takes, ("No", promotion.decline(employer.id)))
            yield Due(f"{employer.name} is dead. Take over a retainer?", choices)


def _estates(game: Game) -> Iterator[Due]:
    for dead in estates.open_estates(game):
        assert dead.estate
        no = ("No heir", estates.decline(dead.id))
        if heirs := estates.heirs(game, dead):
            takes = ((f"{heir.name} inherits", estates.inherit(dead.id, heir.id)) for heir in heirs)
            yield Due(f"{dead.name}'s estate can be inherited, less {estates.TAX}%.", (*takes, no))
        elif not dead.estate.held:
            text = (
                f"{dead.name}'s estate can go to the player's next character, less {estates.TAX}%."
            )
            takes = (
                (f"{c.name} takes everything", estates.take_everything(dead.id, c.id))
                for c in estates.at_the_body(game, dead)
            )
            yield Due(text, (("Keep it for an heir", estates.hold(dead.id)), no, *takes))


def _own(game: Game, character: Character) -> Iterator[Due]:
    id, name = character.id, character.name
    if character.calling == NORMAL_MAN and character.xp:
        yield Due(f"{name} has earned experience.", (("Choose a class", promotion.take_class(id)),))
    elif character.level and levels.can_rise(game, character):
        text = f"{name} has the XP for level {character.level + 1}."
        yield Due(text, (("Gain the level", levels.gain_level(id)),))
    if (soul := character.soul) and ledger.unrevealed(soul):
        risk = f" ({words.signed(soul.standing.score)})".replace("+0", "0")
        choices = (("Keep it secret", ledger.keep_quiet(id)), ("Reveal it", ledger.reveal(id)))
        yield Due(f"{name} has turned {soul.standing.alignment}{risk}.", choices, secret=True)
