import json
import subprocess
import sys
from pathlib import Path

import pytest

from services.v1.routes import ROUTES
from tests.services.fair_play.test_thrown_games import cases_about, throw
from tests.services.v1.admin.back_end import JWT_SECRET, BackEnd
from tests.support.clients import eventually
from tests.support.processes import ADMIN_KEY, Arbiter

pytestmark = [pytest.mark.system, pytest.mark.timeout(900)]

# Left out: `positive_data_acceptance`, since no schema can say which moves are legal; and
# `use_after_free`, since a room or a challenge that is withdrawn twice answers 200 twice.
CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
    "negative_data_rejection",
    "ignored_auth",
    "unsupported_method",
]


async def real_things(me):
    """For each operation that needs them, parameters with which it can succeed."""
    friend = await me.guest()

    async def game(*moves, **settings):
        game_id = await me.local_game(**settings)
        for move in moves:
            await me.move(game_id, move)
        return {"game_id": game_id}

    async def room(host):
        return {"code": (await host.post("/v1/rooms", expect=201))["code"]}

    async def challenge(sender, receiver):
        return {
            "challenge_id": (await sender.post("/v1/challenges", {"opponent": receiver.id}, expect=201))["id"]
        }

    puzzle = {"puzzle_id": (await me.get("/v1/puzzles/daily"))["id"]}
    known, unwanted = {"player_id": friend.id}, {"player_id": (await me.guest()).id}
    plain = ("get_game", "export_game", "get_events", "play_move", "draw", "abort", "chat", "get_times")
    return {name: await game() for name in plain} | {
        **dict.fromkeys(("get_player", "list_player_games", "list_player_ratings"), known),
        **dict.fromkeys(("block_player", "unblock_player"), unwanted),
        "report_player": {"body.player": friend.id, "body.game_id": await me.game_with(friend)},
        "merge_guest": {"body.guest_token": (await me.guest()).token},
        "create_challenge": {"body.opponent": friend.id},
        "rematch": await game("f3", "e5", "g4", "Qh4#"),
        "resign": {"game_id": await me.game_with(friend)},
        "touch": await game(touch_move=True),
        "takeback": await game(*["Nf3", "Nf6", "Ng1", "Ng8"] * 3, takebacks=True, draws="claim"),
        "claim_win": {"game_id": await me.game_with(friend, time_control="60+0")},
        "get_room": await room(me),
        "close_room": await room(me),
        "join_room": await room(friend),
        "get_challenge": await challenge(me, await me.guest()),
        "cancel_challenge": await challenge(me, await me.guest()),
        "accept_challenge": await challenge(await me.guest(), me),
        "decline_challenge": await challenge(await me.guest(), me),
        **dict.fromkeys(("attempt_puzzle", "get_hint", "get_solution"), puzzle),
        **dict.fromkeys(("request_review", "get_review"), await game("f3", "e5", "g4", "Qh4#")),
    }


async def is_screenable(organiser, path):
    return (await organiser.send("GET", f"{path}/fair-play"))[0] == 200


async def real_tournaments(me):
    """Likewise, of tournaments that `me` organises."""
    first = await me.guest()

    async def entered(*players, **settings):
        cup = {"name": "Cup", "system": "swiss", "time_control": "60+0", "rounds": 2, "pause_ms": None}
        made = await me.post("/v1/tournaments", cup | settings, expect=201)
        for player in players:
            await player.post(f"/v1/tournaments/{made['id']}/join")
        return {"tournament_id": made["id"]}

    async def after_a_round():
        players = [await me.guest() for _ in range(3)]
        ids = await entered(*players)
        path = f"/v1/tournaments/{ids['tournament_id']}"
        await me.post(f"{path}/start")

        async def board():
            return next(iter((await me.get(f"{path}/boards"))["pairings"]), None)

        pairing = await eventually(board)
        white = next(player for player in players if player.id == pairing["white"]["id"])
        await white.game_when(pairing["game_id"], bool)
        await white.act(pairing["game_id"], "resign")
        return ids

    ended = await after_a_round()
    path = f"/v1/tournaments/{ended['tournament_id']}"
    await me.post(f"{path}/finish")
    await eventually(lambda: is_screenable(me, path))
    played, of_teams = await after_a_round(), await entered(first, system="knockout", team_boards=2)
    for team_id, players in (("north", [first.id]), ("south", []), ("west", [])):
        await me.call(
            "PUT", f"/v1/tournaments/{of_teams['tournament_id']}/teams/{team_id}", {"players": players}
        )
    reads = ["get_tournament", "get_tournament_events", "get_standings", "get_crosstable", "list_boards"]
    reads += ["list_tournament_games", "export_tournament_games", "export_trf", "export_standings"]
    changes = ["change_tournament", "cancel_tournament", "start_tournament", "join_tournament"]
    changes += ["withdraw_from_tournament", "ask_for_bye"]
    return {name: await entered(me, first) for name in changes} | {
        **dict.fromkeys(reads, played),
        **dict.fromkeys(("screen_tournament", "get_tournament_fair_play"), ended),
        "get_round": played | {"path.round": "1"},
        "set_board_result": played | {"path.round": "1", "board": "1"},
        **dict.fromkeys(("get_bracket", "get_teams", "export_teams"), of_teams),
        "set_team": of_teams | {"team_id": "south"},
        "remove_team": of_teams | {"team_id": "west"},
        "get_board": played | {"path.round": "1", "board": "1"},
        "change_entrant": await entered(first) | {"player_id": first.id},
        "remove_player": await entered(first) | {"player_id": first.id},
        "start_next_round": await after_a_round(),
        "finish_tournament": await after_a_round(),
    }


def operation(name, **tables):
    lines = ["[[operations]]", f'include-operation-id = "{name}"']
    for table, values in tables.items():
        lines += [f"{table}.{json.dumps(key)} = {json.dumps(value)}" for key, value in values.items()]
    return "\n".join([*lines, ""])


async def test_schemathesis_finds_no_server_error_and_no_mismatch(start, shared_redis, tmp_path, http):
    options = ["--key-prefix", "schemathesis:", "--pools", "any", "--jwt-key", JWT_SECRET]
    server = start(Arbiter(tmp_path, shared_redis.url, *options, roles=["game", "matchmaker"]))
    anyone = BackEnd(http, server.url)
    me, doomed = await anyone.guest(), await anyone.guest()
    real = await real_things(me) | await real_tournaments(me)
    config = [
        f'headers = {{ Authorization = "Bearer {me.token}" }}\n',
        '[parameters]\n"query.wait" = 0.01\n',
        operation("delete_me", headers=doomed.headers),
        operation("merge_guest", headers=anyone.with_jwt("heir").headers, parameters=real.pop("merge_guest")),
        *(operation(name, parameters=ids) for name, ids in real.items()),
    ]
    unreached = fuzz(server, tmp_path, config, of_the_admin=False)
    # A win can be claimed only after a minute, and the solver's moves are beyond chance.
    assert unreached <= {"/v1/games/{game_id}/claim-win", "/v1/puzzles/{puzzle_id}/attempt"}


async def test_schemathesis_finds_none_in_the_admin_api_either(start, tmp_path, http):
    server = start(
        Arbiter(tmp_path, None, "--admin-key", ADMIN_KEY, roles=["game", "matchmaker", "scorekeeper"])
    )
    admin = BackEnd(http, server.url, ADMIN_KEY)
    white, black, doomed = [await admin.user() for _ in range(3)]
    live_id, finished = await admin.arrange(white, black), await admin.lost_by_white(white, black, rated=True)
    said = await white.act(live_id, "chat", text="Hello")
    report = await black.post("/v1/reports", {"player": white.id, "text": "Rude"}, expect=201)
    booster, loser = await admin.user(), await admin.user()
    for _ in range(4):
        await throw(admin, booster, loser)
    (case,) = await cases_about(admin, booster)
    real = {
        **{
            key: {"player_id": white.id}
            for key in ("admin_get_player", "admin_export_player", "admin_issue_token")
        },
        **{key: {"game_id": live_id} for key in ("admin_get_game", "admin_add_time")},
        "admin_delete_player": {"player_id": doomed.id},
        "admin_start_game": {"body.white": white.id, "body.black": black.id},
        "admin_rule_on_game": {"game_id": finished["id"]},
        "admin_delete_chat": {"game_id": live_id, "seq": str(said["chat_lines"][0]["seq"])},
        "admin_close_report": {"report_id": report["id"]},
        **{key: {"case_id": case["id"]} for key in ("admin_get_case", "admin_close_case")},
        **{
            key: {"player_id": booster.id}
            for key in ("admin_screen_player", "admin_get_fair_play", "admin_void_games")
        },
    }
    config = [
        f'headers = {{ Authorization = "Bearer {ADMIN_KEY}" }}\n',
        '[parameters]\n"query.wait" = 0.01\n',
        *(operation(name, parameters=ids) for name, ids in real.items()),
    ]
    assert fuzz(server, tmp_path, config, of_the_admin=True) == set()


def fuzz(server, folder, config, *, of_the_admin):
    """Returns the paths on which no request succeeded."""
    (folder / "schemathesis.toml").write_text("".join(config))
    paths = {route.path for route in ROUTES if route.path.startswith("/v1/admin/") == of_the_admin}
    successes_before = {path: successes(server, path) for path in paths}
    choice = "--include-path-regex" if of_the_admin else "--exclude-path-regex"
    run = run_schemathesis(server, folder, choice, "^/v1/admin/")
    assert run.returncode == 0, run.stdout + run.stderr
    assert server.metric("arbiter_http_requests_total", status="500") == 0
    return {path for path in paths if successes(server, path) == successes_before[path]}


def run_schemathesis(server, folder, *options):
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/openapi.json"]
    command += ["--checks", ",".join(CHECKS), "--phases", "examples,coverage,fuzzing", "--seed", "1"]
    command += ["--max-examples", "12", "--generation-database", "none", "--request-timeout", "60"]
    command += ["--suppress-health-check", "all", "--no-color", *options]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def successes(server, path):
    return sum(
        server.metric("arbiter_http_requests_total", route=path, status=status) for status in ("200", "201")
    )
