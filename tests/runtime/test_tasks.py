import asyncio

from structlog.contextvars import bound_contextvars, get_contextvars

from runtime.tasks import WAVE_SIZE, Tasks, in_waves


async def test_work_in_waves_is_bounded_and_goes_on_after_a_failure():
    running, most_running, failure = set(), 0, ValueError()

    async def work(number):
        nonlocal most_running
        running.add(number)
        await asyncio.sleep(0)
        most_running = max(most_running, len(running))
        running.remove(number)
        if number == 1:
            raise failure

    count = 2 * WAVE_SIZE + 3
    assert await in_waves(range(count), work) == [None, failure, *[None] * (count - 2)]
    assert most_running == WAVE_SIZE


async def test_background_work_is_not_logged_under_the_request_that_started_it():
    async def log_fields():
        return get_contextvars()

    with bound_contextvars(request_id="abc", player_id="bystander"):
        assert await Tasks().spawn(log_fields()) == {}
