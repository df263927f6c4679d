"""Files: the campaign store, the bundled rulebook and the importers."""
