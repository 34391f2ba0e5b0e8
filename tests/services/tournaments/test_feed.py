from tests.support.clients import Client, eventually
from tests.support.operating import new_prefix
from tests.support.processes import ADMIN_KEY, Arbiter
from tests.support.tournaments import Event


async def test_the_back_end_hears_of_it_once_and_it_is_read_from_the_archive(
    start, shared_redis, tmp_path, http
):
    options = ["--key-prefix", prefix := new_prefix(), "--admin-key", ADMIN_KEY, "--archive-after", "1s"]
    server = start(
        Arbiter(tmp_path, shared_redis.url, *options, "--database-url", f"sqlite:///{tmp_path}/a.sqlite")
    )
    admin = Client(http, server.url, ADMIN_KEY)
    event = await Event.create(Client(http, server.url), "round_robin", players=2, organiser=admin)
    await event.do("start")
    (pairing,) = await event.play_round(1)

    async def has_left_redis():
        with shared_redis.client() as redis:
            return not redis.keys(f"{prefix}*:tournament:*")

    await eventually(has_left_redis)
    assert (await event.points())[pairing["white"]["id"]] == 1
    await event.set_result(pairing, "0-1")
    await eventually(has_left_redis)
    assert (await event.points())[pairing["white"]["id"]] == 0

    async def told():
        events = (await admin.get("/v1/admin/events"))["events"]
        found = [one for one in events if one["type"].startswith("tournament.")]
        return found if len(found) >= 6 else None

    events = await eventually(told)
    assert [one["type"].split(".")[1] for one in events] == [
        "started",
        "round_upcoming",
        "round_started",
        "finished",
        "result_set",
        "corrected",
    ]
    for told_end, color in zip(events[-3::2], ("white", "black"), strict=True):
        assert told_end["data"]["podium"][0] == {"rank": 1, "player": pairing[color], "points": 1}
    assert events[-2]["data"]["pairing"] == pairing | {"result": "0-1", "corrected": True}
