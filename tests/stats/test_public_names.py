import inspect

import pytest

from workings import stats
from workings.evaluate.python.functions import own_function


@pytest.mark.parametrize("name", stats.__all__)
def test_a_card_names_each_function_as_an_essay_calls_it(name):
    module = getattr(stats, name)
    functions = [n for n in module.__all__ if inspect.isfunction(getattr(module, n))]
    on_cards = [own_function(getattr(module, n)).name for n in functions]
    assert on_cards == [f"stats.{name}.{n}" for n in functions] != []
