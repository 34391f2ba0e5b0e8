from clocks import Clock, Outage, RoundTrips, running_time_ms

WHITE, BLACK = 0, 1


def running_clock():
    return Clock(2_000, (60_000, 60_000), WHITE, at_ms=0)


def test_a_turn_costs_its_time_and_earns_the_increment():
    clock = running_clock().press(WHITE, 5_000, 0, starts_at_ms=5_000)
    assert (clock.remaining_ms, clock.running, clock.flag_at_ms()) == ((57_000, 60_000), BLACK, 65_000)


def test_lag_credit_never_exceeds_the_time_spent():
    assert running_clock().press(WHITE, 100, 300, starts_at_ms=100).remaining_ms[WHITE] == 62_000


def test_lag_credit_is_capped_at_a_second_and_drains_the_quota():
    clock, credits_ms = running_clock(), []
    for turn in range(5):
        credits_ms.append(clock.allowance_ms(WHITE, 4_000))
        clock = clock.press(WHITE, 5_000 * (turn + 1), credits_ms[-1], starts_at_ms=0)
        clock = clock.press(BLACK, 0, 0, starts_at_ms=5_000 * (turn + 1))
    assert credits_ms == [1_000, 1_000, 600, 300, 300]


def test_the_quota_stops_at_five_seconds():
    clock = running_clock()
    for side in (WHITE, BLACK) * 20:
        clock = clock.press(side, 0, 0, starts_at_ms=0)
    assert clock.quota_ms == (5_000, 5_000)


def test_a_flag_waits_for_the_lag_of_the_last_move():
    clock = (
        running_clock()
        .press(WHITE, 1_000, 250, starts_at_ms=1_000)
        .press(BLACK, 2_000, 0, starts_at_ms=2_000)
    )
    assert clock.flag_at_ms() == 2_000 + 61_250 + 250


def test_a_pause_charges_up_to_its_start_and_nothing_until_its_end():
    clock = running_clock().pause(WHITE, 1_000, 20_000)
    assert (clock.remaining_ms[WHITE], clock.spent_ms(19_000), clock.spent_ms(20_500)) == (59_000, 0, 500)
    assert running_clock().pause(BLACK, 1_000, 20_000) == running_clock()


def test_slow_pongs_from_a_busy_client_are_not_lag():
    round_trips = RoundTrips()
    for sample_ms in (40, 900, 2_000, 42, 1_500, 800, 45, 3_000):
        round_trips.add(sample_ms)
    assert round_trips.typical_ms == 42


def test_running_time_leaves_out_outages_and_their_graces():
    outages = [Outage(1_000, 4_000), Outage(8_000, 11_000), Outage(50_000, 60_000)]
    assert running_time_ms(0, 20_000, outages) == 1_000 + 4_000
    assert running_time_ms(30_000, 40_000, outages) == 10_000
