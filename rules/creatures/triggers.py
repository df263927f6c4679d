"""Setting a power off: its limits, what it asks of the DM, and what it leaves to them."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from rules import words
from rules.creatures import accounts, effects, inventory, source
from rules.creatures.source import Source
from rules.engine import Game, Play, action, figures, traits
from rules.engine.traits import Facts, Held
from rules.model.character import Character
from rules.model.creature import Creature
from rules.model.fight import Foe, onlookers
from rules.model.money import money
from rules.model.power import Effect, Power, Trigger, within
from rules.model.record import find
from rules.refusal import Refusal

_EVERY_TIME: tuple[Trigger, ...] = (
    "action", "kills", "at 0 hp", "high roll", "put on", "natural 1", "natural 20",
)  # fmt: skip
UNSEEN = "Something unseen"  # all that the players hear of a rule that is kept from them
DEEPEST = 16
ITEM_LEVEL = 6  # that an item's magic is cast at


def waiting(game: Game, bearer: Creature, trigger: Trigger, facts: Facts) -> list[Held]:
    powers = traits.build(game, bearer).triggers.get(trigger)
    return [*filter(facts.concern, powers)] if powers else []


def left(game: Game, bearer: Creature, held: Held) -> int | None:
    """How many more times it can be used just now. None is without limit."""
    power, item = held.power, held.item
    charged = item and item.charges is not None and power.charges
    limits = [(item.charges or 0) // power.charges] if item and charged else []
    if power.uses:
        limits.append(traits.uses_left(game, (item or bearer).used, held.mark, power.uses))
    return min(limits, default=None)


def lacks(game: Game, bearer: Creature, power: Power) -> str:
    """Why they cannot meet its cost, if they cannot. Monsters are not asked to."""
    if not isinstance(bearer, Character):
        return ""
    if power.price > bearer.purse.worth:
        return f"{bearer.name} has {money(bearer.purse.worth)}, and it costs {money(power.price)}."
    if (thing := game.book.equipment.get(power.spends)) and not bearer.carried(thing.key):
        return f"{bearer.name} has no {thing.name.lower()}."
    return ""


def _pay(play: Play, payer: Character, held: Held) -> None:
    power, paid = held.power, []
    if power.price:
        reason = UNSEEN if held.unannounced else power.name
        paid.append(money(accounts.pay_what_can_be(play, payer.id, power.price, reason)))
    if power.spends and (thing := payer.carried(power.spends)):
        paid.append(inventory.told(inventory.remove(play, payer.id, thing, 1)).lower())
    if paid:
        play.log("downtime", f"It costs {payer.name}: {words.listed(paid)}.", who=[payer])


def spend(play: Play, id: int, held: Held) -> None:
    if isinstance(payer := play.creature(id), Character):
        _pay(play, payer, held)
    bearer, power = play.creature(id), held.power
    if held.item is None:
        if power.uses:
            play.put(bearer.but(used=traits.using(play, bearer.used, held.mark, power.uses)))
    elif item := find(bearer.items, held.item.id):
        if power.uses:
            item = item.but(used=traits.using(play, item.used, power.name, power.uses))
        if power.charges and item.charges:
            item = item.but(charges=max(0, item.charges - power.charges))
        play.put_item(id, item)


def is_so(play: Play, question: str) -> bool:
    """Asked once in a fight."""
    known = play.fight.known.get(question) if play.fight else None
    if known is None:
        known = 1 - play.choose("is it so", question, "Yes", "No")
        play.remember(question, known)
    return bool(known)


def remind(play: Play, bearer: Creature, text: str, once: str = "") -> None:
    """With `once`, no more than one time in the fight for that key."""
    fight = play.fight
    if fight and once and once in fight.known:
        return
    play.log("ruling", f"Yours to run. {text}", "", [bearer], "referee")
    if fight and play.place(bearer.id) and text not in fight.reminders:
        play.change_fight(reminders=(*fight.reminders, text))
    if once:
        play.remember(once, 1)


def source_of(game: Game, bearer: Creature, held: Held) -> Source:
    power, item = held.power, held.item
    if held.condition and power.trigger != "action":
        return source.of_condition(game, held.condition)
    name = UNSEEN if held.unannounced else power.name
    what = item.seen.name.lower() if item else name.lower()
    whose = name if held.unannounced else f"{bearer.name}'s {what}"
    level = power.level or (ITEM_LEVEL if item and item.magic else 0)
    return Source(
        whose, "other", figures.size(game, bearer),
        types=("magic",) if item and item.magic else (), by=bearer, label=name,
        level=held.condition.level if held.condition else level,
        secret=traits.is_unknown(held.label), aftermath=power.trigger != "action",
        public=bool(held.rule and held.rule.public), true_name=power.name,
    )  # fmt: skip


def work(play: Play, bearer: Creature, power: Power, on: Sequence[Creature], by: Source) -> None:
    if power.trigger == "action" and power.reach not in ("friend", "friends"):
        send(play, on, power.effects, by)
    else:
        effects.run(play, on, power.effects, by)
    if power.text:
        kind = play.monster(bearer).everyday_name if isinstance(bearer, Foe) else bearer.name
        whose = bearer.name if power.trigger in _EVERY_TIME else kind
        once = "" if power.trigger in _EVERY_TIME else f"{kind}: {power.name}"
        remind(play, bearer, f"{whose}, {power.name}: {power.text}", once)


def _agreed(play: Play, held: Held) -> bool:
    """What has a cost is its owner's choice each time, as a house rule is the DM's."""
    power = held.power
    if power.charges or power.price or power.spends or held.origin:
        return bool(play.choose("spend", power.asks, "No", "Yes"))
    return is_so(play, power.asks)


def set_off(
    play: Play, bearer: Creature, held: Held, others: Sequence[Creature], blow: Source | None = None
) -> None:
    power = held.power
    on = [bearer] if power.reach == "self" else others
    remaining = left(play, play.creature(bearer.id), held)
    if (power.effects and not on) or (remaining is not None and remaining <= 0):
        return
    if lacks(play, play.creature(bearer.id), power) or (power.asks and not _agreed(play, held)):
        return
    if play.nesting >= DEEPEST:
        raise Refusal(f"“{power.name}” is set off again and again without end. Change it first.")
    if held.origin and power.effects:
        audience = "secret" if held.unannounced else onlookers(bearer)
        play.log("ruling", f"{bearer.name}: {words.sentence(power.name)}", "", [bearer], audience)
    spend(play, bearer.id, held)
    own = source_of(play, bearer, held)
    if blow:
        own = replace(own, weapon=blow.weapon, attack=blow.attack)
        suffered = power.reach == "self" and not (blow.by and blow.by.id == bearer.id)
        own = replace(own, name=blow.name) if suffered and blow.name else own
    play.nesting += 1
    work(play, bearer, power, on, own)
    play.nesting -= 1


def fire(
    play: Play,
    bearer: Creature,
    trigger: Trigger,
    others: Sequence[Creature] = (),
    facts: Facts | None = None,
    blow: Source | None = None,
) -> None:
    if trigger in traits.build(play, bearer).triggers:
        for held in waiting(play, bearer, trigger, facts or Facts(play)):
            set_off(play, bearer, held, others, blow)


def befall(play: Play, everyone: Iterable[Creature], trigger: Trigger) -> None:
    """For what has no other creature in it, such as a night's sleep."""
    for who in everyone:
        if (now := play.creature(who.id)).fate is None:
            fire(play, now, trigger, [now])


def struck(play: Play, victim: Creature, blow: Source, taken: int) -> None:
    """Even by what does it no harm. Nothing strikes back at what lingers from a blow."""
    if "struck" not in traits.build(play, victim).triggers:
        return
    by = [blow.by] if blow.by and not blow.aftermath else []
    facts = Facts(play, blow.by, (*blow.types, *(["a wound"] if taken else [])))
    for held in waiting(play, victim, "struck", facts):
        # On a shared count it is struck as it was, but what has ended since does not end twice.
        now, own = play.creature(victim.id), held.power.reach == "self"
        over = now.fate or (blow.aftermath and held.condition and not now.has(held.condition.name))
        if taken >= held.power.least and not (over if own else blow.aftermath):
            set_off(play, victim, held, by, blow)


def escapes(game: Game, victim: Creature, blow: Source) -> bool:
    """Whether 0 hit points only drive it off."""
    powers = waiting(game, victim, "at 0 hp", Facts(game, blow.by, blow.types))
    return any(effect.kind == "leave" for held in powers for effect in held.power.effects)


def felled(play: Play, victim: Creature, blow: Source) -> None:
    fire(play, victim, "at 0 hp", facts=Facts(play, blow.by, blow.types), blow=blow)


def send(play: Play, on: Sequence[Creature], what: Sequence[Effect], magic: Source) -> None:
    """Magic that is meant to harm, which an item may take or send back."""
    kinds = {*magic.types, *(each for effect in within(what) for each in effect.types)}
    facts, reached = Facts(play, magic.by, kinds), []
    for target in on:
        own = magic.by and magic.by.id == target.id and "curse" not in kinds
        turned = "" if own or target.dead else _turned_aside(play, target, facts)
        if turned == "reflects" and magic.by:
            effects.run(play, [magic.by], what, replace(magic, by=target))
        elif not turned:
            reached.append(target)
    effects.run(play, reached, what, magic)


def _turned_aside(play: Play, victim: Creature, facts: Facts) -> str:
    """For a charge, an item may take a spell or send it back. Says which it did, if either."""
    for what in ("reflects", "absorbs"):
        for _, held in traits.modifiers(play, victim, what, facts):
            item = held.item and inventory.item_of(play.creature(victim.id), held.item.id)
            if item and item.charges:
                play.put_item(victim.id, item.but(charges=item.charges - 1))
                news = "sends it back" if what == "reflects" else "is untouched"
                detail = f"{item.title}: {item.charges - 1} left"
                play.log("magic", f"{victim.name} {news}.", detail, [victim])
                return what
    return ""


@action("clear reminders")
def clear_reminders(play: Play) -> str:
    play.change_fight(reminders=())
    return "clearing the reminder"


@action("forget answers")
def forget_answers(play: Play) -> str:
    """The ground has changed, so powers ask their questions again."""
    known = play.the_fight.known
    play.change_fight(known={key: n for key, n in known.items() if not key.endswith("?")})
    return "forgetting the answers"
