"""A grid of very many rows, which are made only as they come into view."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Any

from ui.kit.grid import Grid, GridRow


class _Rows(Sequence[GridRow]):
    def __init__(self, count: int, make: Callable[[int], GridRow]) -> None:
        self._count, self._make = count, lru_cache(maxsize=256)(make)

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: Any) -> Any:
        return self._make(range(self._count)[index])


class LongGrid(Grid):
    """A row's key is its number."""

    def show_many(
        self, name: str, columns: Sequence[tuple[str, int]], count: int,
        make: Callable[[int], GridRow], selected: int | None = None, height: int = 28,
    ) -> None:  # fmt: skip
        rows = _Rows(count, make)
        if count == len(self.rows):
            self.table.rows = rows  # or each would be made, to be compared with the old
        self.show_rows(name, columns, rows, [] if selected is None else [selected], height)
        self.viewport().update()

    def _select(self, keys: Sequence[Hashable]) -> None:
        if list(keys) == self.selected():
            return
        self.clearSelection()
        for key in keys:
            assert isinstance(key, int)
            self.setCurrentIndex(self.table.index(key, max(0, self.currentIndex().column())))

    def reveal(self, key: Hashable) -> None:
        assert isinstance(key, int)
        self.scrollTo(self.table.index(key, 0))
