"""Reads what a DM pastes or opens. Every reader raises ValueError, in words fit for the DM."""

from data.importers.pack import read_pack

__all__ = ["read_pack"]
