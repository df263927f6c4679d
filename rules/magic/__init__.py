"""Spells and turning."""
