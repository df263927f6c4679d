"""The menus of less common things: for the selected, and for the fight."""

from collections.abc import Sequence
from functools import partial

from rules.characters import gear
from rules.combat import attack, initiative, meeting, muster, order, ranks, sighting
from rules.creatures import edits, levels, slots, status, triggers
from rules.engine import figures, traits
from rules.library import npcs
from rules.magic import casting
from rules.model.character import Character
from rules.model.creature import Creature, FateKind
from rules.model.fight import Fight, Foe
from rules.model.terms import SAVES, Figure
from ui.desk import Desk
from ui.forms import Ask, Form
from ui.kit.controls import Entries
from ui.kit.handling import Handler
from ui.shared import corrections, creature_forms
from ui.shared.casting import CastForm

_FIGURES: tuple[Figure, ...] = ("AC", "THAC0", "movement", *SAVES)


def _ask_figure(desk: Desk, creature: Creature) -> None:
    now = {name: figures.figure(desk.game, creature, name) for name in _FIGURES}
    options = {
        name: f"{'Save: ' if name in SAVES else ''}{name} {value}" for name, value in now.items()
    }
    fields = Ask("Figure", "AC", options), Ask("Set to", hint="empty: derived")
    title = f"Set a figure of {creature.name}'s."
    change = partial(corrections.override, desk.game, creature)
    desk.ask(Form(title, "Set it", change, *fields, secret=isinstance(creature, Foe)))


def _ask_hp(desk: Desk, creature: Creature) -> None:
    most = figures.max_hp(desk.game, creature)
    now = Ask("Hit points", f"{corrections.hp_shown(creature)} / {most}")
    title = f"Correct {creature.name}'s hit points."
    change = partial(corrections.set_hp, desk.game, creature)
    desk.ask(Form(title, "Set them", change, now, secret=isinstance(creature, Foe)))


def _ask_name(desk: Desk, creature: Creature) -> None:
    name, rename = Ask("Name", creature.name, width=260), partial(edits.rename, creature.id)
    desk.ask(Form(f"Rename {creature.name}.", "Rename", rename, name))


def _ask_item(desk: Desk, foe: Foe) -> None:
    names = tuple(dict.fromkeys(item.title for item in desk.game.book.open_magic_items.values()))
    field = Ask("Item", hint="Wand of Fear (5 charges)", width=300, suggestions=names)
    desk.ask(
        Form(f"{foe.name} has an item.", "Add it", partial(gear.add, foe.id), field, secret=True)
    )


def _ask_spells(desk: Desk, foe: Foe) -> None:
    ready = ", ".join(slots.form(desk.game, foe, slot) for slot in foe.prepared if not slot.spent)
    field, change = (
        Ask("Spells", ready, hint="Sleep, Web", width=420),
        partial(npcs.set_spells, foe.id),
    )
    desk.ask(Form(f"{foe.name}'s spells.", "Set them", change, field, secret=True))


def for_selected(desk: Desk, who: Sequence[Creature]) -> Entries:
    if not who:
        return [("Click someone first", None)]
    game, ids, one = desk.game, tuple(creature.id for creature in who), who[0]
    foes = all(isinstance(creature, Foe) for creature in who)
    fates: tuple[FateKind, ...] = ("fled", "surrendered", "dead") if foes else ("captured", "dead")
    marks: Entries = [(fate.capitalize(), status.set_fate(ids, fate)) for fate in fates]
    entries: Entries = [
        *creature_forms.menu(desk, who),
        ("Mark as", marks),
        ("Drain a level", levels.drain_level(one.id)),
        None,
        ("Correct the hit points…", partial(_ask_hp, desk, one)),
        ("Rename…", partial(_ask_name, desk, one)),
        ("Set AC, THAC0 or a save…", partial(_ask_figure, desk, one)),
    ]
    if (place := game.place(one.id)) is None:
        return entries
    targets = [(c.name, attack.set_target(ids, c.id)) for c in order.opponents(game, place)]
    return [
        *entries,
        None,
        ("Rank", [(str(rank), ranks.set_rank(one.id, rank)) for rank in range(1, 7)]),
        ("Set the target", [*targets, None, ("Spread out", attack.set_target(ids, None))]),
        *(
            _for_foe(desk, one, ids)
            if isinstance(one, Foe) and foes and not desk.secrets_hidden
            else ()
        ),
        *(_for_character(desk, one) if isinstance(one, Character) else ()),
        ("Take out of the fight", muster.remove(ids)),
    ]


def _for_foe(desk: Desk, foe: Foe, ids: tuple[int, ...]) -> Entries:
    game, place = desk.game, desk.game.place(foe.id)
    assert place
    monster, evil = game.monster(foe), traits.is_evil(game, foe)
    speeds = [
        (f"{speed.feet}′ {speed.mode}".strip(), muster.set_speed(foe.id, index))
        for index, speed in enumerate(monster.speeds)
    ]
    marking = "Dies at 0 hp" if foe.marked else "Saves against death, as a character does"
    known = partial(desk.host.open, "rulebook", "monsters", monster.key)
    return [
        *([] if foe.seen else [("Show to the players", sighting.hide(ids, False))]),
        *([] if foe.hidden else [("Hide from the players", sighting.hide(ids, True))]),
        (marking, muster.mark(foe.id, not foe.marked)),
        ("Change sides", muster.change_side(foe.id, order.other(place.side))),
        (f"Count as {'not ' if evil else ''}evil for spells", muster.set_evil(foe.id, not evil)),
        ("Give it an item…", partial(_ask_item, desk, foe)),
        ("Its spells…", partial(_ask_spells, desk, foe)),
        *([("Moving at", speeds)] if len(speeds) > 1 else []),
        ("Look up in the bestiary", known if monster.key in game.bestiary else None),
    ]


def _for_character(desk: Desk, character: Character) -> Entries:
    place = desk.game.place(character.id)
    if place and place.declared:
        return [("Declare no spell", casting.declare(character.id, None))]
    if character.prepared:
        return [
            ("Declare a spell…", lambda: desk.ask(CastForm(desk.game, character, declaring=True)))
        ]
    return []


def for_fight(desk: Desk, fight: Fight, split: Handler) -> Entries:
    game = desk.game
    surprise: Entries = [
        ("Roll for it", initiative.roll_surprise()),
        ("The party", initiative.set_surprised("party")),
        ("The monsters", initiative.set_surprised("monsters")),
        ("Neither", initiative.set_surprised(None)),
    ]
    asked = any(key.endswith("?") for key in fight.known)
    others = [f for f in game.campaign.fights if f.paused and (f.round or f.room is None)]
    absent = [c for c in game.party if c.id in fight.left]
    return [
        ("Parley: roll a reaction" if fight.round else "Meet them", meeting.meet()),
        ("The speaker", [(c.name, meeting.set_speaker(c.id)) for c in meeting.speakers(game)]),
        ("Surprised", [] if fight.round else surprise),
        (
            "Break ranks" if fight.formation else "Form ranks",
            ranks.set_formation(not fight.formation),
        ),
        ("Monsters abreast", [(str(n), ranks.line_up(n)) for n in range(1, 7)]),
        ("About face", ranks.about_face() if fight.formation else None),
        (
            "In the dungeon" if fight.outdoors else "Outdoors",
            ranks.set_outdoors(not fight.outdoors),
        ),
        *([("Ask about the ground again", triggers.forget_answers())] if asked else []),
        ("Who is in the fight…", split),
        ("Bring back in", [(character.name, muster.rejoin(character.id)) for character in absent]),
        None,
        ("Try the fight", partial(desk.host.open, "trial", "fight")),
        ("Pause the fight", muster.pause()),
        ("Switch to", [(f.title, muster.resume(f.id)) for f in others]),
    ]
