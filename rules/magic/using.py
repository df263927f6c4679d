"""Drinking, reading and pointing, and the powers that a monster uses in place of an attack."""

from msgspec import Struct
from msgspec.structs import replace

from rules import clock, words
from rules.creatures import inventory, status, triggers
from rules.engine import Game, Play, action, conditions, figures, traits
from rules.engine.traits import Held
from rules.library import magic_items
from rules.magic import casting, working
from rules.model.character import Character
from rules.model.creature import Condition, Creature
from rules.model.item import Item
from rules.model.magic import Spell
from rules.model.money import money
from rules.model.power import USUAL_SCENES, Effect, Modifier, ModifierKind, Power, Scene, within
from rules.refusal import Refusal

SICK_FROM_MIXING = 3  # turns
MISREAD = 10  # per cent, of the scrolls that a thief reads
_NAUSEA = Effect("condition", "sick from two potions", modifiers=(Modifier("helpless"),))


class Usable(Struct, frozen=True):
    held: Held
    spell: Spell | None = None  # that is written or stored in the item

    @property
    def name(self) -> str:
        return self.held.power.name

    @property
    def mark(self) -> str:
        return self.held.mark

    @property
    def item(self) -> int | None:
        return self.held.item.id if self.held.item else None

    @property
    def barred_by(self) -> ModifierKind:
        """A scroll is read aloud."""
        return "no spells" if self.held.item and "scroll" in self.held.item.types else "no items"


def of_item(game: Game, item: Item) -> list[Usable]:
    found = [Usable(Held(power, item)) for power in item.powers if power.trigger == "action"]
    for name in dict.fromkeys(item.spells):
        spell = magic_items.spell_in(game.book, item, name)
        found.append(Usable(Held(spell.works, item), spell))
    return found


def usable(game: Game, user: Creature, scene: Scene | None = None) -> list[Usable]:
    """With a `scene`, those that have their button there."""
    own = [h for h in traits.held(game, user) if h.power.trigger == "action" and not h.item]
    found = [*map(Usable, own), *(each for i in user.items for each in of_item(game, i))]
    return [u for u in found if scene in (None, *(u.held.power.scenes or USUAL_SCENES))]


def title(game: Game, user: Creature, each: Usable) -> str:
    """For the DM: "Wand of Cold (7 left)", "Staff of Power: Fire Ball (12 left)"."""
    item, left = each.held.item, triggers.left(game, user, each.held)
    text = each.name
    if item:
        several = each.spell or len(of_item(game, item)) > 1 or item.damage
        text = f"{item.title}: {each.name}" if several else inventory.shown(item.but(charges=None))
    notes = [
        item.known_as.lower() if item and not item.key else "",
        "" if left is None else f"{left} left",
        money(each.held.power.price) if each.held.power.price else "",
    ]
    return f"{text} ({', '.join(filter(None, notes))})" if any(notes) else text


def objection(game: Game, user: Creature, each: Usable) -> str:
    item = each.held.item
    if (left := triggers.left(game, user, each.held)) is not None and left <= 0:
        when = " for now" if each.held.power.uses else ""
        return f"{item.title if item else each.name} is spent{when}."
    if (lack := triggers.lacks(game, user, each.held.power)) or item is None:
        return lack
    if "worn" in item.types and not item.in_use:
        return f"{user.name} is not wearing it: {item.title}."
    if "worn" in item.types and item not in traits.working(user):
        return f"{user.name} has more than {traits.MOST_RINGS} rings on, and none works."
    if each.spell and "scroll" in item.types and not _can_read(game, user, each.spell):
        return f"{user.name} cannot read {each.spell.magic} magic."
    return inventory.objection(game, user, item) if item.users else ""


def _as_a_thief(game: Game, user: Creature, spell: Spell) -> bool:
    calling = game.class_of(user)
    skilled = calling and calling.scrolls_from and calling.magic != spell.magic
    return bool(skilled) and spell.magic == "arcane"


def _can_read(game: Game, user: Creature, spell: Spell) -> bool:
    if (calling := game.class_of(user)) is None:
        return True
    if _as_a_thief(game, user, spell):
        return figures.level(game, user) >= calling.scrolls_from
    return calling.magic == spell.magic


def _use_up(play: Play, who: int, each: Usable) -> None:
    item = each.held.item and inventory.item_of(play.creature(who), each.held.item.id)
    if item and each.spell:
        spells = list(item.spells)
        spells.remove(each.spell.name)
        play.put_item(who, item := item.but(spells=tuple(spells)))
    else:
        triggers.spend(play, who, each.held)
    if item and not item.spells and {"potion", "scroll"}.intersection(item.types):
        inventory.remove(play, who, item, 1)


def _announce(play: Play, user: Creature, each: Usable, target: Creature) -> None:
    """The players see the thing that is used, and no more."""
    item, own = each.held.item, isinstance(user, Character)
    if item is None:
        known = own and not traits.is_unknown(each.held.label)
        told = "" if known else f"{user.name} does something."
        play.log("magic", f"{user.name} uses: {each.name}.", "", [user], told=told)
        return
    verb = "drinks" if "potion" in item.types else "reads" if "scroll" in item.types else "uses"
    verb = f"gives {target.name}" if verb == "drinks" and target.id != user.id else verb
    several = each.spell or len(of_item(play, item)) > 1
    text = f"{user.name} {verb}: {item.title}{f', {each.name}' if several else ''}."
    told = f"{user.name} {verb}: {item.seen.title}." if item.known_as else ""
    left = triggers.left(play, user, each.held)
    play.log("magic", text, "" if left is None else f"{max(0, left - 1)} left", [user], told=told)


def _mixes(play: Play, drinker: Creature, power: Power) -> bool:
    """A second lasting potion undoes both."""
    lasting = any(
        effect.kind == "condition" and effect.amount and not effect.secret
        for effect in within(power.effects)
    )
    if not lasting:
        return False
    if not status.lift_any(play, drinker.id, lambda held: conditions.is_any(held, ["potion"])):
        return False
    sick = Condition(_NAUSEA.what, made=_NAUSEA)
    status.give(play, drinker.id, sick, SICK_FROM_MIXING * clock.TURN)
    lasts = words.counted(SICK_FROM_MIXING, "turn")
    text = f"The potions undo each other. {drinker.name} is helpless for {lasts}."
    play.log("magic", text, who=[drinker])
    return True


def _read(play: Play, user: Creature, item: Item, spell: Spell, targets: list[Creature]) -> None:
    if "scroll" in item.types and _as_a_thief(play, user, spell):
        title, hint = f"Does {user.name} misread it?", f"{MISREAD} or less goes wrong."
        if play.roll("misread", "d100", title, user, hint).total <= MISREAD:
            triggers.remind(play, user, f"{user.name} misreads {spell.name}, with some odd result.")
            return
    casting.loose(play, user, spell, magic_items.least_level(play.book, spell), targets)


@action("use power")
def use(
    play: Play, who: int, name: str, item: int | None = None, targets: tuple[int, ...] = ()
) -> str:
    """`name` is the mark of one of the item's powers or spells, or of the user's own."""
    if item is not None:
        magic_items.charge(play, who, inventory.item_of(play.creature(who), item))
    user = play.at_outset(who)
    each = next((u for u in usable(play, user) if (u.mark, u.item) == (name, item)), None)
    if each is None:
        raise Refusal(f"{user.name} no longer has that.")
    power, thing = each.held.power, each.held.item
    aimed_at = working.aimed(play, user, power, targets)
    if reason := objection(play, user, each):
        play.forbid("unusable", reason, user)
    working.begin(play, user, power, each.barred_by)
    _announce(play, user, each, aimed_at[0])
    if power.touch and not each.spell and not working.touches(play, user, power, aimed_at[0]):
        return f"{user.name}'s {each.name}"
    _use_up(play, who, each)
    source = triggers.source_of(play, user, each.held)
    if thing and each.spell:
        _read(play, user, thing, each.spell, aimed_at)
    elif thing and "potion" in thing.types:
        if not _mixes(play, aimed_at[0], power):
            working.work(play, user, power, aimed_at, replace(source, types=("potion",)))
    else:
        if power.reach in ("foe", "foes"):
            status.tell_of_end(play, user, status.lapse(play, who, "it attacks"))
        working.work(play, user, power, aimed_at, source)
    return f"{user.name}'s {thing.seen.name.lower() if thing else each.name}"
