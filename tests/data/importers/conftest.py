"""Files as a DM would have them, made on the spot."""

import json
from datetime import date
from html import escape
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from data.rulebook import BundledRulebook

OFFICE = "urn:oasis:names:tc:opendocument:xmlns"
OPEN_XML = "http://schemas.openxmlformats.org"
RELATIONS = f"{OPEN_XML}/officeDocument/2006/relationships"


@pytest.fixture(scope="session")
def book():
    return BundledRulebook()


@pytest.fixture
def saved(tmp_path):
    """Saves text, bytes, a JSON document, or rows of cells as a workbook."""

    def save(name, content, encoding="utf-8"):
        path = tmp_path / name
        if path.suffix in (".xlsx", ".ods") and isinstance(content, list):
            with ZipFile(path, "w", ZIP_DEFLATED) as archive:
                for part, xml in (_ods if path.suffix == ".ods" else _xlsx)(content).items():
                    archive.writestr(part, xml)
            return path
        content = content if isinstance(content, str | bytes) else json.dumps(content)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return save


def _ods(rows):
    def cell(value):
        kind = 'value-type="string"'
        if isinstance(value, date):
            kind = f'value-type="date" office:date-value="{value}"'
        elif isinstance(value, int):
            kind = f'value-type="float" office:value="{value}"'
        said = f"<text:p>{escape(str(value))}</text:p>"
        return f"<table:table-cell office:{kind}>{said}</table:table-cell>"

    body = "".join(f"<table:table-row>{''.join(map(cell, r))}</table:table-row>" for r in rows)
    spaces = " ".join(f'xmlns:{name}="{OFFICE}:{name}:1.0"' for name in ("office", "table", "text"))
    return {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{OFFICE}:manifest:1.0"/>',
        "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="Sheet1">{body}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>",
    }


def _xlsx(rows):
    def cell(value):
        if isinstance(value, date):  # a count of days, as Excel keeps it
            value = (value - date(1899, 12, 30)).days
        if isinstance(value, int):
            return f"<c><v>{value}</v></c>"
        return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'

    def link(kind, target):
        return (
            f'<Relationships xmlns="{OPEN_XML}/package/2006/relationships">'
            f'<Relationship Id="r1" Type="{RELATIONS}/{kind}" Target="{target}"/></Relationships>'
        )

    body = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
    main = f'xmlns="{OPEN_XML}/spreadsheetml/2006/main"'
    return {
        "_rels/.rels": link("officeDocument", "xl/workbook.xml"),
        "xl/_rels/workbook.xml.rels": link("worksheet", "worksheets/sheet1.xml"),
        "xl/workbook.xml": f'<workbook {main} xmlns:r="{RELATIONS}"><sheets>'
        '<sheet name="Sheet1" sheetId="1" r:id="r1"/></sheets></workbook>',
        "xl/worksheets/sheet1.xml": f"<worksheet {main}><sheetData>{body}</sheetData></worksheet>",
    }
