"""The end of an adventure, in one step."""

from rules import limits, words
from rules.adventure import division, haul, pay_day
from rules.adventure.division import Portion
from rules.adventure.pay_day import Hand
from rules.characters import gear
from rules.combat import ending
from rules.creatures import accounts, inventory, levels, retinue, savings, status, triggers
from rules.engine import Play, action
from rules.model.money import Purse, money
from rules.model.world import Adventure, Plan
from rules.refusal import Refusal
from rules.town import retainers


@action("set plan")
def set_plan(play: Play, plan: Plan) -> str:
    bonuses = plan.bonuses.values()
    if not all(0 <= share <= 1_000 for share in plan.shares.values()):
        raise Refusal("A share is from 0 to 1,000%.")
    limits.experience(plan.extra_xp)
    limits.modifiers(*(bonus.modifier for bonus in bonuses))
    if plan.to_fund < 0 or any(bonus.amount < 0 for bonus in bonuses):
        raise Refusal("A sum cannot be below nothing.")
    play.change_adventure(plan=plan)
    return "the change to the division"


@action("end adventure")
def end_adventure(play: Play) -> str:
    if play.fight:
        raise Refusal("A fight is under way. End it first.")
    for fight in play.campaign.fights:
        ending.break_off(play, fight)
    adventure, reckoning = play.campaign.adventure, division.reckon(play)
    hands = pay_day.reckon(play, reckoning)
    if not reckoning.portions:
        play.forbid("nobody home", "Nobody has come home, so the haul and its XP are lost.")
    play.log("heading", "The adventure ends")
    sums = reckoning.sums
    over = f" · {reckoning.xp_over:,} over" if reckoning.xp_over else ""
    text = f"{reckoning.xp:,} XP and {adventure.coins} to divide."
    play.log("adventure", text, sums + over, tale="spoils")
    for portion in reckoning.portions:
        _receive(play, portion)
    common = [gear.unidentified(play, item) for item in reckoning.unclaimed]
    savings.add(play, None, play.location.id, Purse.of(reckoning.to_fund), *common)
    if reckoning.to_fund:
        play.log("adventure", f"{money(reckoning.to_fund)} goes to the common fund.", tale="spoils")
    if common:
        text = f"In the common fund, for now: {'; '.join(map(inventory.told, common))}."
        play.log(
            "adventure", text, "; ".join(filter(None, map(inventory.untold, common))), tale="spoils"
        )
    for hand in hands:
        _settle_up(play, hand)
    triggers.befall(play, [each.character for each in reckoning.portions], "adventure ends")
    for character in play.roster:
        if (service := character.service) and character.has("fled"):
            play.put(retinue.placed(play, character.but(service=service.but(waits=False))))
        status.lift(play, character.id, "fled", "weary", "exhausted", "footsore")
    play.change(adventure=Adventure(), stay=play.campaign.stay + 1, days_in_town=0)
    lasting = tuple(light for light in play.campaign.delve.lights if light.ends is None)
    play.change_delve(turns=0, since_rest=0, since_check=0, lights=lasting, encounter=None)
    play.change_delve(room=None, told="", marched=0, forced=False)
    return "ending the adventure"


def _receive(play: Play, portion: Portion) -> None:
    who = portion.character
    cap = levels.ceiling(play, who) if who.level else None
    play.put(who.but(xp=who.xp + portion.xp, xp_ceiling=cap))
    accounts.earn(play, who.id, Purse.of(portion.copper), "Share of the spoils")
    goods = [gear.unidentified(play, item) for item in portion.items]
    for item in goods:
        inventory.add(play, who.id, item)
    gains = [f"{portion.xp:,} XP", *([money(portion.copper)] if portion.copper else [])]
    notes = [
        f"{portion.base:,} XP {words.signed(portion.bonus)}%" if portion.bonus else "",
        "held to the one-level cap" if portion.capped else "",
        *map(inventory.untold, goods),
    ]
    takes = f" Also: {'; '.join(haul.shown(item.seen) for item in goods)}." if goods else ""
    text = f"{who.name} gains {words.listed(gains)}.{takes}"
    play.log("adventure", text, words.dotted(*notes), [who], tale="spoils")


def _settle_up(play: Play, hand: Hand) -> None:
    """The wage of the adventure, or of its last day; then R10's check to stay."""
    retainer, employer, wage, bonus = hand.retainer, hand.employer, hand.wage, hand.bonus
    name = retainer.name
    if wage:
        unpaid = accounts.pay_wages(play, retainer, wage)
        owing = accounts.owing(unpaid)
        text = f"{employer.name} pays {name} {money(wage - unpaid)} in wages{owing}."
        play.log("adventure", text, who=[employer, retainer])
    retainer, service = retainers.service_of(play, retainer.id)
    play.put(retainer.but(service=service.but(morale_due="")))
    if employer.fate:
        return
    if bonus.amount:
        accounts.pay(play, employer.id, bonus.amount, f"A bonus for {name}")
        accounts.earn(play, retainer.id, Purse.of(bonus.amount), "A bonus")
    stays, detail = retainers.holds(play, retainer.id, f"Does {name} stay on?", bonus.modifier)
    detail += f" · bonus {money(bonus.amount)}" if bonus.amount else ""
    if not stays:
        status.meet_fate(play, retainer.id, "dismissed", f"left {employer.name}'s service")
    news = "stays in" if stays else "leaves"
    text = f"{name} {news} {employer.name}'s service."
    play.log("hiring", text, detail, [retainer, employer], tale=None if stays else "town")
