"""The Linux builds: a portable archive and a .deb."""

import os
import platform
import shutil
import sys
import tarfile
import tempfile
from pathlib import Path

import elf
from checks import check_size, files_in, self_check, size_of
from product import (
    APP_ID,
    AUTHORS,
    BUILD,
    DIST,
    ICON_SOURCE,
    ICONS,
    NAME,
    PACKAGING,
    ROOT,
    SUMMARY,
    VERSION,
    freeze_arguments,
)
from steps import emptied, run, say

WORK = BUILD / "linux"
FILES = PACKAGING / "linux-files"


def build() -> list[Path]:
    # Whoever installs these must be able to read them, whatever the builder's habits.
    os.umask(0o022)
    say("Freezing the app")
    print(run([sys.executable, *freeze_arguments(emptied(WORK))]), end="")
    app = WORK / APP_ID
    check_size(app)
    self_check([app / APP_ID], app)
    # Offscreen never loads the xcb plugin, or the helper libraries that it needs.
    if shutil.which("xvfb-run"):
        self_check(["xvfb-run", "--auto-servernum", app / APP_ID], app, "xcb")
    else:
        print("No xvfb-run here, so the app was not tried in an X window.")
    share = _desktop_files(WORK / "share")
    built = [_archive(app, share)]
    if shutil.which("dpkg-deb"):
        built.append(_deb(app, share))
    else:
        print("No dpkg-deb here, so no .deb was built.")
    return built


def _desktop_files(share: Path) -> Path:
    """The menu entry, file type and icons, laid out as under /usr/share."""
    icons = "icons/hicolor"
    sources = {
        f"applications/{APP_ID}.desktop": FILES / f"{APP_ID}.desktop",
        f"mime/packages/{APP_ID}.xml": FILES / f"{APP_ID}.xml",
        f"{icons}/scalable/apps/{APP_ID}.svg": ICON_SOURCE,
        **{f"{icons}/{p.stem}x{p.stem}/apps/{APP_ID}.png": p for p in ICONS.glob("*.png")},
    }
    for place, source in sources.items():
        _copy(source, share / place)
    return share


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def _archive(app: Path, share: Path) -> Path:
    say("Making the portable archive")
    archive = DIST / f"{APP_ID}-{VERSION}-linux-{platform.machine()}.tar.xz"
    with tarfile.open(archive, "w:xz") as tar:
        tar.add(app, APP_ID, filter=_anonymous)
        tar.add(share, f"{APP_ID}/share", filter=_anonymous)
        for file in (FILES / "add-to-menu.sh", ROOT / "LICENSE"):
            tar.add(file, f"{APP_ID}/{file.name}", filter=_anonymous)
    check_size(archive)
    with tempfile.TemporaryDirectory() as folder:
        run(["tar", "-xf", archive, "-C", folder])
        self_check([Path(folder, APP_ID, APP_ID)], Path(folder))
    return archive


def _anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = "root"
    return member


def _copyright(app: Path) -> str:
    """Every licence that Help > About has, under a list of them."""
    files = sorted(
        app.glob("_internal/ui/assets/licences/*.txt"),
        key=lambda f: (f.stem != APP_ID, f.stem.lower()),
    )
    named = {NAME if file.stem == APP_ID else file.stem: file for file in files}
    named["The base game's figures (Open Game License)"] = ROOT / "data/book/OGL.txt"
    contents = "".join(f"  {name}\n" for name in named)
    texts = (
        f"{name}\n{'=' * len(name)}\n\n{file.read_text('utf-8')}" for name, file in named.items()
    )
    return "\n\n".join(
        [f"This package holds these works, each under the licence below:\n\n{contents}", *texts]
    )


def _deb(app: Path, share: Path) -> Path:
    say("Making the .deb")
    tree = WORK / "deb"
    shutil.copytree(app, tree / "usr/lib" / APP_ID, symlinks=True)
    shutil.copytree(share, tree / "usr/share")
    (notice := tree / "usr/share/doc" / APP_ID / "copyright").parent.mkdir(parents=True)
    notice.write_text(_copyright(app), encoding="utf-8")
    (tree / "usr/bin").mkdir()
    (tree / "usr/bin" / APP_ID).symlink_to(f"../lib/{APP_ID}/{APP_ID}")
    architecture = run(["dpkg", "--print-architecture"]).strip()
    libc = f"libc6 (>= {elf.oldest_glibc(files_in(app))})"
    # The last two refresh the menu and the file types by trigger, so no script of ours runs.
    depends = [libc, *elf.REQUIRED.values(), "xkb-data", "desktop-file-utils", "shared-mime-info"]
    control = {
        "Package": APP_ID,
        "Version": VERSION,
        "Architecture": architecture,
        "Maintainer": AUTHORS,
        "Installed-Size": size_of(tree) // 1024,
        "Depends": ", ".join(dict.fromkeys(depends)),
        "Recommends": ", ".join([*elf.OPTIONAL.values(), "hicolor-icon-theme"]),
        "Section": "games",
        "Priority": "optional",
        "Description": f"{SUMMARY}\n Runs fights, downtime and hiring, and keeps the campaign.",
    }
    (tree / "DEBIAN").mkdir()
    text = "".join(f"{field}: {value}\n" for field, value in control.items())
    (tree / "DEBIAN/control").write_text(text, encoding="utf-8")
    deb = DIST / f"{APP_ID}_{VERSION}_{architecture}.deb"
    run(["dpkg-deb", "--root-owner-group", "-Zxz", "--build", tree, deb])
    check_size(deb)
    with tempfile.TemporaryDirectory() as folder:
        run(["dpkg-deb", "--extract", deb, folder])
        self_check([Path(folder, "usr/bin", APP_ID)], Path(folder))
    return deb
