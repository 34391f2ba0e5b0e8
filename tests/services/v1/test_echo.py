"""A service that has both players publishes their moves only if another service listens too."""

from tests.support.clients import Client
from tests.support.processes import Arbiter


async def test_a_move_is_published_only_for_somebody_elsewhere(start, redis, tmp_path, http):
    home, other = start(Arbiter(tmp_path, redis.url), Arbiter(tmp_path, redis.url, roles=["game"]))
    white, black, game_id = await Client(http, home.url).pair(time_control="3+2")
    sockets = [await player.socket() for player in (white, black)]
    for socket in sockets:
        await socket.watch(game_id)

    async def publications_for(socket, move):
        with redis.client() as client, client.monitor() as monitor:
            await socket.do("move", game_id=game_id, move=move)
            client.echo("done")
            commands = list(iter(lambda: monitor.next_command()["command"], "ECHO done"))
        return sum(command.startswith("SPUBLISH") and game_id in command for command in commands)

    await sockets[0].do("move", game_id=game_id, move="e4")
    assert await publications_for(sockets[1], "e5") == 0
    spectator = await Client(http, other.url).socket()
    await spectator.watch(game_id)
    await sockets[0].do("move", game_id=game_id, move="Nf3")
    await spectator.expect("move", ply=3)
    assert await publications_for(sockets[1], "Nc6") == 1
