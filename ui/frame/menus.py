"""Every command, by menu."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from rules.combat import ending, initiative, meeting, muster, ranks
from rules.creatures import edits
from ui import registry, theme
from ui.alignment.deeds import ask_deed
from ui.calendar.numbering import ask_number
from ui.frame import top_bar
from ui.frame.commands import Command, Menus
from ui.frame.window import MainWindow

if TYPE_CHECKING:
    from ui.combat.tab import CombatTab
    from ui.explore.tab import ExploreTab

# Commands outlive any one campaign, so each looks up the screen when it is run.
Menu = list[Command | None]
anywhere = partial(Command, needs_campaign=False)


def _page(window: MainWindow, title: str, page: str, key: str = "") -> Command:
    return Command(title, lambda: window.in_play.open(page), key)


def _on(
    window: MainWindow, tab: str, title: str, run: Callable[[Any], object], key: str = ""
) -> Command:
    return Command(title, lambda: run(window.in_play.go(tab)), key, tab)


def build(window: MainWindow) -> Menus:
    files = window.files
    return {
        "&File": [
            anywhere("New campaign", files.ask_new, "Ctrl+N"),
            anywhere("Open…", files.ask_open, "Ctrl+O"),
            anywhere("Open the sample", files.open_sample),
            None,
            Command("Save", lambda: window.desk.controller.save(), "Ctrl+S"),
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
            Command("Undo", lambda: window.desk.controller.undo(), "Ctrl+Z"),
            Command(
                "Redo", lambda: window.desk.controller.redo(), "Ctrl+Shift+Z", spare_key="Ctrl+Y"
            ),
            Command("Change the last answer", lambda: window.desk.controller.ask_again()),
            None,
            Command("Command palette", lambda: window.in_play.open("palette", window), "Ctrl+K"),
            Command("Roll dice or write a note", window.to_dice_line, "/"),
            Command("Do what is due", lambda: window.in_play.strip.first_due(), "F8"),
            _page(window, "Search the journal", "journal", "Ctrl+F"),
        ],
        "&Campaign": _campaign(window),
        "Fi&ght": _fight(window),
        "E&xplore": _explore(window),
        "&View": _view(window),
        "&Help": _help(window),
    }


def _transfers(window: MainWindow) -> Menu:
    def do() -> Any:
        return registry.find("transfers")(window)

    def page(name: str, *arguments: object) -> Any:
        return window.in_play.open(name, *arguments)

    return [
        Command("Import monsters", lambda: page("rulebook", "monsters").import_monsters()),
        _on(window, "Tables", "Import a table", lambda tab: tab.import_table()),
        _on(window, "Places", "Import a dungeon key", lambda tab: tab.import_key()),
        _page(window, "Import characters", "import roster"),
        Command("Import a house-rule pack…", lambda: page("import pack").ask_file()),
        anywhere("New campaign from a pack…", lambda: do().ask_new_from_pack()),
        None,
        Command("Print character sheets", lambda: page("sheets", do().save), "Ctrl+P"),
        Command("Print the house rules", lambda: page("handout", do().save)),
        Command("Print the campaign at a glance", lambda: page("glance", do().save)),
        Command("Export a session report…", lambda: do().report()),
        Command("Export the roster as CSV…", lambda: do().ask_roster()),
        Command("Export a house-rule pack…", lambda: do().export_pack()),
    ]


def _campaign(window: MainWindow) -> Menu:
    def mode_is(mode: str) -> bool:
        return window.desk.game.campaign.dice_mode == mode

    def shelf(title: str, section: str, key: str = "") -> Command:
        return Command(title, lambda: window.in_play.open("rulebook", section), key)

    page, on = partial(_page, window), partial(_on, window)
    return [
        shelf("House Rules", "rules", "Ctrl+,"),
        shelf("Bestiary", "monsters", "Ctrl+B"),
        shelf("Spells", "spells"),
        shelf("Magic items", "magic_items"),
        shelf("Charts", "charts"),
        Command("Locations", lambda: window.in_play.go("Places", window.desk.game.location.id)),
        None,
        page("Enter a character from paper", "quick entry", "Ctrl+E"),
        on("Party", "Roll up a character", lambda tab: tab.roll_up()),
        on("Party", "Random character", lambda tab: tab.add_at_random()),
        on("Hiring", "Look for hirelings", lambda tab: tab.look()),
        None,
        page("Set out on an adventure", "setting out"),
        page("End adventure", "homecoming"),
        on("Downtime", "Spend days in town", lambda tab: tab.to_days()),
        on("Downtime", "Savings and the common fund", lambda tab: tab.to_savings()),
        None,
        Command("Note a deed", lambda: ask_deed(window.desk), "Ctrl+D"),
        page("Judge and end the session", "judging"),
        None,
        *(
            Command(
                f"Dice: {text}", partial(edits.set_dice_mode, mode), checked=partial(mode_is, mode)
            )
            for mode, text in top_bar.DICE_MODES.items()
        ),
        None,
        page("Calendar", "calendar", "Ctrl+L"),
        page("Set the calendar", "set calendar"),
        Command("Number the sessions", lambda: ask_number(window.desk)),
        Command("Set the game clock", lambda: top_bar.ask_time(window.desk)),
        Command("Rename the campaign", lambda: top_bar.ask_name(window.desk)),
    ]


def _fight(window: MainWindow) -> Menu:
    def on(title: str, run: Callable[["CombatTab"], object], key: str = "") -> Command:
        return _on(window, "Combat", title, run, key)

    return [
        on("Add monsters", lambda tab: tab.to_add_field(), "I"),
        on("Next turn or round", lambda tab: tab.next(), "N"),
        on("End the side's turn", lambda _: initiative.end_count(), "Shift+N"),
        None,
        on("Attack", lambda tab: tab.attack(), "A"),
        on("The whole group attacks", lambda tab: tab.group_attack(), "G"),
        on("Change weapon", lambda tab: tab.next_weapon(), "W"),
        on("Attack from behind", lambda tab: tab.toggle_behind(), "B"),
        on("Damage", lambda tab: tab.damage(), "D"),
        on("Heal", lambda tab: tab.heal(), "H"),
        on("Saving throw", lambda tab: tab.save(), "S"),
        on("Cast a spell", lambda tab: tab.cast(), "C"),
        on("Use an item or a power", lambda tab: tab.use(), "E"),
        on("Turn undead", lambda tab: tab.turn_undead(), "T"),
        on("Check morale", lambda tab: tab.morale(), "M"),
        on("Add a condition", lambda tab: tab.condition(), "K"),
        on("Manoeuvre", lambda tab: tab.manoeuvre(), "V"),
        on("More for the selected", lambda tab: tab.more(), "."),
        None,
        on("Meet them", lambda _: meeting.meet()),
        on("Try the fight", lambda _: window.in_play.open("trial", "fight"), "Y"),
        on("Roll for surprise", lambda _: initiative.roll_surprise(), "U"),
        on("Switch initiative: by side or individual", lambda tab: tab.switch_system()),
        on("Form or break ranks", lambda tab: tab.toggle_ranks()),
        on("About face", lambda _: ranks.about_face()),
        on("Choose who is in the fight", lambda tab: tab.split()),
        on("Flee", lambda tab: tab.flee(), "F"),
        on("Pause the fight", lambda _: muster.pause()),
        on("End fight", lambda _: ending.end_fight(), "Shift+E"),
    ]


def _explore(window: MainWindow) -> Menu:
    def on(title: str, run: Callable[["ExploreTab"], object], key: str = "") -> Command:
        return _on(window, "Explore", title, run, key)

    return [
        on("Go to a room", lambda tab: tab.ask_room(), "G"),
        on("Next dungeon turn, or day of a journey", lambda tab: tab.next_turn(), "N"),
        on("Pass several turns, or go on with a journey", lambda tab: tab.ask_turns(), "P"),
        on("Rest for a turn, or for a day of a journey", lambda tab: tab.rest(), "R"),
        on("Camp for the night", lambda tab: tab.camp()),
        on("Days on the road", lambda tab: tab.ask_days()),
        _page(window, "Plan a journey", "journey", "Ctrl+J"),
        None,
        on("Light a torch", lambda tab: tab.light("torch"), "T"),
        on("Light a lantern", lambda tab: tab.light("lantern")),
        on("Force a door", lambda tab: tab.attempt("force door"), "D"),
        on("Listen", lambda tab: tab.attempt("listen"), "L"),
        on("Search for secret doors", lambda tab: tab.attempt("secret doors"), "S"),
        on("Search for traps", lambda tab: tab.attempt("room traps")),
        None,
        on("Check for wandering monsters", lambda tab: tab.check(), "W"),
        on("Meet the room's monsters, or fight the wanderers", lambda tab: tab.fight(), "F"),
        on(
            "Try the fight with the room's monsters, or the wanderers",
            lambda tab: tab.try_fight(),
            "Y",
        ),
        on("Roll treasure", lambda tab: tab.ask_treasure()),
    ]


def _view(window: MainWindow) -> Menu:
    def go(title: str) -> None:
        window.in_play.go(title)

    return [
        *(Command(tab, partial(go, tab), f"Ctrl+{n}") for n, tab in enumerate(registry.TABS, 1)),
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


def _help(window: MainWindow) -> Menu:
    return [
        anywhere("Manual", partial(window.show_beside, "manual"), "Shift+F1"),
        Command("Keys", lambda: window.in_play.open("keys", window.menus), "F1"),
        None,
        anywhere("About", partial(window.show_beside, "about", window.home.version)),
    ]
