"""R21: days in town, the flat charge, and sleeping rough."""

from collections.abc import Iterable

from rules import words
from rules.clock import DAY
from rules.creatures import accounts, effects, events, harm, rolling, savings, slots, status, timers
from rules.engine import Play, action, figures
from rules.model.character import Character
from rules.model.money import Purse, money
from rules.question import Throw
from rules.refusal import Refusal
from rules.town import forecast, hiring
from rules.town.forecast import Stay

WEEK = 7


@action("spend days")
def spend_days(
    play: Play, days: int, charged: tuple[int, ...], payers: dict[int, int] | None = None
) -> str:
    """`payers` names, for a character, the friend who pays their board."""
    forecast.check_days(days)
    if play.busy:
        raise Refusal(play.busy)
    if play.away:
        out = "on the road" if play.campaign.journey else "still out on an adventure"
        play.forbid("still out", f"The party is {out}.")
    days = events.days_before_a_stop(play, days)
    timers.warn(play, days * DAY)
    stays = list(forecast.reckon(play, days, charged, payers or {}).values())
    spell = words.counted(days, "day")
    play.log("heading", f"{spell} in {play.location.name}", tale="story")
    # Wages first, since a retainer may pay a friend's board out of them.
    for stay in stays:
        _pay_wages(play, stay)
    for stay in stays:
        _pay_board(play, stay, spell)
    timers.pass_nights(play, [stay.character for stay in stays], days, "night in town")
    living = [stay for stay in stays if play.character(stay.character.id).active]
    heal(play, living)
    for stay in living:
        id = stay.character.id
        slots.regain(play, id)
        status.lift(play, id, "weary", "exhausted", "footsore", "fled")
        sleep_rough(play, id, stay.rough)
    hiring.disperse(play)
    play.change(days_in_town=play.campaign.days_in_town + days)
    play.change_delve(since_rest=0, since_check=0, encounter=None, marched=0, forced=False)
    return f"{spell} in town"


def _pay_board(play: Play, stay: Stay, spell: str) -> None:
    who = stay.character
    for id, copper in stay.board.items():
        own = id == who.id
        savings.draw(play, id, copper)
        payer = accounts.pay(play, id, copper, f"Board{'' if own else f' for {who.name}'}, {spell}")
        whose = "" if own else f"{who.name}'s "
        text = f"{payer.name} pays {money(copper)} for {whose}board."
        play.log("downtime", text, who=[who, payer])
    if stay.from_fund:
        savings.pay_from_fund(play, stay.from_fund)
        text = f"The common fund pays {money(stay.from_fund)} for {who.name}'s board."
        play.log("downtime", text, who=[who])


def _pay_wages(play: Play, stay: Stay) -> None:
    who = stay.character
    if who.service and (stay.wages or stay.unpaid):
        employer = play.character(who.service.employer)
        savings.draw(play, employer.id, stay.wages)
        accounts.hand_over_wages(play, who, stay.wages, stay.unpaid)
        owing = accounts.owing(stay.unpaid)
        text = f"{employer.name} pays {who.name} {money(stay.wages)} in wages{owing}."
        play.log("downtime", text, who=[employer, who])


def heal(play: Play, stays: list[Stay]) -> None:
    """1d3 for each day of rest. No more dice are rolled than could be needed."""
    hurt = []
    for stay in stays:
        who = play.character(stay.character.id)
        if missing := figures.max_hp(play, who) - max(who.hp, 0):
            hurt += [(stay, who, missing)] if stay.rested else []
        else:
            _convalesce(play, who.id, who.days_rested + stay.rested)
    throws = [_nights(play, who, stay.rested, missing) for stay, who, missing in hurt]
    for (stay, who, missing), roll in zip(
        hurt, play.roll_all("healing", "Healing.", throws), strict=True
    ):
        gained = harm.restore(play, who.id, roll.total * harm.rate(play, who, "rest") // 100)
        play.keep(roll)
        play.log("downtime", f"{who.name} regains {gained} hp.", play.rolled(), [who])
        taken = _days_to_heal(roll.faces, missing) or min(stay.rested, missing)
        _convalesce(play, who.id, stay.rested - taken if gained == missing else 0)


def _nights(play: Play, who: Character, days: int, missing: int) -> Throw:
    if harm.rate(play, who, "rest") < 100:
        return play.throw(who.name, f"{min(days, 1000)}d3", who)
    return harm.healing(play, who.name, f"{min(days, missing, 1000)}d3", who, who)


def _days_to_heal(faces: Iterable[int], missing: int) -> int | None:
    for day, face in enumerate(faces, 1):
        if (missing := missing - face) <= 0:
            return day
    return None


def _convalesce(play: Play, id: int, days: int) -> None:
    """R20: a week at full hit points ends half movement, but never a death clock."""
    who = play.character(id)
    if not any(wound.half_movement for wound in who.wounds):
        days = 0
    elif days >= WEEK:
        who = who.but(wounds=tuple(wound.but(half_movement=False) for wound in who.wounds))
        play.log("wound", f"{who.name} has rested a week, and moves freely again.", who=[who])
        days = 0
    if (rested := who.but(days_rested=days)) != play.character(id):
        play.put(rested)


def sleep_rough(play: Play, id: int, nights: int) -> None:
    if not nights:
        return
    who = play.character(id)
    rolls = forecast.rough_rolls(play, who, nights)
    play.put(who.but(slept_rough=play.campaign.stay))
    note = "" if rolls else "Already rolled for in this stay"
    text = f"{who.name} sleeps rough: {words.counted(nights, 'night')}."
    play.log("downtime", text, note, [who], tale="town")
    table = play.table_for("sleeping-rough")
    for _ in range(rolls):
        if play.character(id).active:
            row, detail = rolling.roll_on(play, table, who, title=f"{who.name} sleeps rough.")
            play.log("downtime", f"{who.name}: {rolling.told(row)}", detail, [who], tale="town")
            effects.take_row(play, id, table, row)


def charge(play: Play, who: Iterable[int], copper: int, payers: dict[int, int]) -> None:
    """One who cannot meet the charge pays what there is, and sleeps rough."""
    for id in who:
        if (character := play.character(id)).statue:
            continue
        friend = play.character(payers.get(id, id))
        payer = friend if savings.means(play, friend) >= copper else character
        if savings.means(play, payer) < copper <= savings.fund_here(play):
            savings.pay_from_fund(play, copper)
            text = f"The common fund pays {money(copper)}: upkeep for {character.name}."
            play.log("downtime", text, who=[character])
            continue
        savings.draw(play, payer.id, copper)
        reason = "Upkeep" if payer.id == id else f"Upkeep for {character.name}"
        paid = accounts.pay_what_can_be(play, payer.id, copper, reason)
        short = f" of {money(copper)}" if paid < copper else ""
        text = f"{payer.name} pays {money(paid)}{short}: {reason[0].lower()}{reason[1:]}."
        play.log("downtime", text, who=[character, payer])
        sleep_rough(play, id, int(paid < copper))


@action("flat charge")
def flat_charge(
    play: Play, who: tuple[int, ...], amount: str, payers: dict[int, int] | None = None
) -> str:
    copper = Purse.parse(amount).worth
    if not who or not copper:
        raise Refusal("Give a sum, and tick those who are to pay it.")
    charge(play, who, copper, payers or {})
    return f"charging {money(copper)}"
