"""The delve: turns, light, doors, wandering monsters and treasure."""
