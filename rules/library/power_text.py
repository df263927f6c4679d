"""Powers, effects and modifiers in plain words. What the app shows is made from what it runs."""

from collections.abc import Sequence

from rules import dice, words
from rules.engine import Game, conditions
from rules.library import tag_text
from rules.model.creature import Condition, Trait
from rules.model.money import money
from rules.model.power import (
    OWN_HP,
    Effect,
    Modifier,
    ModifierKind,
    Power,
    Reach,
    Trigger,
    Uses,
    within,
)
from rules.model.terms import Tags

# With {n} for the amount, {signed} for it as a bonus, and {of}.
_MODIFIERS: dict[ModifierKind, str] = {
    "hit": "{signed} to hit", "damage": "{signed} damage", "saves": "{signed} to saves",
    "morale": "{signed} morale", "initiative": "{signed} to initiative", "AC": "AC {by}",
    "to be hit": "attacked at {signed}", "plus": "{signed}", "score": "{of} {signed}",
    "levels": "{signed} levels, to fight and to save", "per die": "{less} damage taken on each die",
    "AC set": "AC {n}", "AC at worst": "AC {n} or better", "morale set": "morale {n}",
    "THAC0 at worst": "THAC0 {n} or better", "movement set": "moves {n}′", "score set": "{of} {n}",
    "surprise": "surprises on {n} in {die}", "surprised on": "is surprised only on {n}",
    "attacks": "{n} attacks for each one", "damage times": "×{n} damage",
    "movement": "{n}% movement", "rest": "rest heals {n}%", "healing": "magic heals {n}%",
    "score halved": "{of} halved", "extra damage": "+{of} damage", "damage dice": "does {of}",
    "heads": "loses a head and its attack for every {n} damage", "counts as": "counts as: {of}",
    "strikes as": "blows count as {of}", "immune": "immune", "half": "half damage",
    "only harmed by": "harmed only", "open to harm": "any weapon harms it",
    "always saves": "always saves", "out of reach": "cannot be attacked",
    "decoy": "an attack destroys this instead", "absorbs": "a charge is spent",
    "reflects": "a charge sends it back,",
    "helpless": "cannot act, and is hit in melee without a roll",
    "no actions": "cannot act", "no attacks": "cannot attack", "no spells": "cannot cast",
    "no items": "cannot use magic items", "only harms": "harms only", "first": "acts first",
    "inside": "can attack only what it is in",
    "loyal": "will not attack its master's side", "turncoat": "attacks its own side",
    "last": "acts last", "regenerate": "regains {n} hp a round",
}  # fmt: skip
# The word that leads to whom or what each is held to.
_LINKS = {
    "immune": "to", "only harmed by": "by", "half": "from", "out of reach": "by", "per die": "of",
    "to be hit": "by",
    "only harms": "", "absorbs": "for", "reflects": "for", "damage dice": "with",
    "regenerate": "from", "strikes as": "with", "no attacks": "with",
}  # fmt: skip
_UNTIL = {
    "all of its source's kind die": "they are all dead",
    "its source dies": "its maker dies",
    "its source attacks": "its maker attacks",
}
_MANNERS = ("breath", "magic", "spell", "burning oil")  # types that a damage's name leaves out
# With {} for the amount.
_EFFECTS = {
    "double damage": "double damage", "triple damage": "triple damage",
    "maximum damage": "maximum damage",
    "free attack": "a free attack", "disarm": "disarmed", "death": "dies",
    "half movement": "half movement", "sicken": "loses {} hp a hit die", "debt": "owes {} gp",
    "lose coin": "loses {} gp", "gain coin": "gains {} gp", "note": "a note on the sheet",
    "deed": "a deed is noted", "heal": "heals {}", "spare hp": "{} more hp, lost first",
    "gain xp": "gains {} XP", "lose xp": "loses {} XP",
    "waver": "a morale check", "stick": "the weapon sticks fast",
    "put out": "puts out magical light", "sever": "one that holds someone is cut off",
}  # fmt: skip
_TRIGGERS: dict[Trigger, str] = {
    "always": "", "action": "", "arrival": "when met", "round": "each round",
    "put on": "when put on", "hit": "on a hit", "both hit": "if it hits one foe twice",
    "high roll": "", "mauls": "once a foe has lost over half their hp", "kills": "on a kill",
    "attacks": "at whoever it attacks",
    "melee": "in melee", "attacked": "when attacked", "struck": "when struck", "at 0 hp": "at 0 hp",
    "natural 1": "on a natural 1", "natural 20": "on a natural 20",
    "fight ends": "when a fight ends", "level gained": "on gaining a level",
    "night in town": "each night in town", "night in camp": "each night in camp or on the road",
    "adventure ends": "when an adventure ends",
}  # fmt: skip
REACHES: dict[Reach, str] = {
    "self": "on its user", "friend": "on one friend", "friends": "on friends", "foe": "on one foe",
    "foes": "on foes", "body": "on a body",
}  # fmt: skip


def modifier(told: Modifier, plus: int = 0) -> str:
    """`plus` is of the item that carries it."""
    n = plus if told.of == "plus" else told.amount
    sides = dice.parse(told.of).maximum if told.what == "surprise" and told.of else 6
    text = _MODIFIERS[told.what].format(
        n=words.figure(n), signed=words.signed(n), less=words.signed(-n), of=told.of,
        by=f"{abs(n)} {'better' if n > 0 else 'worse'}", die=sides,
    )  # fmt: skip
    if told.what == "movement" and not n:
        return "cannot move"
    if told.what in ("healing", "rest") and not n:
        text = text.replace("0%", "nothing")
    after = f", from {told.after} rounds after a wound" if told.after else ""
    when = f" while {words.listed(told.when, 'or')}" if told.when else ""
    link = "and" if told.what == "immune" else "or"
    whom = tag_text.held_to(told.against, told.unless, _LINKS.get(told.what, "against"), link)
    comma = "," if whom.startswith("but") else ""
    return words.tidy(f"{text}{after}{comma} {whom}{when}")


def _counted(amount: str, plural: str) -> str:
    return f"{amount} {plural.removesuffix('s') if amount == '1' else plural}"


def _amount(told: Effect) -> str:
    if (scale := told.scale) is None:
        return told.amount
    each = "a level" if scale.every == 1 else f"every {scale.every} levels"
    more = f"{scale.amount} {each}{f' above {scale.above}' if scale.above else ''}"
    return f"({told.amount} + {more})" if told.amount not in ("", "0") else f"({more})"


def _does(game: Game, means: Effect) -> str:
    does = [*map(modifier, means.modifiers), *(_body(game, each) for each in means.powers)]
    return "; ".join(filter(None, does))


def _until(ends: Sequence[str]) -> str:
    said = words.listed([_UNTIL.get(each, each) for each in ends], "or")
    return said and f"until {said}"


def condition(game: Game, held: Condition, noted: bool = True) -> str:
    """If `noted`, with what the rulebook says of it besides."""
    means = conditions.meaning(held)
    until = _until(means.until)
    then = f"when it ends: {effects(game, means.effects)}" if means.effects else ""
    said = "; ".join(filter(None, [_does(game, means), until, then]))
    text = next((kind.text for kind in game.book.conditions.values() if kind.name == held.name), "")
    if not (said or text):
        return "A timer, with no effect of its own."
    return " ".join(filter(None, [said and words.sentence(said), text if noted else ""]))


def _condition(game: Game, told: Effect) -> str:
    amount = _amount(told)
    if told.effects and told.secret:
        return f"{told.what}, which tells in {_counted(amount, told.unit)}"
    if told.effects and not (told.modifiers or told.powers):
        return f"after {_counted(amount, told.unit)}, {effects(game, told.effects)}"
    until = [each for each in told.until if each not in ("the fight ends", "it is let go")]
    return " ".join(
        filter(None, [
            told.what,
            amount and f"for {_counted(amount, told.unit)}",
            _until(until),
            (does := _does(game, told)) and f"({does})",
            f"and then {effects(game, told.effects)}" if told.effects else "",
        ])
    )  # fmt: skip


def _monsters(game: Game, told: Effect) -> str:
    names = (
        kind.everyday_name if (kind := game.kind(key)) else key for key in told.what.split("|")
    )
    return f"{_amount(told)} × {' or '.join(names)}"


def _save(game: Game, told: Effect, types: Tags) -> str:
    bonus = f"+{_amount(told)}" if told.scale else words.signed(told.modifier)
    save = f"save against {told.what}{f' at {bonus}' if told.scale or told.modifier else ''}"
    if told.half:
        rest = effects(game, told.effects[1:])
        return f"{effects(game, told.effects[:1], types)}, {save} for half{_then(', or', rest)}"
    made = effects(game, [each for each in told.otherwise if not each.secret])
    return f"{save}{_then(', or', effects(game, told.effects, types))}{_then('; if saved,', made)}"


def _odds(told: Effect) -> str:
    if not told.amount or len(dice.parse(told.amount).sides) != 1:
        return f"on {told.needs} or less{_then(' on', told.amount)}"
    sides = dice.parse(told.amount).maximum
    return f"{told.needs}% of the time" if sides == 100 else f"{told.needs} in {sides}"


def _option(game: Game, option: Effect, types: Tags) -> str:
    """One that only brings monsters, or only does what it says, needs no more than its name."""
    does, name = effects(game, option.effects, types), option.what[:1].lower() + option.what[1:]
    if (first := option.effects[0]).kind == "condition" and first.modifiers:
        rest = effects(game, option.effects[1:], types)
        does = "; ".join(filter(None, [_does(game, first), rest]))
    if first.kind == "summon":
        return does.removeprefix("brings ")
    return option.what if option.what in does else f"{name} ({does.removeprefix(f'{name} ')})"


def _then(link: str, text: str) -> str:
    return text and f"{link} {text}"


def _bare(game: Game, told: Effect, types: Tags) -> str:
    what, amount = told.what, _amount(told)
    inner, otherwise = effects(game, told.effects, types), effects(game, told.otherwise, types)
    match told.kind:
        case "damage":
            kind = "".join([f" {each}" for each in types if each not in _MANNERS][:1])
            own = f"{kind} damage equal to its hp".strip()
            return own if amount == OWN_HP else f"{amount}{kind} damage"
        case "condition":
            return _condition(game, told)
        case "save":
            return _save(game, told, types)
        case "chance":
            return f"{_odds(told)}, {inner}{_then('; otherwise', otherwise)}"
        case "some":
            some = f"{amount} hit dice of them, weakest first" if what else f"up to {amount}"
            return f"{some}: {inner}{_then('. Failing that,', otherwise)}"
        case "repeat":
            return f"{inner}, {amount} times over"
        case "choice":
            each = (_option(game, option, types) for option in told.effects if option.effects)
            return f"you say which: {'; '.join(each)}"
        case "if":
            if told.effects and told.effects[0].effects == told.otherwise != ():
                return f"the unwilling save against {told.effects[0].what}; {otherwise}"
            return f"{inner}{_then('; for anyone else,', otherwise)}"
        case "cure" | "dispel":
            if [(each.kind, each.what) for each in told.otherwise] == [("condition", what)]:
                return f"{otherwise}, or back again"
            ends = (
                f"ends {tag_text.named(tuple(what.split('|')), 'and').replace('anyone', 'being')}"
            )
            ends += f" if cast at level {told.needs}" if told.needs else ""
            return f"{ends}{_then(', and', inner)}{_then(', or else', otherwise)}"
        case "raise":
            dead = f"someone killed by {what}" if what else "the dead"
            limit = amount and f" within {_counted(amount, told.unit)}"
            return f"raises {dead}{limit}{_then(',', inner)}{_then('; or else', otherwise)}"
        case "put out":
            return f"{_EFFECTS['put out']}{otherwise and f', or else {otherwise}'}"
        case "rise":
            return f"rises in {_counted(amount, told.unit)}"
        case "leave":
            return "it flees" if what == "fled" else "is no more"
        case "light":
            return f"light{amount and f' for {_counted(amount, told.unit)}'}"
        case "spells":
            return f"{_counted(amount, 'spells')} of level {told.needs}"
        case "prepare":
            return f"has {words.listed(what.split('|'))} prepared"
        case "corrode" | "rust":
            magic = ", though magic may only lose a plus" if told.kind == "rust" else ""
            things = "armour" if what == "armour" else "weapons"
            return f"ruins {words.listed(told.types, 'or')} {things}{magic}"
        case "death clock":
            remedy = "cured" if {"poison", "disease"}.intersection(types) else "treated"
            return f"dead in {_counted(amount, told.unit)} unless {remedy}"
        case "drain":
            return f"drains {_counted(amount, 'levels')}"
        case "gaol":
            return f"{_counted(amount, 'days')} in gaol"
        case "lose score":
            return f"{what} −{amount}"
        case "gain score":
            return f"{what} +{amount}, for good"
        case "trait":
            does = _does(game, told)
            return f"{f'the trait “{what}”' if what else 'a trait'}{does and f' ({does})'}"
        case "lose limb":
            return {"arm": "loses an arm", "two": "loses two limbs"}.get(what, "loses a leg")
        case "theft":
            return f"{what} stolen"
        case "gain item":
            return f"gains {amount} × {what}" if amount not in ("", "1") else f"gains {what}"
        case "table":
            return f"roll on {game.table(what).name if what in game.table_keys else what}"
        case "monsters":
            return _monsters(game, told)
        case "summon":
            return f"brings {_monsters(game, told)}"
        case "yours":
            return f"yours to run: {what.rstrip('.')}"
    return _EFFECTS[told.kind].format(amount)


def effect(game: Game, told: Effect, types: Tags = ()) -> str:
    own = () if told.kind in ("corrode", "rust") else told.types
    text = _bare(game, told, (*types, *own))
    # That someone has it already, or has saved once, is bookkeeping.
    given = {each.what for each in within([told]) if each.kind == "condition"}
    unless = tuple(tag for tag in told.unless if tag not in (*given, "unarmoured"))
    willing = told.kind == "if" and told.effects and told.effects[0].effects == told.otherwise != ()
    whom = ["" if willing else tag_text.held_to(told.against, (), "for")]
    if told.hit_dice:
        least, most = (f"{int(n)}{'+1' if n % 1 else ''}" for n in told.hit_dice)
        span = f"{least} HD or more" if told.hit_dice[1] >= 99 else f"up to {most} HD"
        whom.append(
            f"{'' if whom[0] else 'for those '}of {f'{least} HD' if least == most else span}"
        )
    lead = " ".join(filter(None, whom)) or ("for a group" if unless == ("alone",) else "")
    but = "" if unless == ("alone",) else tag_text.held_to((), unless, "for")
    own_end = ", to itself" if told.on_self and told.kind not in ("summon", "leave") else ""
    return f"{lead and f'{lead}, '}{text}{own_end}{but and f' ({but[4:]})'}"


def effects(game: Game, told: Sequence[Effect], types: Tags = ()) -> str:
    shown = [each for each in told if each.modifiers or each.effects or not each.secret] or told
    apart = any(each.effects or each.against or each.hit_dice for each in shown[:-1])
    return ("; " if apart else " and ").join(effect(game, each, types) for each in shown)


def uses(told: Uses) -> str:
    times = {1: "once", 2: "twice"}.get(told.times, f"{told.times} times")
    return f"{times} {f'a {told.unit[:-1]}' if told.every == 1 else f'in {told.every} {told.unit}'}"


def _body(game: Game, told: Power, plus: int = 0) -> str:
    does = [*(modifier(each, plus) for each in told.modifiers), effects(game, told.effects)]
    if not any(does):
        return ""
    when = _TRIGGERS[told.trigger]
    if told.trigger == "high roll":
        rolls = [
            f"{told.least} or more" if told.least else "",
            f"{told.margin} over the need" if told.margin else "",
        ]
        when = f"on a roll of {' or '.join(filter(None, rolls))}"
    elif told.least:
        when = "when wounded" + (f" for {told.least} or more" if told.least > 1 else "")
    link = {"struck": "by", "at 0 hp": "from", "mauls": "by"}.get(told.trigger, "against")
    lead = [
        when, told.attack and f"with its {told.attack.lower()}", "by touch" if told.touch else "",
        tag_text.held_to(told.against, told.unless, link),
    ]  # fmt: skip
    if told.trigger in ("natural 1", "natural 20") or (
        told.trigger == "hit" and told.reach == "self"
    ):
        lead.append(", to the attacker" if told.reach == "self" else ", to the target")
    limits = [
        uses(told.uses) if told.uses else "",
        words.counted(told.charges, "charge") if told.charges else "",
        f"costs {money(told.price)}" if told.price else "",
        f"uses one {thing.name.lower()}" if (thing := game.book.equipment.get(told.spends)) else "",
        f"from level {told.from_level}" if told.from_level else "",
        told.asks and f"if you say yes to “{told.asks}”",
    ]
    tail = ", ".join(filter(None, limits))
    start = (
        " ".join(filter(None, lead))
        .replace(" but not", ", but not")
        .replace(" ,", ",")
        .replace(",,", ",")
    )
    return f"{start and f'{start}: '}{'; '.join(filter(None, does))}{tail and f' ({tail})'}"


def power(game: Game, told: Power, plus: int = 0) -> str:
    """What the app runs of it. Empty if it is all the DM's."""
    body = _body(game, told, plus)
    return body and words.sentence(body)


def read_back(game: Game, told: Power) -> str:
    """All of it, with whom it reaches, for whoever is writing it."""
    if not (body := _body(game, told)):
        yours = "It is yours to run." if told.trigger == "always" else "The app reminds you of it."
        return yours if told.text else "It does nothing yet."
    whom = REACHES[told.reach] if told.trigger == "action" else ""
    return words.sentence(f"{whom}: {body}" if whom else body)


def shares(game: Game, powers: Sequence[Power], plus: int = 0) -> tuple[list[tuple[str, str]], ...]:
    """What the app runs, and what is the DM's: each a list of names with their text."""
    run = [(each.name, text) for each in powers if (text := power(game, each, plus))]
    return run, [(each.name, each.text) for each in powers if each.text]


def in_full(game: Game, powers: Sequence[Power], plus: int = 0) -> list[tuple[str, str]]:
    """For print, where it makes no difference who runs it."""
    said = ((each.name, f"{power(game, each, plus)} {each.text}".strip()) for each in powers)
    return [pair for pair in said if pair[1]]


def trait(game: Game, told: Trait) -> str:
    each = (
        text if name == told.name else f"{name}: {text}"
        for name, text in in_full(game, told.powers)
    )
    text, does = told.text and words.sentence(told.text), " ".join(each)
    return f"{text} In play: {does}" if text and does else text or does
