"""A fight, from its first monster to its last rescue."""
