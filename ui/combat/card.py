"""The whole card of whoever is selected: figures to correct, saves to click, and powers."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy

from rules import words
from rules.combat import initiative, ranks, routines, tactics
from rules.creatures import edits, harm, inventory, saves, slots
from rules.engine import Game, figures, traits
from rules.library import descriptions, power_text
from rules.model.character import Character
from rules.model.creature import Creature
from rules.model.fight import Foe
from rules.model.monster import Attack, Monster
from rules.model.terms import SAVES, Peril, Save
from rules.typed_numbers import changed
from ui.combat.commands import CombatCommands
from ui.kit import keys
from ui.kit.handling import Handler
from ui.kit.pen import Pen
from ui.shared import chips, corrections, powers

_SAVES: dict[Save, tuple[str, Peril]] = {
    "death": ("Death", "poison"), "wands": ("Wands", "wands"), "paralysis": ("Paral.", "paralysis"),
    "breath": ("Breath", "breath"), "spells": ("Spells", "spells"),
}  # fmt: skip
_BRIEFS = 4
_HANDFUL, _FEW, _WIDE = 12, 2, 400  # foes, powers and pixels


def draw(ui: Pen, tab: CombatCommands, width: int, tall: bool) -> None:
    """On a `tall` screen, the other kinds in the fight follow it in brief."""
    game, who = tab.game, tab.game.find(tab.selection.about)
    tab.hit_points = None
    width = max(width, _WIDE) if not ui.small and _wordy(tab.desk.controller.game) else width
    with ui.column("card", role="card", pad=(8, 6), width=width), ui.scroll(gap=3):
        if who is None:
            ui.text("Click someone to see their card.")
        elif tab.desk.secrets_hidden and isinstance(who, Foe):
            ui.label(who.name, "foe")
            ui.text(f"Its figures are hidden. {keys.secrets()} shows them.")
        else:
            _figures(ui, tab, who)
            _saves(ui, game, who)
            _state(ui, game, who)
            if isinstance(who, Foe):
                _monster(ui, game, who)
            elif isinstance(who, Character):
                _character(ui, tab, who)
            own = who.group if isinstance(who, Foe) else None
            foes = game.fight.foes if game.fight and tall and not tab.desk.secrets_hidden else ()
            for foe in [*{f.group: f for f in foes if f.standing and f.group != own}.values()][
                :_BRIEFS
            ]:
                _brief(ui, game, game.monster(foe))


def _wordy(game: Game) -> bool:
    """Where the board has room to spare, a card with much to say takes some, all fight long."""
    if game.fight is None or len(game.fight.foes) > _HANDFUL:
        return False
    return any(len(traits.of_monster(game, group.monster)) > _FEW for group in game.fight.groups)


def _figures(ui: Pen, tab: CombatCommands, who: Creature) -> None:
    game, id, place = tab.game, who.id, tab.game.place(who.id)
    left = corrections.hp_shown(who)
    with ui.row("name", gap=0):
        role = "inline foe" if isinstance(who, Foe) else "inline name"
        ui.field("Name", who.name, partial(edits.rename, id), role, stretch=1)
        tab.hit_points = ui.field(
            "Hit points", f"{words.figure(left)} / {figures.max_hp(game, who)}",
            partial(corrections.set_hp, game, who), "inline name", width=84,
            tip="Type over it: 5, −2, or 5 / 8.", right=True,
        )  # fmt: skip

    def figure(name: str, value: object, change: Handler, tip: str = "") -> None:
        with ui.row(name, gap=1):
            ui.label(name, "small")
            ui.field(name, value, change, "inline small", hint="–", width=32, tip=tip)

    with ui.flow("figures", gap=1):
        armour = words.figure(figures.armour_class(game, who))
        figure(
            "AC",
            armour,
            partial(corrections.override, game, who, "AC"),
            figures.armour_shown(game, who),
        )
        figure("THAC0", figures.thac0(game, who), partial(corrections.override, game, who, "THAC0"))
        if place and game.the_fight.formation:
            rank = place.rank or 1
            figure("Rank", rank, lambda text: ranks.set_rank(id, changed(text, rank)))
        if place and game.the_fight.round and game.the_fight.system == "individual":
            count, tip = place.count or 0, f"Rolled on a d{initiative.die_for(game, who)}."
            figure(
                "Count",
                count or "",
                lambda text: initiative.set_count(id, changed(text, count)),
                tip,
            )
    facts = [f"{figures.movement(game, who)}′"]
    if isinstance(who, Foe):
        monster = game.monster(who)
        facts = [f"HD {monster.hit_dice}", descriptions.speeds(monster), f"Morale {monster.morale}"]
        if calling := game.class_of(who):
            facts[:2] = [f"{calling.name} {monster.level}", f"{figures.movement(game, who)}′"]
        facts += [monster.bulk, monster.alignment]
        facts += [tag for tag in monster.tags if tag in ("undead", "mindless")]
    elif isinstance(who, Character):
        facts = [figures.title(game, who), *facts, who.player]
    ui.text(words.dotted(*facts), "small")


def _saves(ui: Pen, game: Game, who: Creature) -> None:
    with ui.row("saves", gap=3):
        for column in SAVES:
            label, peril = _SAVES[column]
            label = label[0] if ui.small else label
            saving = saves.needed(game, who, peril)
            button = ui.button(
                f"{label}\n{saving.number}", harm.save((who.id,), peril), "save", stretch=1,
                name=f"Save against {column}: {saving.number}",
                tip=f"Roll {who.name}'s save. It {saving.wanted}.",
                why_not=f"{who.name} is dead." if game.as_it_was(who).dead else "",
            )  # fmt: skip
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)


def _state(ui: Pen, game: Game, who: Creature) -> None:
    with ui.flow("state", gap=3):
        known = chips.conditions_of(game, who)
        for text, tone in chips.in_play(game, who):
            ui.chip(text, tone, power_text.condition(game, known[text]) if text in known else "")


def _attacks(game: Game, foe: Foe) -> str:
    def told(attack: Attack) -> str:
        left = tactics.uses_left(game, foe, attack)
        return words.dotted(descriptions.blow(attack), descriptions.attack(game, attack, left))

    if game.class_of(foe):
        return routines.shown(game, foe)
    each = (
        "\n".join(map(told, routine))
        if any(attack.riders or attack.note or attack.uses or attack.chance for attack in routine)
        else ", ".join(map(descriptions.blow, routine))
        for routine in game.monster(foe).routines
    )
    return "\nor ".join(each) or "None."


def _monster(ui: Pen, game: Game, foe: Foe) -> None:
    monster = game.monster(foe)
    treasure = f"Treasure {monster.treasure}" if monster.treasure else ""
    _section(ui, "ATTACKS", _attacks(game, foe))
    _magic(ui, game, foe)
    powers.draw(ui, game, powers.in_play(game, monster), monster.powers, brief=True)
    ui.text(words.dotted(f"{monster.award:,} XP", treasure, monster.note), "small")


def _magic(ui: Pen, game: Game, who: Creature) -> None:
    if ready := [slots.form(game, who, slot) for slot in who.prepared if not slot.spent]:
        _section(ui, "SPELLS READY", ", ".join(ready))
    if items := [inventory.shown(item) for item in who.items if item.enchanted]:
        _section(ui, "MAGIC ITEMS", "; ".join(items))


def _brief(ui: Pen, game: Game, monster: Monster) -> None:
    with ui.column("brief", gap=3, pad=(0, 5)):
        ui.rule()
        ui.label(monster.everyday_name, "foe")
        ui.text(
            words.dotted(
                f"HD {monster.hit_dice}", descriptions.speeds(monster), f"Morale {monster.morale}"
            ),
            "small",
        )
        run, _ = power_text.shares(game, powers.in_play(game, monster))
        said = " ".join(filter(None, [*(text for _, text in run), monster.powers]))
        ui.text(said or "No powers.", "prose")


def _character(ui: Pen, tab: CombatCommands, who: Character) -> None:
    _section(ui, "ATTACKS", routines.shown(tab.game, who))
    _magic(ui, tab.game, who)
    ui.button("Open the sheet", partial(tab.desk.host.go, "Party", who.id), "link")


def _section(ui: Pen, caption: str, text: str) -> None:
    ui.label(caption, "section")
    ui.text(text, "prose")
