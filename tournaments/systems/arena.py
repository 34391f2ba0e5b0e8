"""The arena: for a fixed time, players meet again as soon as they are free."""

from collections.abc import Iterator, Mapping, Sequence

from games.errors import Refusal
from tournaments import entries
from tournaments.entries import EndReason, Entry, Pairing, Regulations
from tournaments.pairing.arena import Outcome, Score, pair_free
from tournaments.pairing.crosstable import FORFEITS, POINTS
from tournaments.parts import Board, Participant
from tournaments.state import Tournament
from tournaments.systems.interface import Line, SheetKind, SystemOfPlay

MAX_GAMES = 250_000
_REMATCH_AFTER_MS = 1_500  # Two players who have just met wait this long for somebody else to become free.
_OUTCOMES: dict[float, Outcome] = {1: "win", 0.5: "draw", 0: "loss"}


class Arena(SystemOfPlay):
    most_players = 5_000

    def defaults(self, *, of_teams: bool) -> Mapping[str, object]:
        return {"duration_ms": 3_600_000}

    def tiebreaks(self, typed: Sequence[str] | None, *, of_teams: bool) -> tuple[str, ...]:
        return ("WIN",)

    def check(self, regulations: Regulations) -> None:
        if (control := regulations.settings.time_control) is not None and control.days:
            raise Refusal(
                "conflicting_field", "An arena needs a `time_control` of minutes.", field="time_control"
            )

    def is_pairing(self, tournament: Tournament, now_ms: int) -> bool:
        return now_ms < (tournament.ends_ms or 0) and tournament.board_count < MAX_GAMES

    def next_games(self, free: Sequence[Participant], tournament: Tournament, now_ms: int) -> list[Entry]:
        players = {player.key: player for player in free if player in tournament.free_since_ms}
        if len(players) < 2:
            return []
        since_ms = {key: tournament.free_since_ms[player] for key, player in players.items()}
        in_order = [(key, players[key].history) for key in tournament.ranking.in_order(players)]

        def may_meet(white: Participant, black: Participant) -> bool:
            if white.history.last_opponent != black.key:
                return True
            if white.boards[-1].is_early_draw and white.boards[-1] is black.boards[-1]:
                return False
            return not tournament.in_play or now_ms - since_ms[white.key] >= _REMATCH_AFTER_MS

        boards = pair_free(in_order, bool(tournament.in_play), since_ms)
        pairs = ([players[key] for key in board.players] for board in boards)
        pairings = tuple(
            Pairing(white.index, black.index) for white, black in pairs if may_meet(white, black)
        )
        return [entries.Paired(now_ms, pairings)] if pairings else []

    def kind_of(self, tournament: Tournament, board: Board) -> SheetKind:
        if not board.counted or (tournament.is_over and board.result is None):
            return "uncounted"
        return "forfeit" if board.result in FORFEITS else "early_draw" if board.is_early_draw else "game"

    def sheet(self, tournament: Tournament, player: Participant) -> list[Line]:
        return [
            Line(board, board.result and after.points - before.points, self.kind_of(tournament, board))
            for board, before, after in _scores(player)
        ]

    def rank(self, tournament: Tournament) -> None:
        return None

    def note_player(self, tournament: Tournament, player: Participant) -> None:
        ranking = tournament.ranking
        if player.is_listed:
            score = ranking.score(player.key) if player.key in ranking else Score()
            ranking.put(player.key, score, is_last=player.is_disqualified)
        else:
            ranking.remove(player.key)
        _note_if_free(tournament, player)

    def note_board(self, tournament: Tournament, board: Board) -> None:
        for player, opponent in (board.players, board.players[::-1]):
            player.history = player.history.after(opponent.key, white=player is board.white)
            _note_if_free(tournament, player)

    def note_result(self, tournament: Tournament, board: Board, *, is_first: bool) -> None:
        for player in board.players:
            if is_first:
                score = _score_after(tournament.ranking.score(player.key), board, player)
            else:  # A correction can make or break a streak, and so change what the later games were worth.
                *_, (_, _, score) = _scores(player)
            tournament.ranking.put(player.key, score, is_last=player.is_disqualified)
            _note_if_free(tournament, player)

    def reason_to_end(self, tournament: Tournament) -> EndReason:
        return "time_up" if tournament.board_count < MAX_GAMES else "game_limit"


def _note_if_free(tournament: Tournament, player: Participant) -> None:
    if player.is_present and player.playing is None:
        tournament.free_since_ms.setdefault(player, tournament.at_ms)
    else:
        tournament.free_since_ms.pop(player, None)


def _scores(player: Participant) -> Iterator[tuple[Board, Score, Score]]:
    """Yields each of the player's boards, with their score before and after it."""
    score = Score()
    for board in player.boards:
        yield board, score, (score := _score_after(score, board, player))


def _score_after(score: Score, board: Board, player: Participant) -> Score:
    if board.result is None or board.result == "-/-" or not board.counted:
        return score
    return score.after(
        "loss" if board.is_early_draw else _OUTCOMES[POINTS[board.result][player is not board.white]]
    )
