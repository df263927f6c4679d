# The one PyInstaller recipe, for Linux, Windows and macOS. `python3 dev.py package` runs it.
import sys
from pathlib import Path

sys.path[:0] = [SPECPATH, str(Path(SPECPATH).parent)]

import contents
import identity
import licences
from product import APP_ID, ICONS, NAME, PACKAGING, ROOT, VERSION

WINDOWS, MACOS, LINUX = (sys.platform == system for system in ("win32", "darwin", "linux"))

analysis = Analysis(
    [str(PACKAGING / "launch.py")],
    pathex=[str(ROOT)],
    hiddenimports=contents.our_modules(),
    datas=contents.our_data(),
    excludes=contents.EXCLUDED_MODULES,
)
files = contents.pruned([*analysis.binaries, *analysis.datas])
files += licences.licence_entries(files, Path(workpath, "licences"))

program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name=APP_ID,
    console=False,
    upx=False,
    icon=str(ICONS / "icon.ico") if WINDOWS else None,
    version=identity.windows_version() if WINDOWS else None,
)
# A folder and not one file: it starts at once, and a user can swap Qt as its licence allows.
folder = COLLECT(program, files, name=APP_ID, strip=LINUX, upx=False)

if MACOS:
    BUNDLE(
        folder,
        name=f"{NAME}.app",
        icon=str(ICONS / "icon.icns"),
        bundle_identifier=APP_ID,
        version=VERSION,
        info_plist=identity.macos_plist(),
    )
