"""Every command, by menu."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from rules.combat import ending, initiative, muster, ranks
from rules.creatures import edits
from ui import late, theme
from ui.alignment.deeds import ask_deed
from ui.combat.tab import CombatTab
from ui.desk import Desk, Page, Panel
from ui.frame import help_menu, top_bar
from ui.frame.commands import Command, Menus

if TYPE_CHECKING:
    from ui.explore.tab import ExploreTab
    from ui.frame.window import MainWindow

P = TypeVar("P", bound=Panel)


class _Maker:
    """Commands outlive any one campaign, so each looks up the screen when it is run."""

    def __init__(self, window: "MainWindow") -> None:
        self.window = window

    def page(self, title: str, page: Callable[[Desk], Page], key: str = "") -> Command:
        return Command(title, lambda: page(self.window.desk).open(), key)

    def desk(self, title: str, run: Callable[[Desk], object], key: str = "") -> Command:
        return Command(title, lambda: run(self.window.desk), key)

    def on(self, tab: type[P], title: str, run: Callable[[P], object], key: str = "") -> Command:
        return Command(title, lambda: run(self.window.in_play.go(tab)), key, tab)

    def via(self, tab: Callable[[], type[P]], title: str, run: Callable[[P], object]) -> Command:
        """On a tab that may not have been imported yet."""
        return Command(title, lambda: run(self.window.in_play.go(tab())))


def build(window: "MainWindow") -> Menus:
    make, files = _Maker(window), window.files
    anywhere = partial(Command, needs_campaign=False)
    return {
        "&File": [
            anywhere("New campaign", files.ask_new, "Ctrl+N"),
            anywhere("Open…", files.ask_open, "Ctrl+O"),
            anywhere("Open the sample", files.open_sample),
            None,
            make.desk("Save", lambda desk: desk.controller.save(), "Ctrl+S"),
            Command("Save As…", files.ask_save_as, "Ctrl+Shift+S"),
            anywhere("Restore from backup…", window.show_backups),
            None,
            *_transfers(window),
            None,
            Command(
                "Close the campaign", lambda: files.close() if files.may_leave() else None, "Ctrl+W"
            ),
            anywhere("Quit", window.close, "Ctrl+Q"),
        ],
        "&Edit": [
            make.desk("Undo", lambda desk: desk.controller.undo(), "Ctrl+Z"),
            Command(
                "Redo", lambda: window.desk.controller.redo(), "Ctrl+Shift+Z", spare_key="Ctrl+Y"
            ),
            None,
            Command("Command palette", lambda: late.palette(window).open(), "Ctrl+K"),
            Command("Roll dice or write a note", window.to_dice_line, "/"),
            Command("Do what is due", lambda: window.in_play.prompt.first_due(), "F8"),
            Command("Search the journal", lambda: window.in_play.search_journal(), "Ctrl+F"),
        ],
        "&Campaign": _campaign(make),
        "Fi&ght": _fight(make),
        "E&xplore": _explore(make),
        "&View": _view(window),
        "&Help": help_menu.commands(window),
    }


def _transfers(window: "MainWindow") -> list[Command | None]:
    do = partial(late.transfers, window)
    return [
        Command("Import monsters", lambda: do().import_monsters()),
        Command("Import a table", lambda: do().import_table()),
        Command("Import characters", lambda: do().import_characters()),
        Command("Import a house-rule pack…", lambda: do().import_pack()),
        Command(
            "New campaign from a pack…", lambda: do().ask_new_from_pack(), needs_campaign=False
        ),
        None,
        Command("Print character sheets", lambda: do().print_sheets(), "Ctrl+P"),
        Command("Print the house rules", lambda: do().print_handout()),
        Command("Export a session report…", lambda: do().ask_report()),
        Command("Export the roster as CSV…", lambda: do().ask_roster()),
        Command("Export a house-rule pack…", lambda: do().export_pack()),
    ]


def _campaign(make: _Maker) -> list[Command | None]:
    def mode_is(mode: str) -> bool:
        return make.window.desk.game.campaign.dice_mode == mode

    return [
        make.page("House Rules", late.house_rules, "Ctrl+,"),
        make.page("Bestiary", late.bestiary, "Ctrl+B"),
        make.page("Locations", late.locations),
        None,
        make.page("Enter a character from paper", late.quick_entry, "Ctrl+E"),
        make.via(late.party, "Roll up a character", lambda tab: tab.roll_up()),
        make.via(late.party, "Random character", lambda tab: tab.add_at_random()),
        make.via(late.hiring, "Look for hirelings", lambda tab: tab.look()),
        None,
        make.page("Set out on an adventure", late.setting_out),
        make.page("End adventure", late.homecoming),
        make.via(late.downtime, "Spend days in town", lambda tab: tab.to_days()),
        None,
        make.desk("Note a deed", ask_deed, "Ctrl+D"),
        make.page("Judge and end the session", late.judging),
        None,
        *(
            Command(
                f"Dice: {text}", partial(edits.set_dice_mode, mode), checked=partial(mode_is, mode)
            )
            for mode, text in top_bar.DICE_MODES.items()
        ),
        None,
        make.desk("Set the game clock", top_bar.ask_time),
        make.desk("Rename the campaign", top_bar.ask_name),
    ]


def _fight(make: _Maker) -> list[Command | None]:
    def on(title: str, run: Callable[[CombatTab], object], key: str = "") -> Command:
        return make.on(CombatTab, title, run, key)

    return [
        on("Add monsters", CombatTab.to_add_field, "I"),
        on("Next turn or round", CombatTab.next, "N"),
        on("End the side's turn", lambda _: initiative.end_count(), "Shift+N"),
        None,
        on("Attack", CombatTab.attack, "A"),
        on("The whole group attacks", CombatTab.group_attack, "G"),
        on("Change weapon", CombatTab.next_weapon, "W"),
        on("Attack from behind", CombatTab.toggle_behind, "B"),
        on("Damage", CombatTab.damage, "D"),
        on("Heal", CombatTab.heal, "H"),
        on("Saving throw", CombatTab.save, "S"),
        on("Cast a spell", CombatTab.cast, "C"),
        on("Turn undead", CombatTab.turn_undead, "T"),
        on("Check morale", CombatTab.morale, "M"),
        on("Add a condition", CombatTab.condition, "K"),
        on("Manoeuvre", CombatTab.manoeuvre, "V"),
        on("More for the selected", CombatTab.more, "."),
        None,
        on("Roll for surprise", lambda _: initiative.roll_surprise(), "U"),
        on("Switch initiative: by side or individual", CombatTab.switch_system),
        on("Form or break ranks", CombatTab.toggle_ranks),
        on("About face", lambda _: ranks.about_face()),
        on("Pause the fight", lambda _: muster.pause()),
        on("End fight", lambda _: ending.end_fight(), "Shift+E"),
    ]


def _explore(make: _Maker) -> list[Command | None]:
    def on(title: str, run: Callable[["ExploreTab"], object], key: str = "") -> Command:
        return Command(title, make.via(late.explore, title, run).run, key, late.Explore)

    return [
        on("Next dungeon turn", lambda tab: tab.next_turn(), "N"),
        on("Pass several turns", lambda tab: tab.ask_turns(), "P"),
        on("Rest for a turn", lambda tab: tab.rest(), "R"),
        on("Camp for the night", lambda tab: tab.camp()),
        on("Days on the road", lambda tab: tab.ask_days()),
        None,
        on("Light a torch", lambda tab: tab.light("torch"), "T"),
        on("Light a lantern", lambda tab: tab.light("lantern")),
        on("Force a door", lambda tab: tab.attempt("force door"), "D"),
        on("Listen", lambda tab: tab.attempt("listen"), "L"),
        on("Search for secret doors", lambda tab: tab.attempt("secret doors"), "S"),
        on("Search for traps", lambda tab: tab.attempt("room traps")),
        None,
        on("Check for wandering monsters", lambda tab: tab.check(), "W"),
        on("Fight the wandering monster", lambda tab: tab.fight(), "F"),
        on("Roll treasure", lambda tab: tab.ask_treasure()),
    ]


def _view(window: "MainWindow") -> list[Command | None]:
    def go(title: str) -> None:
        window.in_play.go(late.BY_TITLE[title]())

    anywhere = partial(Command, needs_campaign=False)
    return [
        *(Command(tab, partial(go, tab), f"Ctrl+{n}") for n, tab in enumerate(late.BY_TITLE, 1)),
        None,
        Command(
            "Hide secrets",
            lambda: window.in_play.hide_secrets(not window.desk.secrets_hidden),
            "F9",
            checked=lambda: window.desk.secrets_hidden,
        ),
        Command("Player window", lambda: window.in_play.show_players(), "F10"),
        None,
        anywhere("Light theme", window.toggle_theme, checked=lambda: not theme.current().dark),
        anywhere("Zoom in", partial(window.zoom, 1), "Ctrl++", spare_key="Ctrl+="),
        anywhere("Zoom out", partial(window.zoom, -1), "Ctrl+-"),
        anywhere("Actual size", partial(window.zoom, 0), "Ctrl+0"),
    ]
