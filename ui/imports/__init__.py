"""Previews of what the DM pastes or opens, to be corrected before it is taken in."""
