"""Which campaign a file is, and how far it has come."""

import os
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from data.store import paths
from rules.model.record import Record

Saves = dict[str, Annotated[int, Meta(ge=0)]]


class Lineage(Record, frozen=True):
    # It names a folder of backups, so it can hold nothing that leads out of one.
    identity: Annotated[str, Meta(pattern=r"^[A-Za-z0-9-]{0,80}\Z")] = ""
    # By computer. One total could not tell a later version from one that went another way.
    saves: Saves = {}
    saved: Annotated[datetime, Meta(tz=False)] | None = None

    @classmethod
    def new(cls, path: Path) -> "Lineage":
        return cls(f"{paths.slug(path)}-{os.urandom(6).hex()}")

    def lacks(self, saves: Mapping[str, int]) -> bool:
        return any(count > self.saves.get(computer, 0) for computer, count in saves.items())

    def outruns(self, other: "Lineage") -> bool:
        """Whether it has all of the other's saves, and more."""
        return other.lacks(self.saves) and not self.lacks(other.saves)

    def follows(self, earlier: "Lineage") -> bool:
        """Whether this is that version with more play."""
        return self.identity == earlier.identity and self.outruns(earlier)
