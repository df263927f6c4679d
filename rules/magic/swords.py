"""A sentient sword's struggle with whoever holds it."""

from rules import words
from rules.creatures import inventory, triggers
from rules.engine import Play, action, figures, traits
from rules.model.item import Mind
from rules.refusal import Refusal

WHEN = (
    "at first touch, at half hit points, on gaining another magic weapon, when its purpose "
    "applies, and at each use by someone of another alignment"
)


def shown(mind: Mind) -> str:
    tongues = (
        f"speaks {words.counted(mind.languages + 1, 'language')}" if mind.languages else "empathy"
    )
    burns = "1d6" if mind.alignment == "Neutral" else "1d6 (2d6 if it is the opposite)"
    facts = words.dotted(
        mind.alignment, f"INT {mind.intelligence}", f"Ego {mind.ego}", tongues,
        "reads, magic too" if mind.intelligence > 10 else "",
        mind.purpose and f"slays {mind.purpose}",
    )  # fmt: skip
    return f"{facts}. A holder of another alignment takes {burns} a round. Contest wills {WHEN}."


@action("contest wills")
def contest(play: Play, who: int, item: int) -> str:
    holder = play.creature(who)
    sword = inventory.item_of(holder, item)
    if (mind := sword.mind) is None:
        raise Refusal(f"{sword.title} has no mind.")
    most = figures.max_hp(play, holder)
    alien = "0" if mind.alignment in traits.tags(play, holder) else "1d10"
    hurt = "2d4" if holder.hp * 2 < most else "1d4" if holder.hp < most else "0"
    its = mind.will + play.roll_secretly("will", alien, "The sword's will.").total
    own = figures.score(holder, "STR") + figures.score(holder, "WIS")
    own -= play.roll_secretly("will", hurt, "The holder's wounds.").total
    text = f"{holder.name} {'is mastered by' if its > own else 'masters'} the sword."
    play.log(
        "magic", text, words.dotted(f"{own} against its {its}", play.rolled()), [holder], "secret"
    )
    if its > own:
        triggers.remind(play, holder, f"The sword rules {holder.name}, until the cause has passed.")
    return "the contest of wills"
