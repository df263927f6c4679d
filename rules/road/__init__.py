"""Journeys through the wilderness."""
