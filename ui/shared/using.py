"""Using an item or a power: a menu that does it at once, and a form for picking the targets."""

from collections.abc import Sequence
from functools import partial

from rules import words
from rules.engine import Action, Game, conditions
from rules.library import power_text
from rules.magic import using, working
from rules.magic.using import Usable
from rules.model.creature import Creature
from rules.model.power import Scene
from ui.desk import Desk
from ui.kit.controls import Entries
from ui.kit.handling import Handler
from ui.kit.pen import Pen
from ui.shared.aiming import PICKING, AimedForm


def _use(user: Creature, each: Usable, targets: Sequence[Creature]) -> Action:
    return using.use(user.id, each.mark, each.item, tuple(target.id for target in targets))


def _revives(each: Usable) -> bool:
    item, power = each.held.item, each.held.power
    healing = any(effect.kind in ("heal", "cure") for effect in power.effects)
    return bool(item and "potion" in item.types and healing and not power.text)


def potions_for(game: Game, fallen: Creature) -> Entries:
    """Any that a friend could pour down their throat."""
    return [
        (f"{user.name} gives: {using.title(game, user, each)}", _use(user, each, [fallen]))
        for user in working.friends(game, fallen)
        if conditions.able(user)
        for each in filter(_revives, using.usable(game, user))
    ]


def entries(
    desk: Desk, user: Creature, chosen: Sequence[Creature] = (), only: int | None = None
) -> Entries:
    """Each says whom it is aimed at. With `only`, those of that one item."""
    game, found = desk.game, list[tuple[str, Handler]]()
    usable = using.usable(game, user, None if only else "fight")
    usable = [each for each in usable if only in (None, each.item)]
    fallen = [c for c in working.friends(game, user) if c.down and c.id != user.id]
    for each in usable:
        power, title = each.held.power, using.title(game, user, each)
        targets = working.suited(game, user, power, chosen)
        if not targets:
            found.append(
                (f"{title}…", lambda each=each: desk.ask(UseForm(game, user, chosen, each)))
            )
            continue
        whom = "" if power.reach == "self" else f" → {game.named(targets)}"
        found.append((title + whom, _use(user, each, targets)))
        if _revives(each):
            found += [(f"{title} → {c.name}", _use(user, each, [c])) for c in fallen]
    if not usable:
        return [(f"{user.name} has nothing to use", None)]
    aim = ("Pick the targets first…", lambda: desk.ask(UseForm(game, user, chosen, usable[0])))
    return [*found, None, aim]


def press(desk: Desk, user: Creature, each: Usable) -> Handler:
    """What its button does: it is used at once, unless there is someone to be picked."""
    if each.held.power.reach == "self" or not each.held.power.effects:
        return _use(user, each, [user])
    return lambda: desk.ask(UseForm(desk.game, user, (), each))


def buttons(ui: Pen, desk: Desk, scene: Scene, people: Sequence[Creature]) -> None:
    """A card with one for each power that belongs there, if there are any."""
    game, by_name = desk.game, dict[str, list[tuple[Creature, Usable]]]()
    for user in people:
        for each in using.usable(game, user, scene):
            by_name.setdefault(each.mark, []).append((user, each))
    if not by_name:
        return
    with ui.card("House rules and powers", gap=4), ui.flow(gap=4):
        for users in by_name.values():
            who = [
                (f"{user.name}: {using.title(game, user, each)}", press(desk, user, each))
                for user, each in users
            ]
            power = users[0][1].held.power
            ui.menu(power.name, partial(list, who), "small", tip=power_text.power(game, power))


class UseForm(AimedForm):
    def __init__(
        self, game: Game, user: Creature, chosen: Sequence[Creature], first: Usable
    ) -> None:
        super().__init__(f"{user.name} uses something.", "Use it", game, user, chosen)
        self._usable, self.secret = using.usable(game, user), True
        self._choose(self._usable.index(first))

    def _choose(self, index: int) -> None:
        self._index = index
        self.aim(self._usable[index].held.power)

    def hint(self) -> str:
        power = self._usable[self._index].held.power
        return words.tidy(f"{PICKING} {power_text.power(self.game, power)} {power.text}")

    def draw(self, ui: Pen) -> None:
        titles = (using.title(self.game, self.user, each) for each in self._usable)
        ui.choice("What is used", dict(enumerate(titles)), self._index, self._choose, most=300)
        self.draw_targets(ui)

    def submit(self) -> object:
        each = self._usable[self._index]
        return using.use(self.user.id, each.mark, each.item, tuple(self.targets or ()))
