"""Uses nothing but the generated client. Run as: back_end.py URL ADMIN_KEY"""

import importlib
import io
import itertools
import pkgutil
import sys

import arbiter_client
from arbiter_client import AuthenticatedClient, models
from arbiter_client.types import File

url, admin_key = sys.argv[1:]
MODULES = {
    module.name.rpartition(".")[2]: importlib.import_module(module.name)
    for module in pkgutil.walk_packages(arbiter_client.__path__, "arbiter_client.")
    if ".api." in module.name
}


def call(operation, token, *path, **arguments):
    client = AuthenticatedClient(url, token, raise_on_unexpected_status=True)
    return MODULES[operation].sync(*path, client=client, **arguments)


tokens = []
for user in ("python-1", "python-2"):
    assert call("admin_put_player", admin_key, user, body=models.UserRequest(name=user)).id == user
    tokens.append(call("admin_issue_token", admin_key, user).token)
terms = models.ArrangedGameRequest(white="python-1", black="python-2", time_control="3+2")
game = call("admin_start_game", admin_key, body=terms)
for ply, (token, move) in enumerate(zip(itertools.cycle(tokens), ["f3", "e5", "g4", "Qh4#"]), 1):
    moved = call("play_move", token, game.id, body=models.MoveRequest(move=move, ply=ply))
assert (moved.outcome.winner, moved.outcome.result) == (models.Color.BLACK, models.Result.BLACK_WINS)
assert call("play_move", tokens[0], game.id, body=models.MoveRequest(move="e4")).code == "game_over"

page = call("get_events", tokens[0], game.id, since="0")
assert [event.san for event in page.events if isinstance(event, models.MoveEvent)] == [
    "f3",
    "e5",
    "g4",
    "Qh4#",
]
later = page.to_dict()
later["events"][0]["type"] = "of_a_later_release"
assert isinstance(models.Events.from_dict(later).events[0], models.UnknownEvent)

pgn = call("export_game", tokens[0], game.id)
assert "Qh4#" in pgn
assert "Qh4#" in call("export_my_games", tokens[0])
assert call("read_pgn", tokens[0], body=File(io.BytesIO(pgn.encode()))).games[0].fen == moved.fen

after, finished = "0", []
while not finished:
    feed = call("admin_get_events", admin_key, after=after, wait=10)
    assert not any(isinstance(event, models.UnknownAppEvent) for event in feed.events)
    after = feed.next_
    finished = [
        e for e in feed.events if isinstance(e, models.GameFinishedAppEvent) and e.data.game_id == game.id
    ]
assert "Qh4#" in finished[0].data.pgn
print("done")
