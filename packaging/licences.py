"""The licence of everything in a frozen app, as the files that Help > About lists."""

import json
import re
import shutil
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from contents import Entry
from product import PACKAGING, PROJECT
from steps import attempt, emptied

# Qt's wheels hold no licence text, so notices/ has it.
COVERED_BY_NOTICES = {"pyside6-essentials", "shiboken6"}


def licence_entries(binaries: list[Entry], folder: Path) -> list[Entry]:
    sources = [Path(source) for _, source, kind in binaries if kind == "BINARY"]
    texts = {
        "Python": _python(),
        "PyInstaller": _distribution(metadata.distribution("pyinstaller")),
        **dict(_dependencies()),
        **dict(_debian_libraries(sources)),
        **dict(_conda_libraries(sources)),
        **{file.stem: _read(file) for file in (PACKAGING / "notices").glob("*.txt")},
    }
    emptied(folder)
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")
    return [
        (str(Path("ui/assets/licences", file.name)), str(file), "DATA") for file in folder.iterdir()
    ]


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace")


def _python() -> str:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for file in Path(folder).glob("LICENSE*.txt"):
            return _read(file)
    sys.exit("This Python has no LICENSE.txt to ship with it.")


def _dependencies() -> Iterator[tuple[str, str]]:
    waiting = list(PROJECT["dependencies"])
    seen = set()
    while waiting:
        requirement = waiting.pop()
        name = re.split(r"[^\w.-]", requirement)[0].lower().replace("_", "-")
        if name in seen or re.search(r";.*\bextra\b", requirement):
            continue
        seen.add(name)
        try:
            distribution = metadata.distribution(name)
        except metadata.PackageNotFoundError:
            if ";" in requirement:  # meant for another Python or system
                continue
            raise
        waiting += distribution.requires or []
        if name not in COVERED_BY_NOTICES:
            yield name, _distribution(distribution)


def _distribution(distribution: metadata.Distribution) -> str:
    files = [file for file in distribution.files or [] if file.parts[0].endswith(".dist-info")]
    texts = [
        _read(file.locate()) for file in files if re.match("LICEN[CS]E|COPYING|NOTICE", file.name)
    ]
    if not texts:
        sys.exit(f"{distribution.name} has no licence file to ship with it.")
    # A compiled wheel may list the libraries that were built into it.
    texts += [_built_in(file.locate()) for file in files if file.name.endswith(".cyclonedx.json")]
    return "\n\n".join([f"{distribution.name} {distribution.version}", *texts])


def _built_in(bill_of_materials: Path) -> str:
    lines = ["It includes these libraries, under the licences named:"]
    for part in json.loads(_read(bill_of_materials)).get("components", []):
        terms = ", ".join(
            licence.get("expression") or licence["license"].get("id") or licence["license"]["name"]
            for licence in part.get("licenses", [])
        )
        lines.append(f"  {part['name']} {part.get('version', '')}: {terms}")
    return "\n".join(lines)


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
            yield package, _read(notice)
        else:
            print(f"Add the licence of {source.name} before you share this build.")


def _conda_libraries(sources: list[Path]) -> Iterator[tuple[str, str]]:
    """Conda's Python keeps zlib, libffi and their kin in packages of their own."""
    prefix = Path(sys.base_prefix)
    carried = {
        file.relative_to(prefix).as_posix() for file in sources if file.is_relative_to(prefix)
    }
    for file in prefix.glob("conda-meta/*.json"):
        record = json.loads(_read(file))
        if record["name"] != "python" and carried.intersection(record["files"]):
            folder = Path(record["extracted_package_dir"], "info", "licenses")
            texts = [_read(text) for text in sorted(folder.rglob("*")) if _is_plain_text(text)]
            heading = f"{record['name']} {record['version']}: {record['license']}"
            yield record["name"], "\n\n".join([heading, *texts])


def _is_plain_text(file: Path) -> bool:
    return file.is_file() and file.suffix.lower() not in {".rtf", ".docx"}
