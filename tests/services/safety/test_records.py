"""What safety leaves in the feed and in a backup."""

import json
import secrets

from services.wiring import Actions
from store.fleet.formats import FORMAT
from store.keys import LOBBY, Key
from store.store import open_store
from tests.support.clients import FOOLS_MATE, eventually, play
from tests.support.operating import back_up, new_players, new_prefix, restore_into


async def whole_feed(admin):
    events, after = [], {}
    while (page := await admin.get("/v1/admin/events", **after))["events"]:
        events, after = events + page["events"], {"after": page["next"]}
    return events


async def test_each_act_is_in_the_feed_once_and_a_deleted_line_is_not(anyone, admin, member):
    victim, abuser, game_id = await anyone.pair()
    words, account = secrets.token_hex(8), member()
    seq = (await abuser.act(game_id, "chat", text=words))["seq"]
    await play(victim, abuser, game_id, FOOLS_MATE)

    async def has_the_words():
        return words in json.dumps(await whole_feed(admin))

    await eventually(has_the_words)
    filed = await victim.post("/v1/reports", {"player": abuser.id, "text": "Rude"}, expect=201)
    for caller, method, path, body in [
        (admin, "PUT", f"/v1/admin/bans/{abuser.id}", {"scope": "chat"}),
        (admin, "DELETE", f"/v1/admin/games/{game_id}/chat/{seq}", None),
        (admin, "POST", f"/v1/admin/reports/{filed['id']}/close", None),
        (admin, "DELETE", f"/v1/admin/bans/{abuser.id}", None),
        (account, "POST", "/v1/me/merge", {"guest_token": (await anyone.guest()).token}),
    ]:
        for _ in range(2):
            await caller.call(method, path, body)
    expected = ["ban.lifted", "ban.set", "chat.deleted", "player.merged", "report.closed", "report.filed"]

    async def acts():
        subjects = {abuser.id, account.id, game_id}
        found = [
            event["type"]
            for event in await whole_feed(admin)
            if event["type"] in expected
            and subjects & {event["data"].get(name) for name in ("player_id", "game_id")}
        ]
        return set(found) == set(expected) and sorted(found)

    assert await eventually(acts) == expected
    assert not await has_the_words()


async def test_bans_blocks_and_reports_survive_a_backup(shared_redis):
    async with (
        open_store(shared_redis.url, new_prefix()) as store,
        open_store(shared_redis.url, new_prefix()) as copy,
    ):
        await store.database.call(LOBBY, "SET", store.database.keys.lobby(Key.FORMAT), FORMAT)
        await store.formats.read()
        victim, abuser = [await store.players.find(one) for one in await new_players(store)]
        made = [
            await Actions(store).banning.set_ban(one, reason="Abuse")
            for one in sorted([abuser.id, "yet to come"])
        ]
        await Actions(store).blocking.block(victim.id, abuser)
        report = await Actions(store).reporting.file_report(victim, abuser.id, None, "Rude")

        await restore_into(copy, await back_up(store))

        assert await Actions(copy).banning.list_bans(None, 10) == made
        assert await copy.blocks.stands_between(abuser.id, victim.id)
        assert await Actions(copy).reporting.list_reports("open", None, None, 10) == [report]
