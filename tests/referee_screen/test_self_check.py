import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def self_check(home, damage=""):
    """In a process of its own, since it makes the application and sets the crash hook."""
    script = f"import sys\n{damage}\nfrom referee_screen.main import main\nsys.exit(main())"
    kept = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    return subprocess.run(
        [sys.executable, "-c", script, "--self-check", "-platform", "offscreen"],
        cwd=home,
        env=kept | {"HOME": str(home), "PYTHONPATH": str(ROOT)},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=120,
    )


def test_it_passes_and_leaves_no_campaign_or_setting_behind(tmp_path):
    done = self_check(tmp_path)
    assert (done.returncode, done.stdout) == (0, "Self-check passed.\n"), done.stderr
    assert not [path for path in tmp_path.rglob("*") if path.suffix in {".campaign", ".ini"}]


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        ("sys.modules['python_calamine'] = None", "python_calamine"),
        (
            "import pathlib, ui.help.manual as m; m.manual_folder = lambda: pathlib.Path('gone')",
            "the manual is missing",
        ),
    ],
)
def test_it_says_what_a_build_lacks(tmp_path, damage, complaint):
    done = self_check(tmp_path, damage)
    assert done.returncode == 1
    assert complaint in done.stderr
