import ast
import sys

import pytest

from tests.support import ROOT

MAY_IMPORT = {
    "engine": set(),  # relative imports only, so that it works as `layermatrix.engine`
    "presets": {"presets", "engine"},
    "editor": {"editor", "presets", "engine"},
}
IO_AND_CLOCKS = {"os", "io", "pathlib", "sys", "time", "datetime"}
SOURCES = sorted(path.relative_to(ROOT) for package in MAY_IMPORT for path in (ROOT / package).rglob("*.py"))


def imported_by(path):
    for node in ast.walk(ast.parse((ROOT / path).read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level == 0:
            yield node.module.split(".")[0]


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_imports_run_one_way_and_stay_in_the_standard_library(package):
    paths = [path for path in SOURCES if path.parts[0] == package]
    assert paths
    for path in paths:
        allowed = MAY_IMPORT[package] | sys.stdlib_module_names
        if path.parts[:2] != ("editor", "ui"):
            allowed -= {"tkinter"}
        if package == "engine":
            allowed -= IO_AND_CLOCKS
        assert set(imported_by(path)) - allowed == set(), path
