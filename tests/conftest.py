import pytest

from editor.cli.main import main
from tests.repository import Repository


def pytest_addoption(parser):
    parser.addoption("--engines", action="store_true", help="also run the exports in engines and compilers")


def pytest_runtest_setup(item):
    if item.get_closest_marker("engines") and not item.config.getoption("--engines"):
        pytest.skip("`tests/run --engines` installs the engines and runs this")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test sees or changes the developer's own settings and recovery files."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("LAYERMATRIX_HOME", str(folder))
    return folder


@pytest.fixture
def layermatrix(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        try:
            status = main(list(arguments))
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return call


@pytest.fixture
def repository(tmp_path, tmp_path_factory):
    return Repository(tmp_path, tmp_path_factory.mktemp("tools"))
