"""Tabs and pages by name, so that none imports another. Each is imported when first wanted."""

from pkgutil import resolve_name
from typing import Any

TABS = {
    "Combat": "combat.tab:CombatTab",
    "Downtime": "downtime.tab:DowntimeTab",
    "Hiring": "hiring.tab:HiringTab",
    "Alignment": "alignment.tab:AlignmentTab",
    "Party": "party.tab:PartyTab",
    "Explore": "explore.tab:ExploreTab",
    "Places": "places.tab:PlacesTab",
    "Tables": "tables.tab:TablesTab",
    "Rulebook": "rulebook.tab:RulebookTab",
}
PAGES = {
    "account": "downtime.account:AccountPage",
    "calendar": "calendar.page:CalendarPage",
    "glance": "printing.glance:GlancePage",
    "handout": "printing.pages:HandoutPage",
    "homecoming": "downtime.homecoming:HomecomingPage",
    "import key": "imports.key:KeyImport",
    "import levels": "imports.class_levels:LevelsImport",
    "import monsters": "imports.monsters:MonsterImport",
    "import pack": "imports.rule_pack:PackImport",
    "import roster": "imports.roster:RosterImport",
    "import table": "imports.table:TableImport",
    "journal": "pages.journal_search:JournalSearch",
    "journey": "explore.planning:JourneyPage",
    "judging": "alignment.judging:JudgingPage",
    "keys": "frame.keys:KeysPage",
    "palette": "frame.palette:Palette",
    "print key": "printing.key:KeyPage",
    "quick entry": "party.quick_entry:QuickEntry",
    "report": "pages.report:ReportPage",
    "rulebook": "rulebook.tab:RulebookPage",
    "set calendar": "calendar.setting:SettingPage",
    "setting out": "downtime.setting_out:SettingOutPage",
    "sheets": "printing.pages:SheetsPage",
    "traits": "party.traits:TraitsPage",
    "trial": "trials.page:TrialPage",
}
# These belong to the main window, and need no campaign's screen.
WINDOWS = {
    "about": "help.about:AboutWindow",
    "backups": "frame.restore:RestorePage",
    "manual": "help.manual:ManualWindow",
    "transfers": "frame.transfers:Transfers",
}


def find(name: str) -> Any:
    return resolve_name(f"ui.{(TABS | PAGES | WINDOWS)[name]}")
