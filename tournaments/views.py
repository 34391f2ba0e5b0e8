"""A tournament and its boards, as clients see them."""

from collections.abc import Sequence

from games.entries import Seat
from tournaments import view_types as types
from tournaments.card import Card, card_of
from tournaments.entries import EndReason, Placing, Regulations
from tournaments.regulations import cautions
from tournaments.rounds import annulled_in
from tournaments.state import Board, Participant, Tournament, cursor_of
from tournaments.systems.crosstable import POINTS, Result

FORFEITS: dict[Result, types.BoardResult] = {"+/-": "1-0", "-/+": "0-1", "-/-": "0-0"}
_SHOWN: dict[Result, types.BoardResult] = {
    "1-0": "1-0",
    "0-1": "0-1",
    "1/2-1/2": "1/2-1/2",
    "bye": "1-0",
    "half-bye": "1/2-1/2",
    "zero-bye": "0-0",
    **FORFEITS,
}
_REASONS: dict[EndReason, str] = {
    "completed": "All rounds have been played.",
    "time_up": "The time is up.",
    "organiser": "The organiser ended it.",
    "too_few_players": "Fewer than two players were left.",
    "no_pairing": "The rules allow no pairing for another round.",
    "idle": "It waited a month for its organiser.",
    "game_limit": "It has had as many games as an arena may.",
}
_PODIUM_PLACES = 3


def tournament_view(
    tournament: Tournament, now_ms: int, origin: str, viewer_id: str | None = None, *, is_admin: bool = False
) -> types.TournamentView:
    view = card_view(card_of(tournament, now_ms), now_ms, origin, viewer_id, is_admin=is_admin)
    if player := tournament.by_id.get(viewer_id or ""):
        board = player.playing
        view.me = types.OwnEntryView(
            state_of(tournament, player),
            tournament.game_id_of(board) if board else None,
            board.round if board else None,
            board.number if board else None,
            points_of(tournament, player),
            [number for number in player.byes if number > tournament.round],
        )
        if player in tournament.moved_since_closing and not tournament.is_over:
            view.warnings.append(_too_late_for(tournament.round + 1, player))
    return view


def _too_late_for(round_number: int, player: Participant) -> types.TournamentWarning:
    late = f"Round {round_number} was being paired already"
    if player.attendance == "active":
        return types.TournamentWarning("may_miss_round", f"{late}, so you may miss it.")
    return types.TournamentWarning(
        "may_be_paired", f"{late}, so you may still get a game in it, which you forfeit unless you play."
    )


def card_view(
    card: Card, now_ms: int, origin: str, viewer_id: str | None, *, is_admin: bool
) -> types.TournamentView:
    regulations, settings = card.regulations, card.regulations.settings
    return types.TournamentView(
        id=card.id,
        code=card.code,
        invite_url=f"{origin}/t/{card.code}",
        name=regulations.name,
        system=regulations.system,
        status=card.status,
        phase=card.phase,
        organiser=entrant_view(card.organiser) if card.organiser else None,
        time_control=str(settings.time_control),
        rated=settings.rated,
        variant=settings.variant,
        fen=settings.fen,
        draws=settings.draws,
        touch_move=settings.touch_move,
        chat=settings.chat,
        visibility=settings.visibility,
        bots=regulations.bots,
        max_players=regulations.max_players,
        rounds=card.planned_rounds,
        cycles=regulations.cycles,
        duration_ms=regulations.duration_ms,
        starts_at=regulations.starts_ms,
        pause_ms=regulations.pause_ms,
        first_move_ms=regulations.first_move_ms,
        tiebreaks=list(regulations.tiebreaks),
        held=regulations.held,
        players=card.players,
        round=card.round,
        games_in_play=card.games_in_play,
        created_at=card.created_ms,
        started_at=card.started_ms,
        next_round_at=card.next_round_ms,
        ends_at=card.ends_ms,
        finished_at=card.finished_ms,
        reason=card.reason,
        note=note_on(card),
        final=card.is_final,
        warnings=[] if card.finished_ms else warnings_of(regulations, card.players),
        seq=card.seq,
        cursor=cursor_of(card.seq, card.checksum),
        now=now_ms,
        organising=is_admin
        or (card.organiser is not None and card.organiser.is_account and card.organiser.id == viewer_id),
        me=None,
    )


def note_on(card: Card) -> str | None:
    if card.reason is None:
        return None
    note = _REASONS[card.reason]
    if card.regulations.system == "arena" and (late := card.games_uncounted + card.games_in_play):
        return f"{note} Games that did not end in time do not count: {late}."
    if card.games_in_play:
        return f"{note} Games that are still in play will count when they end: {card.games_in_play}."
    return note


def note_on_standings(tournament: Tournament, card: Card) -> str | None:
    notes = [note_on(card)]
    if names := ", ".join(player.seat.name for player in annulled_in(tournament)):
        notes.append(f"No game counts of those who left before completing half of theirs: {names}.")
    return " ".join(filter(None, notes)) or None


def warnings_of(regulations: Regulations, players: int | None) -> list[types.TournamentWarning]:
    return [types.TournamentWarning(one.code, one.detail) for one in cautions(regulations, players)]


def entrant_view(seat: Seat) -> types.EntrantView:
    return types.EntrantView(seat.id, seat.name)


def state_of(tournament: Tournament, player: Participant) -> types.EntrantState:
    if player.attendance != "active":
        return player.attendance
    if player.playing:
        return "playing"
    last = player.boards[-1] if player.boards else None
    return (
        "bye"
        if last and last.black is None and last.round == tournament.round and tournament.in_play
        else "waiting"
    )


def points_of(tournament: Tournament, player: Participant) -> float:
    if tournament.is_arena:
        return tournament.ranking.score(player.key).points if player.is_listed else 0
    annulled = set(annulled_in(tournament))
    return sum(
        POINTS[board.result][player is not board.white]
        for board in player.boards
        if board.result and annulled.isdisjoint(board.players)
    )


def counts(tournament: Tournament, board: Board) -> bool:
    return board.counted and not (tournament.is_arena and tournament.is_over and board.result is None)


def pairing_view(tournament: Tournament, board: Board, result: Result | None = None) -> types.PairingView:
    """An event passes its own `result`, since the board's may have been corrected later."""
    result = result or board.result
    return types.PairingView(
        board.round,
        board.number,
        entrant_view(board.white.seat),
        entrant_view(board.black.seat) if board.black else None,
        tournament.game_id_of(board) if board.has_game else None,
        result and _SHOWN[result],
        result in FORFEITS,
        counts(tournament, board),
        board.is_corrected,
    )


def requested_bye_view(board: Board) -> types.RequestedByeView:
    return types.RequestedByeView(entrant_view(board.white.seat), POINTS[board.result or "zero-bye"][0])


def podium_of(tournament: Tournament, placings: Sequence[Placing]) -> list[types.PodiumPlace]:
    if tournament.status == "cancelled":
        return []
    if tournament.is_arena:
        top = [(row.rank, int(row.player), row.points) for row in tournament.ranking.page(0, _PODIUM_PLACES)]
    else:
        top = [(row.rank, row.player, row.points) for row in placings[:_PODIUM_PLACES]]
    return [
        types.PodiumPlace(rank, entrant_view(tournament.participants[index].seat), points)
        for rank, index, points in top
    ]
