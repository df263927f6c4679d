"""The choices that the DM makes for a trial, and all that it assumes, in words."""

from typing import Literal

from rules.model.record import Record

Flight = Literal["never", "first", "half"]
Surprise = Literal["rolled", "nobody", "party", "monsters"]
Ground = Literal["open", "ranks", "corridor"]

FLIGHTS: dict[Flight, str] = {
    "half": "When half are out", "first": "When one is out", "never": "Never",
}  # fmt: skip
SURPRISES: dict[Surprise, str] = {
    "rolled": "Rolled each time", "nobody": "Nobody", "party": "The party",
    "monsters": "The monsters",
}  # fmt: skip
GROUNDS: dict[Ground, str] = {
    "open": "No ranks", "ranks": "The party in ranks", "corridor": "Both sides in ranks",
}  # fmt: skip
CAUGHT = {True: "The whole party", False: "Half of it"}
LONGEST = 100  # rounds
MOST_CAUGHT = 20  # monsters, by one spell


class Plan(Record, frozen=True):
    spells: bool = True  # the party spends them. Monsters always do
    items: bool = True
    rested: bool = False  # at full hit points, with every spell
    flees: Flight = "half"
    chased: bool = True
    surprised: Surprise = "rolled"
    ground: Ground = "open"
    whole_party: bool = True  # is caught by a breath or a blast, and not half of it


ASSUMED = (
    (
        "Meeting.",
        "The sides start at close quarters, with nobody hidden, and nobody parleys. Whatever is "
        "rolled when monsters arrive is rolled again for each trial: their number, hit points and "
        "spells, and whether a dragon is asleep.",
    ),
    (
        "Blows.",
        "Characters gang up on a foe who is hurt already, and change weapon if theirs cannot "
        "reach or harm, or they know of a better. Monsters spread out at random, and stay on a "
        "victim. In ranks, someone in armour steps up to fill a gap.",
    ),
    (
        "Magic.",
        "Healing comes first, for a friend who is down, helpless, poisoned or badly hurt. Then "
        "turning undead, until it fails; then the strongest spell or item that can harm; then a "
        "monster's summons; then a blessing, at the start or with nothing to strike. Spells are "
        f"declared, so they can be spoiled. The party's reach up to {MOST_CAUGHT} foes and never a "
        "friend.",
    ),
    (
        "Monsters' powers.",
        "They breathe when the book's dice say so. Other breaths, gazes, songs and powers come "
        "every other round, and missiles in the first. The ground suits them. The party looks "
        "away from a gaze unless it is surprised.",
    ),
    (
        "Running.",
        "Morale is checked when it is due, and those who break flee. A party that may flee also "
        "does when it can do nothing. It tries once, on its turn: it carries whom it can, drops "
        "something if it is chased, and fights on if it is caught.",
    ),
    (
        "The fallen.",
        "A shield is splintered only against a blow that would fell. Only magic treats a wound in "
        "the fight, and all are treated after it. Those who are left behind, turned to stone or "
        "still poisoned count as dead. A lasting wound is a critical wound worse than a scar, a "
        "lost level, a curse or a disease, on someone who lives.",
    ),
    (
        "The end.",
        "A side is beaten when all of it are dead, down, gone, charmed or helpless for long. A "
        "retainer who ran earlier does not count as getting out. A fight is cut off after "
        f"{LONGEST} rounds.",
    ),
)
