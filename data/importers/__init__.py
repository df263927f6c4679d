"""Reads what a DM pastes or opens. Every reader raises ValueError, in words fit for the DM."""

from data.importers.pack import read_pack
from data.importers.stat_line import looks_like_stat_line, read_stat_line, read_stat_lines
from data.importers.stats import StatLine

__all__ = ["StatLine", "looks_like_stat_line", "read_pack", "read_stat_line", "read_stat_lines"]
