"""The party leaves a fight: withdrawal, retreat, evasion and pursuit."""

from msgspec import Struct

from rules import words
from rules.combat import attack, ending, order, sighting
from rules.creatures import inventory, status
from rules.engine import Game, Play, action, conditions, figures
from rules.library import power_text
from rules.model.creature import Condition, Creature
from rules.model.fight import MELEE, Foe, by_group
from rules.model.money import Purse
from rules.model.record import without
from rules.question import Pick, Question
from rules.refusal import Refusal

LONGEST_RUN = 30  # rounds
REST_AFTER_A_RUN = 3  # turns
TEMPTED_ON = 3  # or less, on a d6


class Race(Struct, frozen=True):
    """A runner covers a turn's movement in a round, and a party keeps to its slowest."""

    slowest: Creature
    pace: int
    theirs: int  # the fastest foe's
    mode: str  # such as "flying"

    def __str__(self) -> str:
        ours = f"The party runs {self.pace}′ a round ({self.slowest.name})"
        return f"{ours}, and they {self.theirs}′{f', {self.mode}' if self.mode else ''}."


def _ours(game: Game) -> list[Creature]:
    creatures = (game.creature(p.id) for p in game.the_fight.places if p.side == "party")
    return [creature for creature in creatures if creature.fate is None]


def _can_run(game: Game, creature: Creature) -> bool:
    free = creature.standing and not conditions.helpless(creature)
    return free and figures.movement(game, creature) > 0


def _chasers(game: Game) -> list[Foe]:
    return [foe for foe in order.facing_the_party(game) if not foe.has("charmed")]


def race(game: Game) -> Race:
    if not (runners := [creature for creature in _ours(game) if _can_run(game, creature)]):
        raise Refusal("Nobody in the party can run. End the fight to say what becomes of them.")
    slowest = min(runners, key=lambda creature: figures.movement(game, creature))
    fastest = max(_chasers(game), key=lambda foe: figures.movement(game, foe), default=None)
    theirs = figures.movement(game, fastest) if fastest else 0
    modes = [s.mode for s in game.monster(fastest).speeds if s.feet == theirs] if fastest else []
    return Race(slowest, figures.movement(game, slowest), theirs, min(modes, default=""))


@action("flee")
def flee(play: Play) -> str:
    fight, speeds = play.the_fight, race(play)
    if fight.in_melee:
        hint = "A withdrawal is at half pace, and the fight goes on. In a retreat nobody attacks, "
        hint += f"and foes have +2 to hit and ignore shields. {speeds}"
        title = "How does the party leave the melee?"
        if play.choose("flight", title, "Retreat", "Withdraw fighting", hint=hint):
            _withdraw(play, speeds)
            return "the withdrawal"
    sighting.unveil(play)
    runners = [creature for creature in _ours(play) if _can_run(play, creature)]
    play.log("combat", f"The party {'retreats' if fight.in_melee else 'runs'}.", "", runners)
    if fight.in_melee:
        _parting_blows(play, runners)
    if any(_can_run(play, creature) for creature in _ours(play)):
        _run(play, _carried(play))
    else:
        play.log("combat", "Nobody is left to run.")
    return "the flight"


def _withdraw(play: Play, speeds: Race) -> None:
    """Half of a round's move, which is a third of a turn's."""
    step = speeds.pace // 3 // 2
    fight = play.change_fight(distance=MELEE + step, engaged=False)
    text = f"The party withdraws {step} {fight.unit}, fighting."
    play.log("combat", text, f"Half of {speeds.slowest.name}'s {speeds.pace // 3}′ a round")


def _parting_blows(play: Play, runners: list[Creature]) -> None:
    """Those who have had their blow this round get no other. Between rounds, all have one."""
    fresh = not order.acting(play)
    spent = set() if fresh else {place.id for place in play.the_fight.places if place.acted}
    ready = [foe for foe in _chasers(play) if foe.id not in spent]
    title = f"{play.named(ready)} can strike at the party's backs."
    hint = "They have +2 to hit, and shields do not count. How many of each are in reach?"
    groups = by_group(ready)
    picks = tuple(
        Pick(play.called(each), tuple(map(str, range(len(each) + 1))), len(each)) for each in groups
    )
    question = Question("parting blows", title, hint, (), picks, ("They strike", "No blows"))
    if not ready or (answer := play.ask(question)).button:
        return
    for runner in runners:
        status.give(play, runner.id, "retreating")
        play.correct_outset(runner.id, conditions=play.creature(runner.id).conditions)
    for members, count in zip(groups, answer.picks, strict=True):
        if count and any(creature.standing for creature in _ours(play)):
            attack.volley(play, members[:count])
    for runner in runners:
        status.remove(play, runner.id, "retreating")


def _carried(play: Play) -> list[Creature]:
    """R6: a burden slows nobody, but each needs a bearer."""
    stuck = [creature for creature in _ours(play) if not _can_run(play, creature)]
    options = ("carried", "left, and captured", "left for dead")
    bearers = len(_ours(play)) - len(stuck)
    carried = ending.see_to(play, "stragglers", "What of those who cannot run?", stuck, options)
    if len(carried) > bearers:
        play.forbid("bearers", f"There are {len(carried)} to carry, and {bearers} to carry them.")
    if carried:
        play.log("combat", f"Carried along: {play.named(carried)}.", who=carried)
    return carried


def _run(play: Play, carried: list[Creature]) -> None:
    if (rounds := _chase(play, race(play))) is None:
        play.change_places((c.id for c in _ours(play)), acted=True)  # they spent the round running
        play.change_fight(distance=MELEE, engaged=False)
        return
    for creature in carried:
        if creature.down:
            status.bring_to_safety(play, creature.id)
    ending.get_up(play)
    ending.finish(play, ending.hostile_survivors(play.the_fight), rounds)


def _chase(play: Play, speeds: Race) -> int | None:
    """The rounds that it takes to get away, or None if the fight goes on."""
    fight, gain = play.the_fight, speeds.theirs - speeds.pace
    if not speeds.theirs or (gain < 0 and not fight.round):
        play.log("combat", "The party gets away.", f"Evasion. {speeds}")
        return 1
    title = f"{play.named(_chasers(play))}: a chase?"
    hint = words.dotted(str(speeds), fight.reaction)
    if play.choose("pursuit", title, "They give chase", "They let the party go", hint=hint):
        play.log("combat", "The party gets away, and is not followed.")
        return 1
    if gain < 0:
        play.log("combat", "The party outruns them, and is lost to sight.", str(speeds))
        return 1
    lead = MELEE if fight.in_melee else fight.distance or MELEE
    caught_in = -(-lead // gain) if gain else None
    return _pursued(play, speeds, caught_in if caught_in and caught_in <= LONGEST_RUN else None)


def _pursued(play: Play, speeds: Race, caught_in: int | None) -> int | None:
    outlook = f"catch up in {words.counted(caught_in, 'round')}" if caught_in else "keep pace"
    hint = f"{speeds} Food may stop the unintelligent, and treasure the intelligent."
    buttons = ["Run on", "Drop something", "Out of sight", "Turn and fight"]
    while (
        choice := buttons[play.choose("chase", f"They will {outlook}.", *buttons, hint=hint)]
    ) == "Drop something":
        if _tempted(play):
            return 1
        buttons.remove(choice)
    if choice == "Run on" and not caught_in:
        _exhaust(play)
        title = f"After {LONGEST_RUN} rounds the party can run no more."
        if play.choose("spent", title, "Out of sight", "Turn and fight") == 0:
            play.log("combat", "The party gets out of sight.")
            return LONGEST_RUN
    elif choice == "Out of sight":
        play.log("combat", "The party gets out of sight.")
        return 1
    caught = choice == "Run on" and caught_in
    play.log(
        "combat", "The party is caught." if caught else "The party turns to fight.", str(speeds)
    )
    return None


def _exhaust(play: Play) -> None:
    runners = [creature for creature in _ours(play) if _can_run(play, creature)]
    for runner in runners:
        status.give(play, runner.id, "exhausted")
    play.change_delve(rest_owed=REST_AFTER_A_RUN)
    text = f"{LONGEST_RUN} rounds of running: exhausted, until {REST_AFTER_A_RUN} turns of rest."
    play.log("combat", text, power_text.condition(play, Condition("exhausted")), runners)


def _tempted(play: Play) -> bool:
    haul = play.campaign.adventure
    food = [(c, item) for c in play.fighting for item in c.items if "food" in item.types]
    goods = [item for item in haul.items if item.kind == "valuable"]
    options = [f"A day of {c.name}'s {item.name.lower()}" for c, item in food]
    options += [inventory.shown(item) for item in goods]
    options += [f"The haul's coins: {haul.coins}"] if haul.coins.worth else []
    options.append("Something else")
    chosen = play.pick(
        "bait", "What is dropped?", options, "Choose what these monsters would want."
    )
    if chosen < len(food):
        inventory.remove(play, food[chosen][0].id, food[chosen][1], 1)
    elif chosen < len(food) + len(goods):
        play.change_adventure(items=without(haul.items, goods[chosen - len(food)].id))
    elif chosen < len(options) - 1:
        play.change_adventure(coins=Purse())
    roll = play.roll(
        "tempted", "d6", "Do they stop for it?", hint=f"{TEMPTED_ON} or less: they do."
    )
    stop = roll.total <= TEMPTED_ON
    news = "stop for what is dropped, and the party gets away" if stop else "ignore what is dropped"
    play.log("combat", f"They {news}.", f"{options[chosen]} · {roll}, needs {TEMPTED_ON} or less")
    return stop
