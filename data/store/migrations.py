"""Bringing a file of an earlier format up to the present one, a step at a time."""

from collections.abc import Callable
from typing import Any

import msgspec

from data.store.database import escaped

Tables = dict[str, dict[str, Any]]

# The first takes format 1 to 2, and so on. Each changes the plain JSON in place.
STEPS: list[Callable[[Tables], None]] = []


def current() -> int:
    return len(STEPS) + 1


def upgrade(data: bytes, version: int) -> Tables:
    tables = msgspec.json.decode(escaped(data), type=Tables)
    for step in STEPS[version - 1 :]:
        step(tables)
    tables["format"]["1"]["version"] = current()
    return tables
