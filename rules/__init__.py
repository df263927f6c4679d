"""The game: its model, dice, procedures and controller. No Qt, no files, no global dice."""
