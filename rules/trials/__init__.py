"""Trying a fight many times, with the real rules and a few fixed choices."""
