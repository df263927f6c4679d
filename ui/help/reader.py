"""Shows a folder of Markdown pages. It reads nothing outside that folder, and fetches nothing."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QRegularExpression, Qt, QUrl, Signal
from PySide6.QtGui import (
    QDesktopServices,
    QImage,
    QMouseEvent,
    QResizeEvent,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)
from PySide6.QtWidgets import QTextBrowser, QTextEdit, QWidget

from ui import theme
from ui.help import typesetting
from ui.kit.controls import fields

FIRST_PAGE = "README.md"
WEB = ("http", "https")
MISSING = "# No such page\n\nThis page of the manual could not be read. Install the app again."


class Reader(QTextBrowser):
    turned = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.folder = self.page = Path()
        self.trail: list[tuple[Path, int]] = []  # the pages left, and how far down each was read
        self._look: theme.Look | None = None
        self._pictures: list[tuple[QTextCursor, QImage]] = []
        self.setAccessibleName("Page")
        self.setOpenLinks(False)
        # A bar that came and went would change the pictures' width, and so the need for a bar.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.anchorClicked.connect(self.follow)

    def show_folder(self, folder: Path) -> None:
        if (folder := folder.resolve()) != self.folder:
            self.folder = folder
            self._load(folder / FIRST_PAGE)
        elif self._look != theme.current():
            bar = self.verticalScrollBar()
            share = bar.value() / max(1, bar.maximum())
            self._load(self.page)
            bar.setValue(round(share * bar.maximum()))

    def go(self, page: Path, anchor: str = "") -> None:
        self.trail.append((self.page, self.verticalScrollBar().value()))
        self._load(page)
        if heading := typesetting.headings(self.document()).get(anchor):
            top = self.document().documentLayout().blockBoundingRect(heading).top()
            self.verticalScrollBar().setValue(round(top))
        self.turned.emit()

    def mark(self, stems: Sequence[str]) -> None:
        """Light up the words that start so, and bring the first below the top into view."""
        marks, look, bar = [], theme.current(), self.verticalScrollBar()
        for stem in stems:
            word = QRegularExpression(rf"(?i)(?<!\w){QRegularExpression.escape(stem)}")
            cursor = QTextCursor(self.document())
            while not (cursor := self.document().find(word, cursor)).isNull():
                marks.append(mark := fields(QTextEdit.ExtraSelection()))
                mark.cursor = cursor
                mark.format.setBackground(look.colour("accent"))
                mark.format.setForeground(look.colour("on_accent"))
        self.setExtraSelections(marks)
        tops = (self.cursorRect(mark.cursor).top() for mark in marks)
        first = min((top for top in tops if top >= 0), default=0)
        if first > self.viewport().height() * 0.8:
            bar.setValue(bar.value() + first - self.viewport().height() // 2)

    def back(self) -> None:
        if self.trail:
            page, depth = self.trail.pop()
            self._load(page)
            self.verticalScrollBar().setValue(depth)
            self.turned.emit()

    def follow(self, link: QUrl) -> None:
        if link.scheme() in WEB:
            QDesktopServices.openUrl(link)
        elif page := self._file(link, ".md"):
            self.go(page, link.fragment())

    def _file(self, link: QUrl, suffix: str) -> Path | None:
        if link.scheme() or link.host():
            return None
        file = (self.page.parent / (link.path() or self.page.name)).resolve()
        ours = file.is_relative_to(self.folder) and file.suffix == suffix
        return file if ours and file.is_file() else None

    def _load(self, page: Path) -> None:
        try:
            text = page.read_text(encoding="utf-8")
        except (OSError, ValueError):
            text = MISSING
        self.page, self._look, self._pictures = page, theme.current(), []
        old, document = self.document(), QTextDocument(self)
        document.setUndoRedoEnabled(False)
        document.setDocumentMargin(self._look.px(14))
        document.setMarkdown(text)
        # Before the document is laid out, which is when Qt would go looking for pictures.
        for block in typesetting.blocks(document):
            for cursor, style in typesetting.runs(block):
                self._vet(cursor, style)
        typesetting.typeset(document, self._look)
        self._fit_pictures()
        ours = old.parent() is self
        self.setExtraSelections([])
        self.setDocument(document)
        if ours:
            old.deleteLater()
        self._lay_out()
        self.verticalScrollBar().setValue(0)

    def _lay_out(self) -> None:
        """All of it, now. Qt goes a part at a time, and a change on the way makes it stop short."""
        document = self.document()
        document.markContentsDirty(0, document.characterCount())
        document.size()

    def _vet(self, cursor: QTextCursor, style: QTextCharFormat) -> None:
        """A picture or link that is not part of the manual becomes plain words."""
        link = QUrl(style.anchorHref())
        if style.isImageFormat():
            file = self._file(QUrl(style.toImageFormat().name()), ".png")
            if file and not (picture := QImage(str(file))).isNull():
                self._pictures.append((cursor, picture))
            else:
                words = style.stringProperty(QTextFormat.Property.ImageAltText)
                cursor.insertText(words or " ", QTextCharFormat())
        elif style.isAnchor() and link.scheme() not in WEB and not self._file(link, ".md"):
            style.setAnchor(False)
            style.clearProperty(QTextFormat.Property.AnchorHref)
            style.clearForeground()
            style.setFontUnderline(False)
            cursor.setCharFormat(style)

    def _fit_pictures(self) -> None:
        for cursor, picture in self._pictures:
            document, style = cursor.document(), cursor.charFormat().toImageFormat()
            indent = cursor.blockFormat().leftMargin()
            if items := cursor.currentList():
                indent += items.format().indent() * document.indentWidth()
            room = self.viewport().width() - 2 * document.documentMargin() - indent - 2
            width = max(1, min(theme.current().px(picture.width()), int(room)))
            # Scaled here, since the painter's own scaling makes small print unreadable.
            smooth = Qt.TransformationMode.SmoothTransformation
            scaled = picture.scaledToWidth(round(width * self.devicePixelRatioF()), smooth)
            name = f"picture-{cursor.position()}"
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), scaled)
            style.setName(name)
            style.setWidth(width)
            style.setHeight(round(picture.height() * width / picture.width()))
            cursor.setCharFormat(style)

    def loadResource(self, kind: int, name: QUrl | str) -> None:
        """Every picture has been handed over already."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_pictures()
        self._lay_out()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.BackButton:
            self.back()
        else:
            super().mousePressEvent(event)
