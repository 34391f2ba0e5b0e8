"""The verbs of `arbiter admin`, beside a running server. They run in this process, which is far quicker."""

import asyncio
import json

import pytest

from services.commands import stores
from services.commands.admin import admin as verbs
from services.errors import CannotStart
from tests.services.v1.admin.back_end import player_path
from tests.support.clients import Client, eventually, play


@pytest.fixture
def say(app_server, capsys, monkeypatch):
    monkeypatch.setattr(stores, "configure_logs", lambda level: None)

    async def run(*words):
        capsys.readouterr()
        words = [*map(str, words), "--data-dir", str(app_server.data_dir)]
        await asyncio.to_thread(verbs, words, exit_on_error=False, result_action="return_value")
        return capsys.readouterr().out

    return run


@pytest.fixture
def ask(say):
    async def run(*words):
        lines = (await say(*words)).splitlines()
        return [
            json.loads(line) for line in lines if line.startswith("{")
        ]  # the others are this process's log

    return run


async def test_a_game_from_registering_its_players_to_correcting_it(back_end, say, ask):
    players, (before,) = [], await ask("events", "--after", "latest")
    for player_id in ("cli-white", "cli-black"):
        await say("register", player_id, "--name", f"Typed {player_id}", "--rating", "Blitz=1700")
        (issued,) = await ask("token", f" {player_id} ", "--ttl", "1h")
        players.append(Client(back_end.http, back_end.url, issued["token"], player_id))
    assert await ask("player", "cli-white") == [await back_end.get(player_path("cli-white"))]
    assert {player["id"] for player in await ask("players", "TYPED")} == {"cli-white", "cli-black"}

    start = [
        "start",
        "cli-white",
        "cli-black",
        "--time-control",
        "5+0",
        "--rated",
        "--idempotency-key",
        "cli",
    ]
    start += ["--tag", "Event=Club night", "--metadata", '{"table": 1}']
    (game,), (again,) = await ask(*start), await ask(*start)
    assert (game["id"], game["metadata"]) == (again["id"], {"table": 1})
    assert (await ask("add-time", game["id"], "black", "1m"))[0]["clock"]["black_ms"] == 360_000
    await play(*players, game["id"], ["e4", "e5"])
    for result in ("1-0", "0-1"):
        await say("rule", game["id"], result, "--note", "appeal")
    assert (await back_end.settled(game["id"]))["rating_changes"]["black"] > 0
    assert (await ask("game", game["id"]))[0]["outcome"]["result"] == "0-1"
    assert '[Event "Club night"]' in await say(
        "games", "--player", "cli-black", "--since", "2020-01-01", "--pgn"
    )
    assert await ask("games", "--until", "2020-01-01T12:00+02:00") == []
    assert await ask("games", "--until", "1975-01-01") == []
    assert await ask("games", "--since", "1900-01-01", "--until", "9999-12-31") != []
    assert (await ask("live"))[0]["processes"] == 1

    async def is_in_the_feed():
        *pages, last = await ask("events", "--after", before["next"])
        told = [
            event["type"]
            for page in pages
            for event in page["events"]
            if event["data"].get("game_id") == game["id"]
        ]
        return last["events"] == [] and {"game.started", "game.time_added", "game.corrected"} <= set(told)

    await eventually(is_in_the_feed)
    await say("revoke", "cli-white")
    assert await players[0].refusal("GET", "/v1/me") == (401, "unauthorized")


async def test_an_abuser_is_found_banned_exported_and_deleted(back_end, say, ask):
    abuser, victim = await back_end.user(), await back_end.user()
    game_id = await back_end.arrange(abuser, victim)
    await abuser.act(game_id, "chat", text="rude")
    await victim.post("/v1/reports", {"player": abuser.id, "text": "was rude"}, expect=201)
    (report,) = await ask("reports", "--player", abuser.id, "--status", "open")
    (line,) = await ask("chat", abuser.id)
    await say("delete-chat", game_id, line["seq"])
    assert (line["text"], await ask("chat", abuser.id)) == ("rude", [])
    assert (await ask("close-report", report["id"], "--note", "banned"))[0]["status"] == "closed"
    await say("ban", abuser.id, "--reason", "chat", "--duration", "7d")
    assert abuser.id in [ban["id"] for ban in await ask("bans")]
    assert json.loads(await say("export", abuser.id))["ban"]["reason"] == "chat"
    await say("delete", abuser.id)
    assert await back_end.refusal("GET", player_path(abuser.id)) == (404, "not_found")
    assert "which no player has now" in await say("ban", abuser.id)
    assert "may play again" in await say("unban", abuser.id)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["register", "x", "--rating", "blitz"], "NAME=VALUE"),
        (["register", "x", "--rating", "blitz=high"], "whole number"),
        (["register", "x", "--rating", "blitz=9000"], "4000"),
        (["start", "x", "y", "--metadata", "[1]"], "metadata"),
        (["start", "x", "y", "--metadata", "{"], "JSON"),
        (["games", "--since", "yesterday"], "a date or a time"),
        (["games", "--since", "1798171200"], "not Unix seconds"),
        (["games", "--until", "1801011200123"], "not Unix seconds"),
        (["games", "--limit", "0"], "1 or more"),
        (["token", "x", "--ttl", "5"], "a unit"),
        (["game", "NoSuchId"], "NoSuchId"),
    ],
)
async def test_what_was_mistyped_is_named(say, words, cause):
    with pytest.raises(CannotStart, match=cause):
        await say(*words)
