"""Bringing a file of an earlier format up to the present one, a step at a time."""

from collections.abc import Callable
from typing import Any

import msgspec

from data.store.database import escaped
from data.store.syntax import Unreadable

Tables = dict[str, dict[str, Any]]

# The first takes format 1 to 2, and so on. Each changes the plain JSON in place.
STEPS: list[Callable[[Tables], None]] = []


def current() -> int:
    return len(STEPS) + 1


def upgrade(data: bytes, version: int) -> bytes:
    try:
        tables = msgspec.json.decode(data, type=Tables)
        for step in STEPS[version - 1 :]:
            step(tables)
    # A step meets the file before any check of its types.
    except (LookupError, TypeError, ValueError, AttributeError, msgspec.DecodeError) as error:
        cause = f"It is damaged, and cannot be brought up from format {version}: {error!r}."
        raise Unreadable(cause) from error
    tables["format"]["1"]["version"] = current()
    return escaped(msgspec.json.encode(tables))
