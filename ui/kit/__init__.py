"""The widgets that every page is drawn with."""
