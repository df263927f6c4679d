"""Tabs and pages are reached by name, and imported only then."""

import ast
import subprocess
import sys

import pytest

from tests.data.store.killing import ROOT
from ui import registry
from ui.desk import Page

SOURCE = [
    p for top in ("referee_screen", "ui", "data", "rules") for p in ROOT.glob(f"{top}/**/*.py")
]


def nodes(kind):
    trees = (ast.parse(path.read_bytes()) for path in SOURCE)
    return [node for tree in trees for node in ast.walk(tree) if isinstance(node, kind)]


@pytest.mark.parametrize("name", registry.TABS)
def test_a_tab_bears_its_name(name):
    assert registry.find(name).title == name


@pytest.mark.parametrize("name", registry.PAGES)
def test_a_page_is_found(name):
    assert issubclass(registry.find(name), Page)


def test_every_name_that_a_panel_asks_for_is_there():
    asked = {"host.go": set(), "host.open": set()}
    for call in nodes(ast.Call):
        parts = call.args if ast.unparse(call.func) == "partial" else [call.func, *call.args]
        for way, names in asked.items():
            if len(parts) > 1 and ast.unparse(parts[0]).endswith(way):
                names.add(ast.literal_eval(parts[1]))
    assert set() < asked["host.go"] <= registry.TABS.keys()
    assert set() < asked["host.open"] <= registry.PAGES.keys()


def test_the_frame_imports_none_of_them():
    script = "import sys, referee_screen.application; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    places = (registry.TABS | registry.PAGES | registry.WINDOWS).values()
    assert "ui.frame.window" in loaded
    assert not {f"ui.{place.partition(':')[0]}" for place in places} & {*loaded}


def test_few_imports_hide_inside_functions():
    inside = (node for function in nodes(ast.FunctionDef) for node in ast.walk(function))
    assert len({node for node in inside if isinstance(node, ast.Import | ast.ImportFrom)}) <= 10
