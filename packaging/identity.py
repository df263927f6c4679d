"""How the frozen app describes itself to Windows and to macOS."""

import re

from product import APP_ID, AUTHORS, MIME_TYPE, NAME, VERSION


def windows_version() -> object:
    """Explorer's "Open with" and the Task Manager take the app's name from this."""
    # Only Windows has the libraries that this module imports.
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, re.findall(r"\d+", VERSION)), 0, 0, 0)[:4]
    fields = {
        "CompanyName": AUTHORS,
        "FileDescription": NAME,
        "FileVersion": VERSION,
        "OriginalFilename": f"{APP_ID}.exe",
        "ProductName": NAME,
        "ProductVersion": VERSION,
    }
    strings = [info.StringStruct(name, value) for name, value in fields.items()]
    return info.VSVersionInfo(
        ffi=info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        kids=[
            # English, in Unicode.
            info.StringFileInfo([info.StringTable("040904B0", strings)]),
            info.VarFileInfo([info.VarStruct("Translation", [0x0409, 0x04B0])]),
        ],
    )


def macos_plist() -> dict[str, object]:
    campaign = f"{APP_ID}.campaign"
    return {
        "CFBundleDisplayName": NAME,
        "CFBundleVersion": VERSION,
        "LSApplicationCategoryType": "public.app-category.role-playing-games",
        "LSMinimumSystemVersion": "12.0",  # Qt's
        "NSHighResolutionCapable": True,
        "NSPrincipalClass": "NSApplication",
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": f"{NAME} campaign",
                "CFBundleTypeIconFile": "icon.icns",
                "CFBundleTypeRole": "Editor",
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [campaign],
            }
        ],
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": campaign,
                "UTTypeDescription": f"{NAME} campaign",
                "UTTypeConformsTo": ["public.data", "public.content"],
                "UTTypeTagSpecification": {
                    "public.filename-extension": ["campaign"],
                    "public.mime-type": [MIME_TYPE],
                },
            }
        ],
    }
