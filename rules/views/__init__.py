"""What is read off a campaign for the screen. Nothing here changes it."""
