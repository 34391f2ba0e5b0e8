"""Shows that a seek is not matched, however slow the matchmaker is."""

import asyncio
import itertools

_MINUTES = itertools.count(1)


async def still_waits(player, seek):
    """Places the seek, and says whether it stands once the matchmaker has surely been through all seeks.

    Two other pairs are matched one after the other. The pass that matched the first saw this seek, and
    passes never overlap, so it has ended by the time that the second pair has a game.
    """
    await player.post("/v1/seek", seek)
    for _ in range(2):
        pool, others = {"time_control": f"{next(_MINUTES)}+59"}, [await player.guest() for _ in range(2)]
        answers = await asyncio.gather(*(other.post("/v1/seek", pool, wait=30) for other in others))
        assert [answer["status"] for answer in answers] == ["matched"] * 2
        await others[0].act(answers[0]["game_id"], "abort")
    return await player.post("/v1/seek", seek) == {"status": "waiting"}
