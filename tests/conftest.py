import pytest


def pytest_addoption(parser):
    parser.addoption("--engines", action="store_true", help="also run the exports in engines and compilers")


def pytest_runtest_setup(item):
    if item.get_closest_marker("engines") and not item.config.getoption("--engines"):
        pytest.skip("`tests/run --engines` installs the engines and runs this")
