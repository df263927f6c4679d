"""The setuptools step that copies docs/ into a wheel as ui/manual/, for Help > Manual."""

from pathlib import Path

from setuptools.command.build_py import build_py

DOCS = Path("docs")


def manual_files() -> list[Path]:
    return sorted(path for path in DOCS.rglob("*") if path.suffix in {".md", ".png"})


class BuildWithManual(build_py):  # type: ignore[misc]
    def run(self) -> None:
        super().run()
        # An editable install reads docs/ where it is.
        if self.editable_mode:
            return
        for source in manual_files():
            target = Path(self.build_lib, "ui", "manual", source.relative_to(DOCS))
            self.mkpath(str(target.parent))
            self.copy_file(str(source), str(target))

    def get_source_files(self) -> list[str]:
        """A wheel made from the source archive needs the manual, and this file."""
        manual = [path.as_posix() for path in manual_files()]
        return [*super().get_source_files(), *manual, "packaging/wheel_manual.py"]
