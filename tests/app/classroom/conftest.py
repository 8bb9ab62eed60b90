import tempfile

import pytest

from tests.app.classroom.pages import Page, lecturer_of


@pytest.fixture(autouse=True)
def own_temporary_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))


@pytest.fixture
def lecturer():
    return lecturer_of(Page())
