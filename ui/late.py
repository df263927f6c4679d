"""What the first screen does not show. Each is imported when first wanted, for a short launch."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QWidget

from rules.engine.action import Action
from rules.engine.game import Game
from rules.model.creature import Creature
from rules.model.fight import Fight
from ui.desk import Desk, Page, Panel
from ui.kit.controls import Entries

if TYPE_CHECKING:
    from ui.casting import CastForm
    from ui.downtime.tab import DowntimeTab
    from ui.explore.tab import ExploreTab
    from ui.frame.latest import Latest
    from ui.frame.player_window import PlayerWindow
    from ui.frame.transfers import Transfers
    from ui.frame.window import MainWindow
    from ui.hiring.tab import HiringTab
    from ui.party.tab import PartyTab


def combat() -> type[Panel]:
    from ui.combat.tab import CombatTab

    return CombatTab


def downtime() -> "type[DowntimeTab]":
    from ui.downtime.tab import DowntimeTab

    return DowntimeTab


def hiring() -> "type[HiringTab]":
    from ui.hiring.tab import HiringTab

    return HiringTab


def alignment() -> type[Panel]:
    from ui.alignment.tab import AlignmentTab

    return AlignmentTab


def party() -> "type[PartyTab]":
    from ui.party.tab import PartyTab

    return PartyTab


def explore() -> "type[ExploreTab]":
    from ui.explore.tab import ExploreTab

    return ExploreTab


class Explore(Panel):
    """Stands for that tab in the commands whose keys work only there."""

    title = "Explore"


def tables() -> type[Panel]:
    from ui.tables.tab import TablesTab

    return TablesTab


BY_TITLE: dict[str, Callable[[], type[Panel]]] = {
    "Combat": combat, "Downtime": downtime, "Hiring": hiring, "Alignment": alignment,
    "Party": party, "Explore": explore, "Tables": tables,
}  # fmt: skip


class Tabs(Sequence[type[Panel]]):
    def __getitem__(self, index: Any) -> Any:
        return list(BY_TITLE.values())[index]()

    def __len__(self) -> int:
        return len(BY_TITLE)


def house_rules(desk: Desk) -> Page:
    from ui.pages.house_rules import HouseRulesPage

    return HouseRulesPage(desk)


def locations(desk: Desk) -> Page:
    from ui.downtime.locations import LocationsPage

    return LocationsPage(desk)


def setting_out(desk: Desk) -> Page:
    from ui.downtime.setting_out import SettingOutPage

    return SettingOutPage(desk)


def homecoming(desk: Desk) -> Page:
    from ui.downtime.homecoming import HomecomingPage

    return HomecomingPage(desk)


def judging(desk: Desk) -> Page:
    from ui.alignment.judging import JudgingPage

    return JudgingPage(desk)


def journal_search(desk: Desk) -> Page:
    from ui.pages.journal_search import JournalSearch

    return JournalSearch(desk)


def palette(window: "MainWindow") -> Page:
    from ui.frame.palette import Palette

    return Palette(window)


def bestiary(desk: Desk) -> Page:
    from ui.pages.bestiary import BestiaryPage

    return BestiaryPage(desk)


def look_up(desk: Desk, monster: str) -> None:
    from ui.pages.bestiary import BestiaryPage

    BestiaryPage.at(desk, monster)


def monster_import(desk: Desk, text: str) -> Page:
    from ui.imports.monsters import MonsterImport

    return MonsterImport(desk, text)


def quick_entry(desk: Desk) -> Page:
    from ui.party.quick_entry import QuickEntry

    return QuickEntry(desk)


def transfers(window: "MainWindow") -> "Transfers":
    from ui.frame.transfers import Transfers

    return Transfers(window)


def random_character() -> Action:
    from rules.characters import creation

    return creation.random_character()


def player_window(parent: QWidget) -> "PlayerWindow":
    from ui.frame.player_window import PlayerWindow

    return PlayerWindow(parent)


def fight_options(game: Game, fight: Fight) -> Entries:
    from ui.combat import options

    return options.for_fight(game, fight)


def combatant_options(desk: Desk, who: Sequence[Creature]) -> Entries:
    from ui.combat import options

    return options.for_selected(desk, who)


def cast_form() -> "type[CastForm]":
    from ui.casting import CastForm

    return CastForm


def latest(parent: QWidget) -> "Latest":
    from ui.frame.latest import Latest

    return Latest(parent)
