import pytest

from tests.jobs.newcomer import Newcomer
from tests.window.conftest import answers, open_window, window  # noqa: F401


@pytest.fixture
def user(window):  # noqa: F811
    return Newcomer(window)
