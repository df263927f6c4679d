"""Reads what a DM pastes or opens. Every reader raises a Refusal on what it cannot read."""

from data.importers.files import encoding_remark
from data.importers.monsters import read_monster_file
from data.importers.pack import read_pack
from data.importers.pasted_table import PastedTable
from data.importers.roster import read_roster, read_roster_file
from data.importers.roster_fields import ImportedCharacter
from data.importers.stat_line import looks_like_stat_line, read_stat_line, read_stat_lines
from data.importers.stats import StatLine
from data.importers.table import read_table, read_table_file

__all__ = [
    "ImportedCharacter",
    "PastedTable",
    "StatLine",
    "encoding_remark",
    "looks_like_stat_line",
    "read_monster_file",
    "read_pack",
    "read_roster",
    "read_roster_file",
    "read_stat_line",
    "read_stat_lines",
    "read_table",
    "read_table_file",
]
