"""The licence of everything in a frozen app, as the files that Help > About lists."""

import json
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from contents import Entry
from steps import attempt, emptied

from ui.help.licences import LIBRARIES, installed, of_library, read


def licence_entries(binaries: list[Entry], folder: Path) -> list[Entry]:
    sources = [Path(source) for _, source, kind in binaries if kind == "BINARY"]
    texts = {
        **installed(),
        "PyInstaller": of_library("pyinstaller"),
        **dict(_debian_libraries(sources)),
        **dict(_conda_libraries(sources)),
    }
    if missing := [name for name in ("Python", "PyInstaller", *LIBRARIES) if not texts.get(name)]:
        sys.exit(f"No licence file was found to ship with {', '.join(missing)}.")
    emptied(folder)
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")
    return [
        (str(Path("ui/assets/licences", file.name)), str(file), "DATA") for file in folder.iterdir()
    ]


def _debian_libraries(sources: list[Path]) -> Iterator[tuple[str, str]]:
    """The xcb helpers and their kin, which a Linux build copies from the builder's system."""
    if sys.platform != "linux":
        return
    for source in sources:
        if not source.resolve().is_relative_to("/usr/lib") or "python" in source.name:
            continue
        # dpkg knows a file by /lib or by /usr/lib, whichever its package used.
        search = ["dpkg-query", "--search", f"*/{source.parent.name}/{source.name}"]
        package = attempt(search).stdout.partition(":")[0] if shutil.which("dpkg-query") else ""
        notice = Path("/usr/share/doc", package, "copyright")
        if notice.is_file():
            yield package, read(notice)
        else:
            print(f"Add the licence of {source.name} before you share this build.")


def _conda_libraries(sources: list[Path]) -> Iterator[tuple[str, str]]:
    """Conda's Python keeps zlib, libffi and their kin in packages of their own."""
    prefix = Path(sys.base_prefix)
    carried = {
        file.relative_to(prefix).as_posix() for file in sources if file.is_relative_to(prefix)
    }
    for file in prefix.glob("conda-meta/*.json"):
        record = json.loads(read(file))
        if record["name"] != "python" and carried.intersection(record["files"]):
            folder = Path(record["extracted_package_dir"], "info", "licenses")
            texts = [read(text) for text in sorted(folder.rglob("*")) if _is_plain_text(text)]
            heading = f"{record['name']} {record['version']}: {record['license']}"
            yield record["name"], "\n\n".join([heading, *texts])


def _is_plain_text(file: Path) -> bool:
    return file.is_file() and file.suffix.lower() not in {".rtf", ".docx"}
