"""A small dungeon full of secrets, and every action that there is on one."""

from random import Random

from rules.dungeon import modules, monsters, stocking, traps, visiting, writing
from rules.engine import Game
from rules.model.dungeon import MARKS, Contents, Dungeon, Dwellers, Level, Room, Trap
from rules.model.item import Item
from rules.model.module import Module
from rules.model.money import Purse
from rules.model.power import Effect
from rules.town import locations
from tests.table import dummy, item

SECRET = "Hush"  # in everything that the DM types for the DM's own eyes

_SNARE = (
    Effect("save", "stone", effects=(Effect("damage", amount="1d6"),), half=True),
    Effect("condition", "blinded", "1", "turns"),
    Effect("yours", SECRET),
)
FULL = Contents(
    (
        Dwellers("Orc", "1d3+1", "orc"),
        Dwellers("Grub", "2", figures=dummy("Grub", note=SECRET), hit_points=(3,)),
    ),
    (
        Trap(f"{SECRET} lid", _SNARE, SECRET, 2),
        Trap(f"{SECRET} nest", (Effect("monsters", "giant_rat", "1d2"),)),
        Trap(f"{SECRET} gas", (Effect("save", "poison", effects=(Effect("death"),)),)),
    ),
    Purse(gp=90),
    {"sp": "2d6"},
    (item("sword", plus=1), Item(f"{SECRET} pearl", "valuable", quantity=3, price=500)),
    SECRET,
)
BARROW = Module(
    Dungeon(0, f"{SECRET} barrow", (Level(1, f"{SECRET} top", notes=SECRET),), SECRET),
    (
        Room(0, 1, "1", f"{SECRET} gate", "A door.", f"{SECRET} leads to 2.", FULL),
        Room(0, 1, "2", f"{SECRET} hall", "", SECRET, FULL),
        Room(0, 1, "2a", written=Contents((Dwellers(f"{SECRET} unknown"),))),
        Room(0, 1, "3"),
    ),
)


def dungeon_moves(game: Game, chance: Random) -> list:
    """In the form of `tests.moves.moves`."""
    any_of, campaign = chance.choice, game.campaign

    def room(wanted=lambda each: True):
        return any_of([each for each in campaign.rooms if wanted(each)]).id

    def dungeon():
        return any_of(campaign.dungeons)

    def level():
        return any_of(dungeon().levels)

    def either():
        return chance.random() < 0.5

    def held():
        return room(lambda each: each.contents.monsters or each.seen)

    def trap():
        chosen = any_of([each for each in campaign.rooms if each.contents.traps])
        return chosen.id, chance.randrange(len(chosen.contents.traps))

    def rich():
        return room(lambda each: each.contents.has_treasure)

    def waiting():
        fight = any_of([f for f in campaign.fights if f.paused])
        return fight.id, any_of(fight.foes).id

    def wound():
        fight, foe = waiting()
        return monsters.set_survivors(fight, {foe: chance.randrange(3)})

    return [
        wound,
        lambda: modules.add(BARROW, *any_of([(), (dungeon().id,), (None, level().id)])),
        lambda: writing.add_dungeon(SECRET),
        lambda: writing.make_known(dungeon().id, False),
        lambda: writing.edit_dungeon(dungeon().id, f"{SECRET} deeps", SECRET),
        lambda: writing.delete_dungeon(any_of(campaign.dungeons[1:]).id),
        lambda: writing.add_level(dungeon().id),
        lambda: writing.edit_level(level().but(depth=4, table=any_of(["", "wandering-2"]))),
        lambda: writing.delete_level(any_of(dungeon().levels[1:]).id),
        lambda: writing.add_rooms(level().id, 2),
        lambda: writing.prepare("3 orcs", SECRET),
        lambda: writing.prepare_room(SECRET, FULL, SECRET),
        lambda: writing.word(room(), SECRET, "A cold room.", SECRET),
        lambda: writing.fill(room(), FULL, either()),
        lambda: writing.renumber(room(), str(chance.randint(1, 9))),
        lambda: writing.shift(room(), any_of([-1, 1])),
        lambda: writing.sort(level().id),
        lambda: writing.move(room(), level().id),
        lambda: writing.delete(room()),
        lambda: writing.reset((room(),)),
        lambda: visiting.go_to_level(any_of([None, level().id])),
        lambda: visiting.enter(room()),
        lambda: visiting.read_aloud(any_of([None, room()])),
        lambda: visiting.mark(room(), any_of(MARKS), any_of([None, 1])),
        lambda: visiting.take_all(rich()),
        lambda: visiting.take_coins(rich(), any_of(["", "5 gp"])),
        lambda: visiting.take_item(rich(), chance.randrange(2), 1),
        lambda: monsters.meet(held(), any_of([None, None, 0]), either()),
        lambda: monsters.meet(held()),
        lambda: monsters.move((waiting()[1],), room()),
        lambda: monsters.move_unmet(held(), 0, room(), any_of([None, 1])),
        lambda: traps.spring(*trap(), (any_of(game.party).id,), either()),
        lambda: traps.set_state(*trap(), "found"),
        lambda: stocking.stock_room(room()),
        lambda: stocking.stock_level(level().id, any_of(["blank", "bare", "spent"])),
        lambda: stocking.roll_hoard(room(), any_of(["", "B", "R+S"]), 2, either()),
        lambda: locations.hear_rumour(campaign.location),
    ]
