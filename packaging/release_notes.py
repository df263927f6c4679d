"""Print a release's notes: `python packaging/release_notes.py v1.2.3`.

It fails if the tag is not the app's version, or the changelog has nothing under it.
"""

import re
import sys

from product import ROOT, VERSION


def _section(file: str, heading: str) -> str:
    text = (ROOT / file).read_text(encoding="utf-8")
    found = re.search(rf"(?ms)^## {re.escape(heading)}(?: [^\n]*)?\n(.*?)(?=^## |\Z)", text)
    return found[1].strip() if found else sys.exit(f"{file} has no part called “{heading}”.")


def notes(tag: str) -> str:
    if tag != f"v{VERSION}":
        sys.exit(f"The tag is {tag}, but the app is version {VERSION}.")
    # Its links would lead here, or nowhere, and its picture is not among the files.
    steps = re.sub(r"(?:!\[.*\]|\[(.*)\])\([^)]*\)", r"\1", _section("README.md", "Download"))
    return f"{steps}\n\n## What has changed\n\n{_section('CHANGELOG.md', VERSION)}\n"


if __name__ == "__main__":
    sys.stdout.buffer.write(notes(sys.argv[1]).encode())
