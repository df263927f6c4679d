"""What a trial says when a rule asks the DM."""

from rules.creatures.status import TREATED
from rules.engine import Game, traits
from rules.question import Question
from rules.trials import magic
from rules.trials.plan import Plan


def _costly(game: Game, asks: str) -> bool:
    powers = (held.power for who in game.fighting for held in traits.held(game, who))
    return any(p.asks == asks and (p.charges or p.price or p.spends) for p in powers)


def button(game: Game, plan: Plan, question: Question, over: bool) -> int:
    """The first, but for these. `over` is for once the fight has been decided."""
    buttons = question.buttons
    match question.name:
        case "splinter":
            return question.dire
        case "spend":
            return plan.items or not _costly(game, question.title)
        case "remedy":
            return buttons[0] != TREATED
        case "death clock":
            return 1 if buttons[1] == TREATED and (over or not game.fight) else 2
        case "too late":
            return 1 if over or not game.fight else 2
        case "out of turn" | "declared":  # first aid
            return over
        case "pursuit":
            return not plan.chased
        case "chase":
            return buttons.index("Drop something") if "Drop something" in buttons else 0
    return 0


def picks(game: Game, plan: Plan, question: Question) -> tuple[int, ...]:
    count = len(question.picks)
    match question.name:
        case "caught":
            theirs = any(pick.label == c.name for c in game.fighting for pick in question.picks)
            within = magic.caught(plan, count) if theirs else count
            return tuple(int(n >= within) for n in range(count))
        case "choice":  # the first is the worst for a victim, as to meet a gaze is
            wary = not (game.fight and game.fight.free_round and game.fight.ambush == "monsters")
            return tuple(int(wary and len(pick.options) > 1) for pick in question.picks)
        case "stragglers":
            ours = (game.creature(id) for id, p in game.places.items() if id and p.side == "party")
            bearers = sum(not each.fate for each in ours) - count
            return tuple(0 if n < bearers else 2 for n in range(count))
    return question.defaults
