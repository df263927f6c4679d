"""What has been worked out already, from records that never change."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from rules.engine.book import CampaignBook
from rules.model.campaign import Campaign

T = TypeVar("T")
MOST = 5_000


class Memory(dict[Hashable, Any]):
    """It holds for one rulebook and one set of settings. A key names all else that matters."""

    def __init__(self, book: CampaignBook, settings: object) -> None:
        self.book, self.settings = book, settings

    def recall(self, key: Hashable, work: Callable[..., T], *arguments: object) -> T:
        known: T | None = self.get(key)
        if known is None:
            if len(self) >= MOST:
                self.clear()
            known = self[key] = work(*arguments)
        return known


# The campaign's, its veiled twin's, and those of a comparison.
_recent: list[Memory] = []


def of(book: CampaignBook, campaign: Campaign) -> Memory:
    settings = campaign.house_rules, campaign.dice_mode
    for known in _recent:
        if known.book is book and known.settings == settings:
            return known
    _recent[:] = Memory(book, settings), *_recent[:3]
    return _recent[0]
