"""The forms for damage, healing, saves, conditions and manoeuvres."""

from collections.abc import Sequence
from typing import get_args

from rules import clock, limits, words
from rules.characters import estates
from rules.combat import attack, morale
from rules.creatures import harm, saves, status
from rules.engine import Action, Game, conditions, figures
from rules.library import power_text
from rules.model.character import Character
from rules.model.creature import Condition, Creature
from rules.model.terms import ABILITIES, ELEMENTS, HARMS, Ability, Harm, Peril, Tags
from rules.refusal import Refusal
from rules.town import retainers
from rules.typed_numbers import whole
from ui.desk import Desk
from ui.forms import Ask, Form
from ui.kit.controls import Entries
from ui.shared import using

_PERILS: dict[Peril, str] = {peril: peril.capitalize() for peril in get_args(Peril)}
_TYPES: dict[Tags, str] = {
    (): "As it stands",
    ("weapon",): "Plain weapon",
    ("weapon", "silver"): "Silver weapon",
    ("weapon", "magic"): "Magic weapon",
    **{(each,): each.capitalize() for each in ELEMENTS},
    **{(each, "magic"): f"Magical {each}" for each in ELEMENTS[:3]},
}


def named(creatures: Sequence[Creature]) -> str:
    if not creatures:
        raise Refusal("Click someone first.")
    return (
        words.listed(c.name for c in creatures)
        if len(creatures) < 5
        else f"{len(creatures)} targets"
    )


def _ids(creatures: Sequence[Creature]) -> tuple[int, ...]:
    return tuple(creature.id for creature in creatures)


def damage(victims: Sequence[Creature], dealer: Creature | None, kind: Harm) -> Form:
    def deal(amount: str, kind: Harm, types: Tags, save: Peril | str) -> Action:
        half_on = next((peril for peril in _PERILS if peril == save), None)
        by = dealer.id if dealer else None
        return harm.damage(_ids(victims), amount, kind, by, half_on, save == "failed", types)

    saving: dict[str, str] = {
        "": "None",
        "failed": "Already failed",
        **{p: f"For half: {p}" for p in _PERILS},
    }
    return Form(
        f"Damage to {named(victims)}{f', from {dealer.name}' if dealer else ''}.",
        "Deal it",
        deal,
        Ask("Damage", hint="5, or 2d6"),
        Ask("Kind", kind, {each: each.capitalize() for each in HARMS}, "It decides the wound."),
        Ask("Type", (), _TYPES, "With a type, the app applies immunity and resistance."),
        Ask("Saving throw", "", saving, "Falling to 0 or less by a failed save kills outright."),
    )


def heal(patients: Sequence[Creature]) -> Form:
    return Form(
        f"Heal {named(patients)}.",
        "Heal",
        lambda amount, magical: harm.heal(_ids(patients), amount, magical),
        Ask("Hit points", hint="4, or 1d6+1"),
        Ask(
            "Magical",
            True,
            hint="Magical healing also stops a wound's death clock, but not poison's.",
        ),
    )


def save(game: Game, who: Sequence[Creature]) -> Form:
    def odds(peril: Peril, modifier: int, _: bool) -> str:
        each = (f"{c.name} {saves.needed(game, c, peril, modifier).wanted}" for c in who[:6])
        return words.dotted(*each)

    return Form(
        f"A saving throw for {named(who)}.",
        "Roll the save",
        lambda peril, modifier, or_die: harm.save(_ids(who), peril, modifier, or_die),
        Ask("Against", "poison", _PERILS),
        Ask("Modifier", 0),
        Ask("Failure kills", False),
        hint=odds,
        secret=any(not isinstance(creature, Character) for creature in who),
    )


def condition(game: Game, who: Sequence[Creature]) -> Form:
    def meaning(name: str, *_: object) -> str:
        held = conditions.as_defined(game.book.meanings, Condition(name.strip().lower()))
        if held.means or held.name in conditions.KNOWN:
            return power_text.condition(game, held)
        return "Any name will do, as a timer. The app knows the usual ones."

    known = tuple(
        each.name for each in game.book.offered("conditions", game.book.conditions).values()
    )
    return Form(
        f"A condition for {named(who)}.",
        "Add it",
        lambda name, lasts, unit: status.add_condition(_ids(who), name, lasts, unit),
        Ask("Condition", hint="prone, asleep…", width=170, suggestions=known),
        Ask("Lasts", hint="3, or 2d4", width=90),
        Ask("Unit", "rounds", {unit: unit for unit in clock.UNITS}),
        hint=meaning,
    )


def takers(game: Game, dead: Character) -> Entries:
    """Of everything on a body."""
    able = estates.at_the_body(game, dead)
    return [(f"{c.name} takes it", estates.take_everything(dead.id, c.id)) for c in able]


def menu(desk: Desk, who: Sequence[Creature]) -> Entries:
    """What can befall anyone, on any tab."""
    game, one = desk.game, who[0]
    entries: Entries = [
        ("Damage…", lambda: desk.ask(damage(who, None, "cutting"))),
        ("Heal…", lambda: desk.ask(heal(who))),
        ("Saving throw…", lambda: desk.ask(save(game, who))),
        ("Add a condition…", lambda: desk.ask(condition(game, who))),
    ]
    held = dict.fromkeys(each.name for each in one.conditions)
    body = one if isinstance(one, Character) and estates.has_belongings(one) else None
    return [
        (named(who), None),
        *(() if all(game.as_it_was(creature).dead for creature in who) else entries),
        *((f"No longer {name}", status.remove_condition(one.id, name)) for name in held),
        *([("Rescue", status.rescue(one.id))] if one.down else []),
        *(using.potions_for(game, one) if one.down else ()),
        *([("Treated", status.treat(one.id))] if one.needs_treatment else []),
        *((f"{ill.capitalize()} cured", status.cure_ailment(one.id, ill)) for ill in one.ailments),
        *([("Take everything", takers(game, body))] if body else []),
        *([("Bring back", status.bring_back(one.id))] if one.fate else []),
    ]


def manoeuvre(actor: Creature, takes_turn: bool) -> Form:
    def attempt(what: str, ability: Ability, difficulty: int, chance: str) -> Action:
        per_cent = whole(chance) if chance.strip() else None
        return attack.manoeuvre(actor.id, what, ability, difficulty, per_cent, takes_turn)

    def label(ability: Ability) -> str:
        return (
            f"{ability} {figures.score(actor, ability)}"
            if isinstance(actor, Character)
            else ability
        )

    return Form(
        f"{actor.name} tries a manoeuvre.",
        "Try it",
        attempt,
        Ask("What", hint="swing from the lamp", width=200),
        Ask("Ability", "DEX", {ability: label(ability) for ability in ABILITIES}),
        Ask("Difficulty", 0, limits=(-10, 10)),
        Ask("Or a chance", hint="30%", width=76),
        hint="There is always a chance: d20 at or under the score, or a percentage that you name.",
    )


def monsters_morale(game: Game) -> Form:
    groups = morale.wavering(game) if game.fight else []
    if not groups:
        raise Refusal("No monsters here can break: morale 12, two checks passed, or none standing.")
    scores = " · ".join(f"{game.called(foes)} {group.monster.morale}" for group, foes in groups)
    modifier = Ask("Modifier", 0, limits=(-2, 2))
    hint = f"2d6 at or under holds: {scores}."
    return Form(
        "The monsters check morale.", "Check", morale.check, modifier, hint=hint, secret=True
    )


def retainers_morale(retainer: Character) -> Form:
    assert retainer.service
    wounded = bool(retainer.service.morale_due)
    return Form(
        f"{retainer.name} is {'badly wounded' if wounded else 'ordered into danger'}.",
        "Check morale",
        lambda n: retainers.check_morale(retainer.id, "wounded" if wounded else "danger", n),
        Ask("Modifier", 0, limits=limits.MODIFIER),
        hint=f"2d6 at or under {retainer.service.morale} holds.",
        secret=True,
    )
