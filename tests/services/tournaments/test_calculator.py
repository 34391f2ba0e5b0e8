import signal
from functools import partial

import pytest

from services.tournaments import calculator
from store.errors import Unavailable


async def test_a_frozen_child_does_not_hold_a_small_field_for_as_long_as_a_large_one_may_take(monkeypatch):
    monkeypatch.setattr(calculator, "_SMALL_TIMEOUT_S", 0.3)
    with pytest.raises(Unavailable):
        await calculator.ChildCalculator()._call(4, partial(signal.raise_signal, signal.SIGSTOP))
