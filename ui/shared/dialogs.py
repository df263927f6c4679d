"""Choosing a file, without blocking."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from data.store.campaign_file import CampaignFile
from ui.desk import Desk

# Given the file's name, its kind and its content.
Save = Callable[[str, str, Callable[[], bytes]], None]
PACKS = "House-rule packs (*.toml)"


def folder(desk: Desk) -> Path:
    store = desk.controller.store
    return store.path.parent if isinstance(store, CampaignFile) else Path.home()


def _open(dialog: QFileDialog, then: Callable[[Path], object]) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.fileSelected.connect(lambda name: then(Path(name)))
    dialog.open()


def pick_file(
    parent: QWidget, title: str, folder: Path, kinds: str, then: Callable[[Path], object]
) -> None:
    """`kinds` is a Qt name filter, such as "Packs (*.toml)"."""
    dialog = QFileDialog(parent.window(), title, str(folder), f"{kinds};;All files (*)")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    _open(dialog, then)


def name_file(
    parent: QWidget, title: str, suggested: Path, kinds: str, then: Callable[[Path], object],
    any_suffix: bool = False,
) -> None:  # fmt: skip
    """The file gets the suggested suffix, unless it may have `any_suffix` and one is typed."""

    # A dialog asks before replacing the name as typed, and only then adds its default suffix.
    def named(typed: Path) -> None:
        own = any_suffix and re.fullmatch(r"\.[A-Za-z]+", typed.suffix)
        if own or typed.suffix.lower() == suggested.suffix:
            then(typed)
        elif os.path.lexists(path := typed.with_name(typed.name + suggested.suffix)):
            _ask_to_replace(parent, title, path, then)
        else:
            then(path)

    dialog = QFileDialog(parent.window(), title, str(suggested.parent), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.selectFile(suggested.name)
    _open(dialog, named)


def _ask_to_replace(
    parent: QWidget, title: str, path: Path, then: Callable[[Path], object]
) -> None:
    buttons, text = QMessageBox.StandardButton, f"“{path.name}” already exists. Replace it?"
    box = QMessageBox(
        QMessageBox.Icon.Warning, title, text, buttons.Yes | buttons.No, parent.window()
    )
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDefaultButton(buttons.No)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.button(buttons.Yes).clicked.connect(lambda: then(path))
    box.open()
