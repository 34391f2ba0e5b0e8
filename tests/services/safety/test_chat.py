import asyncio
import contextlib
import json
import sqlite3

import pytest

from store.record_format import parse_record
from tests.services.safety.helpers import all_pages, challenge
from tests.support.clients import FOOLS_MATE, play

WORDS = "a very rude remark"
REFUSED = (409, "not_allowed")


async def every_reading(reader, game_id):
    """All that the ways to read a game give, once its chat has been written."""
    path, readings = f"/v1/games/{game_id}", {}
    readings["game"] = await reader.game(game_id)
    readings["replay"] = await reader.events(game_id)
    readings["long poll"] = await reader.events(game_id, wait=1)
    readings["snapshot"] = await reader.events(game_id, since="")
    for name, query in (("stream's replay", "?since=0"), ("stream's snapshot", "")):
        headers = reader.headers | {"Accept": "text/event-stream"}
        async with reader.http.get(f"{reader.url}{path}/events{query}", headers=headers) as stream:
            readings[name] = (await stream.content.readany()).decode()
    socket = await reader.socket()
    readings["watch"] = await socket.watch(game_id)
    socket.received.clear()
    await socket.do("watch", game_id=game_id, since=0)
    readings["watch's replay"] = socket.received
    await socket.close()
    return {name: WORDS in json.dumps(reading) for name, reading in readings.items()}


@pytest.mark.parametrize("setting", ["everyone", "players"])
async def test_the_setting_says_who_reads_chat_by_every_way(setting, anyone, admin):
    white, black, game_id = await anyone.pair(chat=setting, takebacks=True)
    readers = {black: True, await anyone.guest(): setting == "everyone", anyone: setting == "everyone"}
    sockets = {reader: await reader.socket() for reader in readers}
    for socket in sockets.values():
        await socket.watch(game_id)
    said = await white.act(game_id, "chat", text=WORDS)
    await white.move(game_id, "e4")
    await white.act(game_id, "takeback", action="offer")
    await black.act(game_id, "takeback", action="accept")  # its event is a snapshot

    assert [(line["by"], line["text"]) for line in said["chat_lines"]] == [("white", WORDS)]
    for reader, may_read in readers.items():
        assert (await sockets[reader].expect("chat"))["text"] == (WORDS if may_read else "")
        lines = (await sockets[reader].expect("snapshot"))["game"]["chat_lines"]
        assert lines == (said["chat_lines"] if may_read else [])
        readings = await every_reading(reader, game_id)
        assert readings == dict.fromkeys(readings, may_read)
    assert (await black.get(f"/api/board/game/{game_id}/chat"))[0]["text"] == WORDS
    assert (await black.get("/v1/me/games"))["games"][0]["chat_lines"] == said["chat_lines"]
    assert (await admin.get(f"/v1/admin/games/{game_id}"))["chat_lines"] == said["chat_lines"]


@pytest.mark.parametrize("cause", ["setting", "block", "own wish", "opponent's wish", "ban"])
async def test_no_way_to_write_gets_past(cause, anyone, admin):
    white, black, game_id = await anyone.pair(chat="off" if cause == "setting" else "everyone")
    socket = await white.socket()
    if cause == "block":
        await black.call("PUT", f"/v1/me/blocks/{white.id}")
    elif cause == "ban":
        await admin.call("PUT", f"/v1/admin/bans/{white.id}", {"scope": "chat"})
    elif cause != "setting":
        chooser = white if cause == "own wish" else black
        await chooser.call("PATCH", "/v1/me/preferences", {"chat": False})
        assert await chooser.get("/v1/me/preferences") == {"chat": False}

    status, code = (403, "chat_banned") if cause == "ban" else REFUSED
    assert await white.refused(game_id, "chat", text=WORDS) == (status, code)
    assert (await socket.ask("chat", game_id=game_id, text=WORDS))["code"] == code
    await white.post(f"/api/board/game/{game_id}/chat", text=WORDS, expect=403 if cause == "ban" else 400)
    await socket.do("move", game_id=game_id, move="e4")
    assert (await black.game(game_id))["chat_lines"] == []


async def test_a_resent_line_is_stored_once(anyone):
    white, black, game_id = await anyone.pair()
    for key in ("one", "one", "two"):
        await white.post(f"/v1/games/{game_id}/chat", {"text": "hi"}, headers={"Idempotency-Key": key})
    for text in ("hello", "hello", "again"):
        socket = await black.socket()
        await socket.do("chat", game_id=game_id, text=text)  # each has the `ref` 1
        await socket.close()
    assert [line["text"] for line in (await white.game(game_id))["chat_lines"]] == [
        "hi",
        "hi",
        "hello",
        "again",
    ]


async def test_a_flood_of_chat_leaves_the_victim_their_say(anyone):
    flooder, victim, game_id = await anyone.pair()
    answers = [await flooder.send("POST", f"/v1/games/{game_id}/chat", {"text": "x"}) for _ in range(40)]
    assert {status for status, _ in answers} == {200, 429}
    await victim.act(game_id, "chat", text="Stop")


async def test_a_flood_of_challenges_does_not_fill_an_inbox(anyone):
    flooder, victim, friend = [await anyone.guest() for _ in range(3)]
    body = {"opponent": victim.id}
    answers = await asyncio.gather(*(flooder.send("POST", "/v1/challenges", body) for _ in range(12)))
    assert sorted(status for status, _ in answers) == [201] * 5 + [409] * 7
    await flooder.post(f"/api/challenge/{victim.id}", expect=400)
    for _, sent in answers:
        await flooder.send("DELETE", f"/v1/challenges/{sent.get('id')}")
    while (answer := await flooder.send("POST", "/v1/challenges", body))[0] == 201:
        await flooder.call("DELETE", f"/v1/challenges/{answer[1]['id']}")
    assert "challenges to this player" in answer[1]["detail"]
    await flooder.post(f"/api/challenge/{victim.id}", expect=429)
    await challenge(friend, victim)
    await challenge(flooder, friend)


@pytest.mark.parametrize("place", ["live", "archived"])
async def test_a_deleted_line_shows_nowhere(place, anyone, admin, archived, database_path):
    white, black, game_id = await anyone.pair(time_control="10+0")
    await black.act(game_id, "chat", text="Hello")
    seq = (await white.act(game_id, "chat", text=WORDS))["chat_lines"][-1]["seq"]
    await play(white, black, game_id, FOOLS_MATE if place == "archived" else FOOLS_MATE[:2])
    if place == "archived":
        await archived(game_id)
    socket = await black.socket()
    await socket.watch(game_id)

    for _ in range(2):
        await admin.call("DELETE", f"/v1/admin/games/{game_id}/chat/{seq}")

    assert [line["text"] for line in (await socket.expect("snapshot"))["game"]["chat_lines"]] == ["Hello"]
    assert not any((await every_reading(black, game_id)).values())
    assert len(await black.get(f"/api/board/game/{game_id}/chat")) == 1
    assert (await admin.get("/v1/admin/chat", player=white.id))["chat"] == []
    for missing in ("1", "0", "999", "x"):
        assert await admin.refusal("DELETE", f"/v1/admin/games/{game_id}/chat/{missing}") == (
            404,
            "not_found",
        )
    if place == "live":
        await play(white, black, game_id, FOOLS_MATE[2:])
    await archived(game_id)
    with contextlib.closing(sqlite3.connect(database_path)) as database:
        (record,) = database.execute("SELECT record FROM games WHERE id = ?", [game_id]).fetchone()
    assert (b"Hello" in parse_record(record)[0], WORDS.encode() in parse_record(record)[0]) == (True, False)


async def test_the_operator_reads_all_that_one_player_wrote(anyone, admin, archived):
    abuser, victim, first = await anyone.pair(chat="players")
    for writer, text in ((abuser, "1"), (victim, "no"), (abuser, "2"), (abuser, "3")):
        await writer.act(first, "chat", text=text)
    await play(abuser, victim, first, FOOLS_MATE)
    await archived(first)
    await abuser.act(await victim.game_with(abuser), "chat", text="4")
    for limit in (1, 2, 50):
        lines = await all_pages(admin, "/v1/admin/chat", "chat", player=abuser.id, limit=limit)
        assert [line["text"] for line in lines] == ["4", "3", "2", "1"]
