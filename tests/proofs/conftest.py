import shutil
from pathlib import Path

import pytest


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(Path(__file__).parent / "programs", tmp_path / "game")
