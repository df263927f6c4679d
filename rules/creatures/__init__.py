"""What can happen to a character or a monster, in any topic."""
