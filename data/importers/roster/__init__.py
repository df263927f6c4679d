"""Rosters of characters."""
