from contextlib import ExitStack
from functools import partial

import pytest

from tests.network.processes import launch


@pytest.fixture
def start():
    with ExitStack() as stack:
        yield partial(launch, stack)


@pytest.fixture
def anns(tmp_path):
    """The state folder of one machine."""
    return tmp_path / "anns"


@pytest.fixture
def bens(tmp_path):
    return tmp_path / "bens"
