from contextlib import ExitStack
from functools import partial

import pytest

from tests.network.processes import launch


@pytest.fixture
def start():
    with ExitStack() as stack:
        yield partial(launch, stack)
