import pytest

from tests.fuzz import try_once


@pytest.mark.exhaustive
@pytest.mark.parametrize("first", range(0, 2000, 500))
def test_the_parsers_stand_a_short_fuzz(first):
    for seed in range(first, first + 500):
        try_once(seed)
