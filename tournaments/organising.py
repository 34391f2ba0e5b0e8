"""What an organiser decides."""

from msgspec.structs import replace

from games.errors import Refusal
from tournaments import entries
from tournaments.entries import Entry, Regulations
from tournaments.pairing.crosstable import POINTS, GameResult
from tournaments.parts import Board, Participant
from tournaments.regulations import capacity
from tournaments.schedule import has_enough_to_start
from tournaments.state import Tournament
from tournaments.systems import has_rounds, system_of


def amend(tournament: Tournament, wanted: Regulations, now_ms: int) -> list[Entry]:
    old = tournament.regulations
    if wanted == old:
        return []
    tournament.require_not_over()
    require_room(tournament)
    if wanted.system != old.system:
        raise Refusal(
            "setting_fixed", "The `system` cannot be changed. Create another tournament.", field="system"
        )
    if (wanted.team_boards is None) != (old.team_boards is None):
        raise Refusal(
            "setting_fixed",
            "`team_boards` cannot be added or taken away. Create another tournament.",
            field="team_boards",
        )
    if capacity(wanted) < tournament.player_count:
        raise Refusal(
            "below_player_count",
            f"`max_players` is too low: {tournament.player_count} have entered.",
            field="max_players",
            players=tournament.player_count,
        )
    if (
        old.bots
        and not wanted.bots
        and any(p.is_listed and p.seat.kind == "bot" for p in tournament.participants)
    ):
        raise Refusal("bots_entered", "Bots have entered. Remove them first.")
    if wanted.settings.rated != old.settings.rated and tournament.player_count:
        raise Refusal("setting_fixed", "`rated` cannot be changed once players have entered.", field="rated")
    if tournament.status == "running":
        _require_only_open_choices(tournament, wanted)
    return [entries.Amended(now_ms, wanted)]


def _require_only_open_choices(tournament: Tournament, wanted: Regulations) -> None:
    old, open_choices = (
        tournament.regulations,
        ("name", "pause_ms", "rounds", "max_players", "held", "metadata"),
    )
    if replace(old, **{name: getattr(wanted, name) for name in open_choices}) != wanted:
        raise Refusal(
            "settings_fixed_by_start",
            f"After the start, only these can be changed: {', '.join(open_choices)}.",
        )
    # The last round is paired by a rule of its own, so a round that is paired can neither become the last nor
    # stop being it.
    paired = tournament.round + tournament.is_field_closed
    if wanted.rounds != old.rounds and (old.rounds or 0) <= paired:
        raise Refusal(
            "setting_fixed", "`rounds` cannot be changed once the last round has been paired.", field="rounds"
        )
    if wanted.rounds != old.rounds and (wanted.rounds or 0) <= paired:
        raise Refusal(
            "too_few_rounds",
            f"`rounds` must be more than the {paired} paired so far. To stop here, finish it.",
            field="rounds",
            round=paired,
        )


def start(tournament: Tournament, now_ms: int) -> list[Entry]:
    if tournament.started_ms is not None:
        return []
    tournament.require_not_over()
    if not has_enough_to_start(tournament):
        raise Refusal(
            "too_few_players",
            f"It takes two {'teams' if tournament.has_teams else 'players'} to start,"
            f" and it has {tournament.competitor_count}.",
            players=tournament.competitor_count,
        )
    released = amend(tournament, replace(tournament.regulations, held=False), now_ms)
    return [*released, entries.Started(now_ms)]


def call_round(tournament: Tournament, round_number: int | None, now_ms: int) -> list[Entry]:
    """Makes the next round due at once, despite any pause or hold, and without those whom it waits for."""
    _require_rounds(tournament)
    if round_number is not None and round_number <= tournament.round:
        return []
    tournament.require_not_over()
    if round_number not in (None, tournament.round + 1):
        raise Refusal(
            "not_the_next_round",
            f"The next round is round {tournament.round + 1}.",
            round=tournament.round + 1,
        )
    if tournament.status == "created":
        raise Refusal("tournament_not_started", "The tournament has not started.")
    if tournament.in_play:
        raise Refusal(
            "round_in_play",
            f"Round {tournament.round} still has games in play: {len(tournament.in_play)}. Wait, or set their results.",
            round=tournament.round,
            games=len(tournament.in_play),
        )
    if system_of(tournament).is_pairing(tournament, now_ms):
        raise Refusal(
            "round_in_play",
            f"Round {tournament.round} still has matches to finish. They go on unless the tournament is held.",
            round=tournament.round,
            games=0,
        )
    return [] if tournament.is_round_called else [entries.RoundCalled(now_ms)]


def schedule_round(tournament: Tournament, due_ms: int, now_ms: int) -> list[Entry]:
    """Sets the date of the next round, which still waits for games in play. Later rounds wait to be called."""
    _require_rounds(tournament)
    tournament.require_not_over()
    by_hand = replace(tournament.regulations, pause_ms=None)
    if tournament.status == "created":
        return amend(tournament, replace(by_hand, starts_ms=due_ms), now_ms)
    if tournament.round == system_of(tournament).planned_rounds(tournament):
        raise Refusal("last_round_paired", "The last round has been paired.")
    if tournament.is_round_called or tournament.is_field_closed:
        raise Refusal(
            "round_already_paired",
            f"It is too late: round {tournament.round + 1} is being paired.",
            round=tournament.round + 1,
        )
    require_room(tournament)
    dated = [] if due_ms == tournament.scheduled_round_ms else [entries.RoundCalled(now_ms, due_ms)]
    return [*amend(tournament, by_hand, now_ms), *dated]


def finish(tournament: Tournament, now_ms: int) -> list[Entry]:
    if tournament.status == "finished":
        return []
    tournament.require_not_over()
    if tournament.status == "created":
        raise Refusal("tournament_not_started", "The tournament has not started. You may cancel it.")
    return [entries.Finished(now_ms, "organiser")]


def cancel(tournament: Tournament, now_ms: int) -> list[Entry]:
    if tournament.status == "cancelled":
        return []
    tournament.require_not_over()
    return [entries.Finished(now_ms, "organiser", cancelled=True)]


def set_result(
    tournament: Tournament,
    round_number: int,
    number: int,
    result: GameResult,
    now_ms: int,
    *,
    by_id: str | None = None,
) -> list[Entry]:
    """`by_id` is the organiser who sets it, or None for the admin."""
    board = get_board(tournament, round_number, number)
    if board.black is None:
        raise Refusal("board_is_bye", "That board is a bye.")
    if not board.counted or (board.result is None and tournament.is_over and not has_rounds(tournament)):
        raise Refusal(
            "game_not_counted", "That game did not end within the arena's time, so it does not count."
        )
    if board.result == result:
        return []
    if by_id is not None:
        _require_impartial(tournament, board, result, by_id)
    require_room(tournament)
    return [entries.ResultSet(now_ms, round_number, number, result)]


def _require_impartial(tournament: Tournament, board: Board, result: GameResult, by_id: str) -> None:
    """On a board of their own side, an organiser may only concede, and only once the game has ended.

    Setting the result of a rated game in play aborts it, which would spare the loser's rating. So no organiser
    may set one that any organiser is playing.
    """
    for side, player in enumerate(board.players):
        is_own = _is_on_side_of(tournament.by_id.get(by_id), player)
        is_rated = tournament.regulations.settings.rated and tournament.is_organised_by(player.seat.id)
        if (is_own or is_rated) and board.is_in_play:
            raise Refusal(
                "own_game", "A game of an organiser's own side is decided at the board, or by the admin."
            )
        was, wanted = POINTS[board.result or result], POINTS[result]
        if is_own and (wanted[side] > was[side] or wanted[1 - side] < was[1 - side]):
            raise Refusal("own_game", "You cannot change a result in favour of yourself or your team.")


def require_no_rival(tournament: Tournament, player_id: str, by_id: str | None) -> None:
    """Keeps an organiser who plays from putting out a player who faces their side, or has scored against it."""
    own, player = tournament.by_id.get(by_id or ""), tournament.get_entrant(player_id)
    for board in (board for board in player.boards if board.black is not None):
        side = int(player is not board.white)
        is_threat = board.result is None or POINTS[board.result][side] > 0
        if is_threat and _is_on_side_of(own, board.players[1 - side]):
            raise Refusal(
                "own_opponent",
                f"{player.name} has played against you, so only the admin or another organiser can do this.",
            )


def _is_on_side_of(organiser: Participant | None, player: Participant) -> bool:
    return organiser is not None and (player is organiser or player.team in organiser.teams_ever)


def rename(tournament: Tournament, player_id: str, name: str, now_ms: int) -> list[Entry]:
    """Changes the name under which this tournament shows a player."""
    player = tournament.get_entrant(player_id)
    if name == player.seat.name:
        return []
    require_room(tournament)
    return [entries.Reseated(now_ms, player.index, replace(player.seat, name=name), by_organiser=True)]


def disqualify(tournament: Tournament, player_id: str, is_disqualified: bool, now_ms: int) -> list[Entry]:
    """Lists the player last and pairs them no more, or takes that back. Their opponents keep their results."""
    player = tournament.get_entrant(player_id)
    if player.is_disqualified == is_disqualified:
        return []
    require_room(tournament)
    return [entries.Disqualified(now_ms, player.index, is_disqualified)]


def get_board(tournament: Tournament, round_number: int, number: int) -> Board:
    if (board := tournament.find_board(round_number, number)) is None:
        raise Refusal("no_such_board", f"There is no board {number} in round {round_number}.")
    return board


def require_room(tournament: Tournament) -> None:
    """Limits the organiser's changes. Every process replays the log, so it must not grow without end."""
    own_entries = tournament.organiser_entries
    if own_entries >= 1_000 + tournament.board_count:
        raise Refusal(
            "too_many_tournament_changes",
            f"This tournament has been changed {own_entries} times, which is the limit.",
            limit=own_entries,
        )


def _require_rounds(tournament: Tournament) -> None:
    if not has_rounds(tournament):
        raise Refusal("arena_without_rounds", "An arena pairs its players as they become free.")
