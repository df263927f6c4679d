"""Effects that leave a wound on the sheet: lost scores and limbs, and death clocks."""

from collections.abc import Sequence

from rules import clock, words
from rules.creatures import amounts, status
from rules.creatures.source import Source
from rules.engine import Play, figures
from rules.model.character import Character
from rules.model.creature import Limb, Wound, ailments_among
from rules.model.power import Effect
from rules.model.terms import ABILITIES

KINDS = ("lose score", "half movement", "lose limb", "death clock")


def inflict(play: Play, id: int, effects: Sequence[Effect], source: Source) -> None:
    """They make one wound between them."""
    types = {*source.types, *(each for effect in effects for each in effect.types)}
    ailment = next(iter(ailments_among(types)), None)
    name = ailment.capitalize() if ailment else source.label
    cause = f"{source.by.name}'s {ailment}" if ailment and source.by else source.name
    cause = "" if cause == name else cause
    wound = Wound(play.new_id(), name, play.clock, ailment=ailment, cause=cause)
    wound = wound.but(unseen=status.names_the_unseen(play, cause))
    victim = play.creature(id)
    news = []
    for effect in effects:
        if effect.kind == "lose score":
            lost = amounts.roll(
                play, effect, source, f"How much {effect.what} does {victim.name} lose?", victim
            )
            ability = next(each for each in ABILITIES if each == effect.what)
            wound = wound.but(losses=(*wound.losses, (ability, lost)))
            news.append(f"{ability} −{lost}")
        elif effect.kind == "half movement":
            wound = wound.but(half_movement=True)
            news.append("half movement")
        elif effect.kind == "lose limb":
            wound = wound.but(limbs=(*wound.limbs, *_limbs(play, victim.name, effect.what)))
        elif effect.kind == "death clock":
            title = f"How many {effect.unit} has {victim.name}?"
            left = max(1, amounts.roll(play, effect, source, title, victim))
            wound = wound.but(dies_at=play.clock + left * clock.UNITS[effect.unit])
            remedy = "cured" if ailment else "treated"
            news.append(f"dead in {words.counted(left, effect.unit[:-1])} unless {remedy}")
    victim = victim.but(wounds=(*victim.wounds, wound))
    if isinstance(victim, Character) and "arm" in wound.limbs:
        play.strike_away(victim, figures.in_hand(victim))
        victim = _let_go(victim)
    play.put(victim)
    if news:
        play.log("wound", f"{victim.name}: {', '.join(news)}.", play.rolled(), [victim])


def _let_go(maimed: Character) -> Character:
    """Of what was in hand, one weapon stays if there is a hand left for it."""
    light = [item for item in figures.in_hand(maimed) if not item.two_handed]
    kept = light[:1] if maimed.lost("arm") < 2 else []
    items = [i.but(in_use=False) if i.damage and i not in kept else i for i in maimed.items]
    return maimed.but(items=tuple(items))


def _limbs(play: Play, name: str, what: str) -> tuple[Limb, ...]:
    if what != "two":
        return ("arm",) if what == "arm" else ("leg",)
    pairs: tuple[tuple[Limb, ...], ...] = (("arm", "leg"), ("arm", "arm"), ("leg", "leg"))
    options = ("An arm and a leg", "Both arms", "Both legs")
    return pairs[play.choose("limbs", f"Which limbs does {name} lose?", *options)]
