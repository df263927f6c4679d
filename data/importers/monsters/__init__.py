"""Stat lines, and files of monsters."""
