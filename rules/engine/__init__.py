"""What every procedure runs on: the game, a play of it, actions, and derived figures."""
