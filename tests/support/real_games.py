"""Moves that are long enough to count as a game."""

from tests.support.clients import play

# A main line of the Spanish opening. It has 24 plies, and no position in it comes twice.
SPANISH = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Na5 Bc2 c5 d4 Qc7 Nbd2 cxd4".split()  # noqa: SIM905


async def win(white, black, game_id, moves=SPANISH, *, loser=None):
    """Plays the moves, has Black or the `loser` resign, and returns the game once it is settled."""
    await play(white, black, game_id, moves)
    await (loser or black).act(game_id, "resign")
    return await white.game_when(game_id, lambda game: game["settled"])
