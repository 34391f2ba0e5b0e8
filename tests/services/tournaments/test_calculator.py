import contextlib
import signal
import time
from functools import partial

import pytest

from runtime.errors import Unavailable
from services.tournaments import calculator


async def test_a_frozen_child_does_not_hold_a_small_field_for_as_long_as_a_large_one_may_take(monkeypatch):
    monkeypatch.setattr(calculator, "_SMALL_TIMEOUT_S", 0.3)
    with pytest.raises(Unavailable):
        await calculator.ChildCalculator()._call(4, partial(signal.raise_signal, signal.SIGSTOP))


async def test_a_large_field_that_takes_longer_than_its_timeout_is_paired_in_the_end(monkeypatch):
    monkeypatch.setattr(calculator, "_LARGE_TIMEOUT_S", 0.1)
    children = calculator.ChildCalculator()
    for _ in range(9):
        with contextlib.suppress(Unavailable):
            await children._call(500, partial(time.sleep, 0.3))
            break
    else:
        pytest.fail("every try was cut short")
    await children.close()
