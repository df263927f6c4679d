"""The settings of the house rules, each with the sentence that explains it wherever it is shown."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.model.record import Record
from rules.model.terms import Initiative


def _about(rule: str, title: str, text: str, **choices: str) -> Meta:
    return Meta(title=title, description=text, extra={"rule": rule, "choices": choices})


class HouseRules(Record, frozen=True):
    initiative: Annotated[
        Initiative,
        _about(
            "A1",
            "Initiative",
            "By side, each side rolls a d6 and the higher goes first; individually, the quick "
            "roll smaller dice and the count runs up from 1.",
            side="By side",
            individual="Individual",
        ),
    ] = "side"
    slow_weapons: Annotated[
        bool,
        _about(
            "A1",
            "Slow weapons act last",
            "With initiative by side, crossbows and two-handed hand weapons wait until everyone "
            "else has acted.",
        ),
    ] = False
    monster_dice: Annotated[
        Literal["group", "all"],
        _about(
            "A2",
            "Monsters' initiative dice",
            "With individual initiative, each kind of monster has a die, or all share the die of "
            "the largest group.",
            group="One die per group",
            all="One die for all",
        ),
    ] = "group"
    disfavour: Annotated[
        int,
        Meta(ge=0, le=100),
        _about(
            "A4",
            "Clerics' failure, per cent a point",
            "A spell or turning fails this often for each point between the cleric's score and "
            "the god's; 0 turns the rule off.",
        ),
    ] = 10
    rerolls: Annotated[
        Literal["repeat", "once"],
        _about(
            "R1",
            "Rerolling low hit dice",
            "A first hit die of 1 or 2, or a later one of 1, is thrown again until it is higher, "
            "or just once.",
            repeat="While too low",
            once="Once",
        ),
    ] = "repeat"
    saves: Annotated[
        Literal["expert", "basic"],
        _about(
            "Book",
            "Dwarf and halfling saves",
            "At levels 1 to 3 the Basic book's saves are up to 2 harder than the Expert book's, "
            "and a Normal Man's against spells is 1 easier.",
            expert="Expert's",
            basic="Basic's",
        ),
    ] = "expert"
    morale_mark: Annotated[
        Literal["left", "maximum"],
        _about(
            "R10",
            "Wounded retainers check morale at",
            "A retainer checks once a fight, at half of the most hit points held in it or half "
            "of the maximum.",
            left="Half the hp left",
            maximum="Half maximum hp",
        ),
    ] = "left"
    criticals: Annotated[
        Literal["everyone", "party"],
        _about(
            "R14",
            "Critical hits",
            "A natural 20 rolls on the critical table, for both sides or only for the party.",
            everyone="Everyone",
            party="The party only",
        ),
    ] = "everyone"
    long_reach: Annotated[
        int,
        Meta(ge=2, le=3),
        _about(
            "R16",
            "Long weapons reach from rank",
            "In a formation, spears and pole arms strike from as far back as this rank.",
        ),
    ] = 2
    count_ammunition: Annotated[
        bool,
        _about(
            "R17",
            "Count ammunition",
            "Each shot takes an arrow, quarrel or stone from the shooter's pack.",
        ),
    ] = True
    rest_after: Annotated[
        int,
        Meta(ge=0, le=144),
        _about(
            "R18",
            "Rest after this many turns",
            "A party that then skips its turn of rest is at −1 to hit and damage; 0 asks for none.",
        ),
    ] = 5
    wander_every: Annotated[
        int,
        Meta(ge=0, le=144),
        _about(
            "R18",
            "Turns between wandering checks",
            "The app checks in secret at the end of this many turns; 0 leaves it to you.",
        ),
    ] = 2
    wander_chance: Annotated[
        int,
        Meta(ge=1, le=6),
        _about("R18", "Wandering monsters, in 6", "Monsters come on a d6 of this or less."),
    ] = 1
    torch_turns: Annotated[
        int, Meta(ge=1, le=999), _about("R18", "Torch, turns", "A torch burns for this long.")
    ] = 6
    lantern_turns: Annotated[
        int,
        Meta(ge=1, le=999),
        _about("R18", "Lantern, turns", "A flask of oil keeps a lantern alight for this long."),
    ] = 24
    road_checks: Annotated[
        int,
        Meta(ge=0, le=4),
        _about(
            "R18",
            "Encounter checks, a day's march",
            "On a journey the app checks this often by day, at the terrain's odds.",
        ),
    ] = 1
    camp_check: Annotated[
        bool,
        _about("R18", "A check in camp", "On a journey it checks once more each night."),
    ] = True
    share_food: Annotated[
        bool,
        _about(
            "R18",
            "Food is shared",
            "Someone with no rations eats from the fullest pack. A retainer always eats the "
            "employer's.",
        ),
    ] = True
    death_penalty: Annotated[
        bool,
        _about(
            "R19",
            "Damage below zero hinders the save",
            "Each hit point below zero makes the save against death 1 harder.",
        ),
    ] = False
    save_at_zero: Annotated[
        bool,
        _about(
            "R19",
            "Save at exactly 0 hp",
            "Someone brought to exactly 0 must save against death too, not just pass out.",
        ),
    ] = False
    upkeep: Annotated[
        int,
        Meta(ge=0, le=10_000),
        _about(
            "R21",
            "Upkeep, gp a day",
            "Bed and board in town cost this much, unless the location has its own price.",
        ),
    ] = 1
    rough_rolls: Annotated[
        Literal["stay", "night"],
        _about(
            "R21",
            "Sleeping rough",
            "Someone who cannot pay rolls on the table once between two adventures, or for every "
            "night.",
            stay="One roll a stay",
            night="One roll a night",
        ),
    ] = "stay"
    carousing: Annotated[
        Literal["named", "rolled"],
        _about(
            "R22",
            "The carousing bill",
            "The player names a sum within what the place can offer, or dice set the bill and "
            "any shortfall is owed.",
            named="The player names it",
            rolled="It is rolled",
        ),
    ] = "named"
    carousing_xp: Annotated[
        int,
        Meta(ge=0, le=100),
        _about("R22", "Carousing, XP a gp", "Each gold piece paid on the night earns this much."),
    ] = 1
    splinter_shields: Annotated[
        bool,
        _about(
            "P1",
            "Shields shall be splintered",
            "Once the damage is known, a shield can be given up to stop all of it; a magic one "
            "gives up a plus.",
        ),
    ] = False
    heavy_blows: Annotated[
        bool,
        _about("P2", "Two-handed weapons hit harder", "They do extra damage in melee."),
    ] = False
    heavy_bonus: Annotated[
        int,
        Meta(ge=1, le=10),
        _about("P2", "Two-handed extra damage", "When they hit harder, this is by how much."),
    ] = 1
    helmets: Annotated[
        bool,
        _about(
            "P3",
            "Helmets",
            "A helmet is ruined in place of its wearer's eye, face or head, leaving only a scar.",
        ),
    ] = False
    lockpicking: Annotated[
        bool,
        _about(
            "P4",
            "Lockpicking by two dice",
            "One d6 is the time a try takes and another opens the lock on 1 or 2, with as many "
            "tries as the thief likes.",
        ),
    ] = False
    lock_time: Annotated[
        Literal["turns", "rounds"],
        _about(
            "P4",
            "Lockpicking time",
            "The first die of a try is counted in these units.",
            turns="Turns",
            rounds="Rounds",
        ),
    ] = "turns"
    more_xp: Annotated[
        Literal["off", "monsters", "treasure"],
        _about(
            "P5",
            "More XP",
            "Monsters are worth at least 100 XP a hit die, or treasure is worth a multiple of "
            "its gold.",
            off="Off",
            monsters="100 XP a hit die",
            treasure="Multiply treasure",
        ),
    ] = "off"
    xp_per_gp: Annotated[
        int,
        Meta(ge=1, le=100),
        _about("P5", "Treasure multiplier", "When treasure is multiplied, this is the XP a gp."),
    ] = 2

    stand_ins: dict[str, str] = {}  # a bundled table's key: the table that takes its place
    creation_tables: tuple[str, ...] = ()  # rolled for every new character
