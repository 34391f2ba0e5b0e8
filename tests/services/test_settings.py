import pytest

from services.durations import parse_duration_ms
from services.errors import CannotStart
from services.settings import ServerSettings


@pytest.mark.parametrize(
    "typed", ["300ms", " 300 MS ", "0.3s", ".3s", ".3 seconds", "300msec", "300 milliseconds", "300\u00a0ms"]
)
def test_lag_credit_is_read_as_people_type_it(typed):
    assert ServerSettings(max_lag_credit=typed).max_lag_credit_ms == 300


@pytest.mark.parametrize("typed", ["0", "0.0", "0s", "0 ms"])
def test_only_zero_needs_no_unit(typed):
    assert ServerSettings(max_lag_credit=typed).max_lag_credit_ms == 0


@pytest.mark.parametrize("typed", ["300", "0.5", "1.5s", "1m", "-1s", "", ".s", "ms"])
def test_lag_credit_that_is_ambiguous_or_too_long_is_refused(typed):
    with pytest.raises(CannotStart, match="--max-lag-credit must be from 0 to 1s"):
        ServerSettings(max_lag_credit=typed)


@pytest.mark.parametrize("typed", ["12h", "12 hrs", ".5d", "720m", "720 minutes"])
def test_long_durations_are_read_alike(typed):
    assert parse_duration_ms(typed, "--archive-after") == 12 * 3_600_000
