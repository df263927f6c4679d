"""The one registry of commands. It feeds the menus, the keys, the palette and the list of keys."""

from collections.abc import Callable

from msgspec import Struct

from ui.kit import keys


class Command(Struct, frozen=True):
    title: str
    run: Callable[[], object]  # may return an action
    key: str = ""
    tab: str = ""  # its key works only there; from elsewhere it goes there first
    needs_campaign: bool = True
    checked: Callable[[], bool] | None = None
    spare_key: str = ""

    @property
    def keys(self) -> list[str]:
        return [*keys.both(self.key), *keys.both(self.spare_key)]


# A menu's commands, with None for a line between groups.
Menus = dict[str, list[Command | None]]


def every(menus: Menus) -> list[tuple[str, Command]]:
    return [
        (menu.replace("&", ""), each)
        for menu, commands in menus.items()
        for each in commands
        if each
    ]
