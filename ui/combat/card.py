"""The line under the combat table: who attacks whom with what, and the chance."""

from functools import partial
from typing import Any

from rules import words
from rules.combat import odds, order, ranks, routines
from rules.combat.routines import Routine
from rules.engine import Game, figures
from rules.model.character import Character
from rules.model.creature import Creature
from rules.model.fight import Foe
from rules.words import signed
from ui.combat.selection import Selection
from ui.desk import by_id
from ui.kit.pen import Pen


def _chance(
    game: Game, selection: Selection, actor: Creature, routine: Routine
) -> tuple[str, str, str]:
    """The text, its role, and the arithmetic."""
    target = next(iter(selection.targets(game)), None)
    if not routine.blows:
        return "has no attack", "dim", ""
    blow = ranks.blows(game, actor)[0]
    if reason := ranks.objection(game, actor, blow):
        return "out of reach", "bad", reason
    if blow.attack.automatic:
        return "needs no roll", "dim", "Select all whom it reaches."
    if target is None:
        return "reports the AC hit", "dim", ""
    reckoned = odds.reckon(game, actor, blow, target, selection.aim)
    if reckoned.certain:
        return "cannot miss", "good", ""
    parts = [f"{signed(amount)} {why}".strip() for amount, why in reckoned.parts if amount]
    sums = f"The matrix gives {reckoned.needs}. To the roll: {', '.join(parts) or 'nothing'}."
    if blow.weapons != routine.weapons:
        sums += f" Only the {blow.weapons[0].name.lower()} reaches."
    return f"needs {reckoned.on_the_die} ({reckoned.chance}%)", "strong", sums


def facts(game: Game, creature: Creature) -> str:
    parts = [f"THAC0 {figures.thac0(game, creature)}", f"{figures.movement(game, creature)}′"]
    if isinstance(creature, Foe):
        monster = game.monster(creature)
        parts += [f"HD {monster.hit_dice}", f"Morale {monster.morale}", monster.powers]
    elif isinstance(creature, Character):
        weapon = next(iter(routines.current(game, creature).weapons), None)
        if weapon and weapon.ammunition and game.rules.count_ammunition:
            left = creature.carried(weapon.ammunition)
            parts.append(f"{left.quantity if left else 'no'} {weapon.ammunition}")
        parts += [slot.name for slot in creature.prepared if not slot.spent]
    return words.dotted(*parts)


def draw(
    ui: Pen, game: Game, selection: Selection, actor: Creature, narrow: bool, veiled: bool
) -> None:
    def change_aim(field: str, value: Any) -> None:
        selection.aim = selection.aim.but(**{field: value})

    fight = game.fight
    here = [game.creature(p.id) for p in order.ranked(game, fight.places)] if fight else game.party
    routine, targets = routines.current(game, actor), selection.targets(game)
    with ui.flow("attack") if narrow else ui.row("attack", gap=6):
        actors = by_id(c for c in here if not c.fate or c.id == actor.id)
        ui.choice(
            "Who acts",
            actors,
            actor.id,
            partial(selection.take_up, game),
            tip="← and → change it.",
            most=150,
        )
        ui.label("attacks", "dim")
        options: dict[int | None, str] = {None: "no target"}
        options.update(
            by_id(c for c in here if not game.as_it_was(c).fate and c.id != actor.id).items()
        )
        if len(targets) > 1:
            options[targets[0].id] = f"{len(targets)} targets"
        ui.choice("Target", options, targets[0].id if targets else None, selection.aim_at, most=150)
        ui.label("with", "dim")
        titles = [each.title for each in routines.of(game, actor)]
        held = titles.index(routine.title) if routine.title in titles else None
        if veiled and isinstance(actor, Foe):
            titles = [f"attack {number}" for number, _ in enumerate(titles, 1)]
        choose = partial(routines.choose, actor.id)
        ui.choice(
            "Weapon", dict(enumerate(titles)), held, choose, tip="W takes up the next.", most=150
        )
        text, role, sums = ("", "", "") if veiled else _chance(game, selection, actor, routine)
        ui.label(text, role, tip=sums, stretch=1).setMinimumWidth(ui.look.px(116))
        if routine.missile:
            feet = next((weapon.ranges for weapon in routine.weapons), None) or ("", "", "")
            bands = {
                band: f"{band} {f'{far}′' if far else ''}".strip()
                for band, far in zip(odds.RANGES, feet, strict=True)
            }
            tip = "Short range is +1 to hit, and long −1."
            ui.choice("Range", bands, selection.aim.range, partial(change_aim, "range"), tip=tip)
        else:
            tip = odds.from_behind(game, actor)
            ui.check("Behind", selection.aim.behind, partial(change_aim, "behind"), tip=tip)
        ui.number(
            "Modifier to hit", selection.aim.modifier, partial(change_aim, "modifier"), -20, 20,
            signed=True, tip="For this attack. + and − change it.",
        )  # fmt: skip
