"""What every procedure runs on: the game, a play of it, actions, and derived figures."""

from rules.engine.actions import Action, action
from rules.engine.game import Game
from rules.engine.play import Play

__all__ = ["Action", "Game", "Play", "action"]
