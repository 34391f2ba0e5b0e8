"""Deleting an account is no way round a report or a block, and no old token undoes it."""

import json
import secrets
import string
import time

import pytest

from tests.services.edge.test_jwt import signed
from tests.services.safety.helpers import all_pages, is_let_in
from tests.services.safety.test_records import whole_feed
from tests.services.safety.test_reports import about, report
from tests.support.clients import FOOLS_MATE, Client, eventually, play
from tests.support.operating import output_of
from tests.support.processes import ADMIN_KEY, Arbiter


def signed_in(anyone, sub, **claims):
    return Client(anyone.http, anyone.url, signed(sub=sub, **{"iat": int(time.time())} | claims), sub)


async def said_by(admin, player):
    lines = await all_pages(admin, "/v1/admin/chat", "chat", player=player.id, limit=1)
    return [line["text"] for line in lines]


@pytest.mark.parametrize("names_the_game", [True, False])
@pytest.mark.parametrize(
    "leavers", [["abuser"], ["victim"], ["victim", "abuser"], ["abuser", "victim"]], ids=str
)
async def test_an_open_report_and_its_chat_stay_until_it_is_closed(
    leavers, names_the_game, anyone, admin, archived
):
    victim, abuser, game_id = await anyone.pair()
    await abuser.act(await abuser.game_with(await anyone.guest()), "chat", text="Said to another")
    await abuser.act(game_id, "chat", text="Before the report")
    filed = await report(victim, abuser, "He is rude", game_id=game_id if names_the_game else None)
    await abuser.act(game_id, "chat", text="After it")
    await victim.act(game_id, "chat", text="Stop")
    await play(victim, abuser, game_id, FOOLS_MATE)
    if len(leavers) == 2:
        await archived(game_id)

    for leaver in leavers:
        await {"abuser": abuser, "victim": victim}[leaver].call("DELETE", "/v1/me")

    async def is_erased():
        [kept] = await about(admin, abuser)
        seats = [(await admin.game(game_id))[color]["id"] for color in ("white", "black")]
        is_nameless = (kept["reporter"] == "anonymous") == ("victim" in leavers)
        return is_nameless and seats.count("anonymous") == len(leavers) and kept

    kept = await eventually(is_erased)
    assert (kept["id"], kept["status"], kept["text"]) == (filed["id"], "open", "He is rude")
    assert [line["text"] for line in kept["chat"]] == ["Before the report", "After it"]
    if "abuser" in leavers:
        assert await said_by(admin, abuser) == ["After it", "Before the report"]

    assert (await admin.post(f"/v1/admin/reports/{filed['id']}/close"))["chat"] == []
    assert await about(admin, abuser) == []
    assert ("After it" in await said_by(admin, abuser)) == ("abuser" not in leavers)


@pytest.mark.parametrize("names_the_game", [True, False])
async def test_an_open_report_keeps_its_chat_when_the_game_is_pruned(names_the_game, start, tmp_path, http):
    server = start(Arbiter(tmp_path, None, "--admin-key", ADMIN_KEY))
    admin = Client(http, server.url, ADMIN_KEY)
    victim, abuser, game_id = await Client(http, server.url).pair()
    await report(victim, abuser, game_id=game_id if names_the_game else None)
    await abuser.act(game_id, "chat", text="After the report")
    await play(victim, abuser, game_id, FOOLS_MATE)
    await victim.game_when(game_id, lambda game: game["settled"])

    async def is_pruned():
        await output_of("prune", "--older-than", "1s", "--yes", "--data-dir", server.data_dir)
        return (await victim.send("GET", f"/v1/games/{game_id}"))[0] == 404

    await eventually(is_pruned)
    [kept] = await about(admin, abuser)
    assert [line["text"] for line in kept["chat"]] == ["After the report"]


async def test_a_user_called_anonymous_is_not_taken_for_a_deleted_reporter(anyone, admin, member):
    namesake = member(sub="anonymous")
    assert await is_let_in(namesake)
    victim, abuser = await anyone.guest(), await anyone.guest()
    await report(victim, abuser, "For the operator alone")
    await victim.call("DELETE", "/v1/me")

    [kept] = await about(admin, abuser)
    assert (kept["reporter"], kept["reporter_name"]) == ("anonymous", None)
    assert "For the operator alone" not in str(await admin.get("/v1/admin/players/anonymous/export"))


@pytest.mark.parametrize("returns", [False, True])
async def test_closing_a_report_does_not_put_a_deleted_id_back_in_the_feed(returns, anyone, admin):
    victim, abuser = await anyone.guest(), signed_in(anyone, secrets.token_hex(8))
    assert await is_let_in(abuser)
    filed = await report(victim, abuser)
    await abuser.call("DELETE", "/v1/me")
    assert not returns or await is_let_in(signed_in(anyone, abuser.id))
    await admin.post(f"/v1/admin/reports/{filed['id']}/close", {"note": f"About {abuser.id}"})

    async def closing():
        events = [event["data"] for event in await whole_feed(admin) if event["type"] == "report.closed"]
        return [data for data in events if data["report_id"] == filed["id"]]

    assert abuser.id not in json.dumps(await eventually(closing))
    assert await about(admin, abuser) == []


@pytest.mark.parametrize("ahead_s", [0, 30])
@pytest.mark.parametrize("by_admin", [False, True])
async def test_a_jwt_from_before_a_deletion_is_dead_and_a_later_one_is_good(by_admin, ahead_s, anyone, admin):
    sub = secrets.token_hex(8)
    old = signed_in(anyone, sub, name="Leaver", iat=int(time.time()) + ahead_s)
    assert await is_let_in(old)
    await (admin.call("DELETE", f"/v1/admin/players/{sub}") if by_admin else old.call("DELETE", "/v1/me"))

    assert await old.refusal("GET", "/v1/me") == (401, "unauthorized")
    assert await admin.refusal("GET", f"/v1/admin/players/{sub}") == (404, "not_found")
    assert await is_let_in(signed_in(anyone, sub, iat=int(time.time()) + 2 * ahead_s))
    assert await old.refusal("GET", "/v1/me") == (401, "unauthorized")


async def test_a_block_outlives_a_user_whose_id_looks_like_a_guests_and_not_a_guest(anyone):
    blocker, guest = await anyone.guest(), await anyone.guest()
    user = signed_in(anyone, "".join(secrets.choice(string.ascii_lowercase) for _ in range(20)))
    assert await is_let_in(user)
    for blocked in (guest, user):
        await blocker.call("PUT", f"/v1/me/blocks/{blocked.id}")
        await blocked.call("DELETE", "/v1/me")

    assert [block["id"] for block in (await blocker.get("/v1/me/blocks"))["blocks"]] == [user.id]
    returned = signed_in(anyone, user.id)
    assert await returned.refusal("POST", "/v1/challenges", {"opponent": blocker.id}) == (409, "not_allowed")
