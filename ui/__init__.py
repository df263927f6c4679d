"""The screen: the main window, a package for each tab, shared widgets and the theme."""
