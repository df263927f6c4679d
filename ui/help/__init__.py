"""The manual and the credits, in windows that need no campaign."""
