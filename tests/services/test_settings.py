import pytest

from services.durations import duration_text, parse_duration_ms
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


@pytest.mark.parametrize(
    ("typed", "days"),
    [("6mo", 180), ("6 Months", 180), ("1y", 365), ("2 yrs", 730), ("2w", 14), ("90 days", 90), ("90D", 90)],
)
def test_months_years_weeks_and_days_are_read(typed, days):
    assert ServerSettings(retention=typed).retention_ms == days * 86_400_000


@pytest.mark.parametrize(
    ("option", "typed"),
    [
        *((option, typed) for option in ("retention", "feed_retention") for typed in ("6M", " 6 M", "6m")),
        ("archive_after", "6M"),
    ],
)
def test_what_may_be_months_or_minutes_is_refused_with_both_spellings(option, typed):
    with pytest.raises(CannotStart, match="ambiguous: write 6mo for months, or 6min for minutes"):
        ServerSettings(**{option: typed})


@pytest.mark.parametrize("typed", ["1500ms", "90s", "6min", "36h", "180d"])
def test_a_duration_is_printed_as_it_can_be_typed(typed):
    assert duration_text(ServerSettings(retention=typed).retention_ms) == typed


def test_corrections_and_deletions_are_webhooks_by_default():
    changes = {"game.corrected", "chat.deleted", "player.merged", "player.deleted"}
    assert changes <= set(ServerSettings().webhook_types)
    every_type = ServerSettings(webhook_events=("all",)).webhook_types
    assert len(every_type) == len(set(every_type))
