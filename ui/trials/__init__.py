"""Trying a fight: its odds, a comparison of rules, and any one trial."""
