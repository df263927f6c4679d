"""Seeded chance, for tests of generators and of properties."""

from random import Random

from hypothesis import settings
from hypothesis import strategies as st

from tests.table import Referee

SEEDS = st.integers(0, 2**32)


def quick(examples: int = 40) -> settings:
    """The same few examples on every run."""
    return settings(max_examples=examples, derandomize=True, database=None, deadline=None)


def loose(seed: int = 1, **house_rules: object) -> Referee:
    """The script rolls the dice that it names, in order, and the seed rolls all the others."""
    chance = Random(seed)

    def die(sides: int) -> int:
        scripted = ref.dice.faces and ref.dice.faces[0][0] == sides
        return ref.dice(sides) if scripted else chance.randint(1, sides)

    ref = Referee(die=die, **house_rules)
    return ref
