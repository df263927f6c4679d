"""The commands that bring material in and take it out."""

import re
from collections.abc import Callable
from pathlib import Path

from data.exporters import pack_toml, roster_csv
from data.exporters.dungeon import dungeon_json
from data.importers import encoding_remark, read_pack
from data.store import atomic
from data.store.paths import SUFFIX
from rules.dungeon import modules
from rules.homebrew import rule_packs
from rules.model.rule_pack import Pack
from rules.refusal import Refusal
from ui.forms import Ask, Form
from ui.frame.files import reason
from ui.frame.window import MainWindow
from ui.shared import dialogs

_VERSIONS = {"players": "The players'", "dm": "The DM's, with secrets"}


class Transfers:
    def __init__(self, window: MainWindow) -> None:
        self._window = window

    def ask_new_from_pack(self) -> None:
        window = self._window
        dialogs.pick_file(
            window, "New campaign from a pack", window.home.documents, dialogs.PACKS,
            lambda path: window.notices.handle(self._new_from_pack, path),
        )  # fmt: skip

    def _new_from_pack(self, path: Path) -> None:
        home = self._window.home
        read = read_pack(path, home.keeper.book)
        campaign = rule_packs.new_campaign(read.but(name=read.name or path.stem), home.keeper.book)
        self._window.notices.tell(
            f"“{path.name}” has settings, and {rule_packs.held(read)}. {encoding_remark(path)}"
        )
        self._window.files.ask_new(lambda name: campaign.but(name=name))

    def save(self, name: str, kinds: str, content: Callable[[], bytes], note: str = "") -> None:
        window = self._window

        def write(path: Path) -> None:
            if path.suffix.lower() == SUFFIX:
                raise Refusal(f"A name that ends in {SUFFIX} is for campaigns. Choose another.")
            try:
                atomic.write(path, [content()])
            except OSError as error:
                raise Refusal(f"“{path.name}” could not be written: {reason(error)}.") from error
            self._window.notices.tell(f"“{path.name}” is saved in {path.parent}. {note}".strip())

        suggested = dialogs.folder(window.desk) / re.sub(r'[\\/:*?"<>|]', "_", name)
        dialogs.name_file(
            window, "Save as", suggested, kinds, lambda path: window.notices.handle(write, path),
            any_suffix=True,
        )  # fmt: skip

    def export_pack(self) -> None:
        whole = Pack.of(self._window.desk.controller.game.campaign)
        name = f"{whole.name} house rules.toml"
        note = "It is for another DM: it has your secret rules, monsters and magic items."
        self.save(name, dialogs.PACKS, lambda: pack_toml(whole).encode(), note)

    def export_dungeon(self, dungeon: int) -> None:
        module = modules.as_written(self._window.desk.controller.game, dungeon)
        note = "It is for another DM, who opens it with Paste a key."
        name = f"{module.dungeon.name}.json"
        self.save(name, "Dungeons (*.json)", lambda: dungeon_json(module), note)

    def report(self) -> None:
        self._window.in_play.open("report", self.save)

    def print_key(self, dungeon: int) -> None:
        self._window.in_play.open("print key", self.save, dungeon)

    def ask_roster(self) -> None:
        game = self._window.desk.controller.game

        def export(version: str) -> None:
            secrets = version == "dm"
            name = f"{game.campaign.name} roster{' (DM)' if secrets else ''}.csv"
            self.save(name, "CSV (*.csv)", lambda: roster_csv(game, secrets))

        hint = "Only the DM's has secrets, notes, wounds and debts, and imports unchanged."
        field = Ask("Version", "players", _VERSIONS)
        form = Form("The roster as CSV.", "Save the roster…", export, field, hint=hint)
        self._window.desk.ask(form)
