"""What a DM does in bringing material in and taking it out."""

from PySide6.QtWidgets import QApplication

from rules.model.campaign import Campaign


def paste(dm, text):
    QApplication.clipboard().setText(text)
    dm.press("Ctrl+V")


def start(dm, **fields):
    assert dm.window.files.create(dm.folder / "Test.campaign", Campaign("Test", **fields))
    dm.activate()
    return dm


def open_file(dm, name, text, encoding="utf-8"):
    """In the file dialog that is open."""
    (path := dm.folder / name).write_text(text, encoding=encoding)
    dm.give_file(path)


def backed_up(dm):
    backups = dm.window.home.keeper.backups_of(dm.path)
    return any(backup.label.reason == "before importing" for backup in backups)
