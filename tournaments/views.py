"""A tournament and its boards, as clients see them."""

from typing import Any

import msgspec

from games.entries import Seat
from tournaments import view_types as types
from tournaments.card import Card, card_of
from tournaments.entries import EndReason, Regulations, WaitReason
from tournaments.pairing.crosstable import POINTS, Result
from tournaments.parts import Board, Competitor, Participant, Team
from tournaments.regulations import cautions
from tournaments.rounds import bye_for
from tournaments.state import Tournament, cursor_of
from tournaments.systems import SYSTEMS, system_of
from tournaments.table import points_of, score_of

_REASONS: dict[EndReason, str] = {
    "completed": "All rounds have been played.",
    "time_up": "The time is up.",
    "organiser": "The organiser ended it.",
    "too_few_players": "Fewer than two players were left.",
    "no_pairing": "The rules allow no pairing for another round.",
    "idle": "It waited a month for its organiser or its players.",
    "game_limit": "It has had as many games as an arena may.",
}
_UNTIL = "It waits until players come back, or the organiser decides."
_WAITS: dict[WaitReason, str] = {
    "too_few_present": f"Too few players are here to go on. {_UNTIL}",
    "most_away": "Most players missed the last round. The next waits a while for them, and then goes on.",
    "no_pairing": f"The rules allow no pairing of the players who are here. {_UNTIL}",
}


def tournament_view(
    tournament: Tournament, now_ms: int, origin: str, viewer_id: str | None = None, *, is_admin: bool = False
) -> types.TournamentView:
    view = card_view(card_of(tournament, now_ms), now_ms, origin, viewer_id, is_admin=is_admin)
    if player := tournament.find_entrant(viewer_id):
        board = player.playing
        view.me = types.OwnEntryView(
            state_of(tournament, player),
            tournament.game_id_of(board) if board else None,
            board.round if board else None,
            board.number if board else None,
            points_of(tournament, player),
            [number for number in player.byes if number > tournament.round],
            _next_bye_points(tournament, player),
            team_name_view(player.team),
        )
        view.warnings += [
            types.TournamentWarning("bye_without_points", f"Your bye in round {number} is worth no points.")
            for number in view.me.byes
            if bye_for(tournament, player, number) == "zero-bye"
        ]
        if player in tournament.moved_since_closing and not tournament.is_over:
            view.warnings.append(_too_late_for(tournament.round + 1, player))
    return view


def _next_bye_points(tournament: Tournament, player: Participant) -> float | None:
    number = tournament.first_open_round
    is_open = (
        not tournament.is_over and number <= (tournament.regulations.rounds or 0) and not tournament.has_teams
    )
    return POINTS[bye_for(tournament, player, number)][0] if is_open else None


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
    entry, organisers = regulations.entry, [*filter(None, [card.organiser]), *card.co_organisers]
    view = types.TournamentView(
        id=card.id,
        code=card.code,
        invite_url=f"{origin}/t/{card.code}",
        name=regulations.name,
        system=regulations.system,
        status=card.status,
        phase=card.phase,
        waiting_for=card.waiting_for,
        organiser=_organiser_view(card.organiser) if card.organiser else None,
        co_organisers=list(map(_organiser_view, card.co_organisers)),
        time_control=str(settings.time_control),
        rated=settings.rated,
        variant=settings.variant,
        fen=settings.fen,
        draws=settings.draws,
        touch_move=settings.touch_move,
        chat=settings.chat,
        spectators=settings.spectators,
        visibility=settings.visibility,
        bots=regulations.bots,
        max_players=regulations.max_players,
        rounds=card.planned_rounds,
        cycles=regulations.cycles,
        duration_ms=regulations.duration_ms,
        games=regulations.games,
        third_place=regulations.third_place,
        team_boards=regulations.team_boards,
        entry=types.EntryConditionsView(
            entry.min_rating, entry.max_rating, [*entry.groups], entry.by_organiser
        ),
        keep_apart=regulations.keep_apart,
        byes=regulations.byes
        if "byes" in SYSTEMS[regulations.system].defaults(of_teams=bool(regulations.team_boards))
        else None,
        starts_at=regulations.starts_ms,
        pause_ms=regulations.pause_ms,
        first_move_ms=regulations.first_move_ms,
        tiebreaks=list(regulations.tiebreaks),
        held=regulations.held,
        players=card.players,
        teams=card.teams,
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
        warnings=[]
        if card.finished_ms
        else warnings_of(regulations, card.teams if regulations.team_boards else card.players),
        seq=card.seq,
        cursor=cursor_of(card.seq, card.checksum),
        now=now_ms,
        organising=is_admin or any(one.is_account and one.id == viewer_id for one in organisers),
        me=None,
    )
    if is_admin:
        view.metadata = metadata_of(regulations)
    return view


def metadata_of(regulations: Regulations) -> dict[str, Any] | None:
    return None if regulations.metadata is None else msgspec.json.decode(regulations.metadata, type=dict)


def note_on(card: Card) -> str | None:
    if card.waiting_for is not None:
        return _WAITS[card.waiting_for]
    if card.reason is None:
        return None
    note = _REASONS[card.reason]
    if card.is_final and (late := card.games_uncounted + card.games_in_play):
        return f"{note} Games that did not end in time do not count: {late}."
    if card.games_in_play:
        return f"{note} Games that are still in play will count when they end: {card.games_in_play}."
    return note


def warnings_of(regulations: Regulations, competitors: int | None) -> list[types.TournamentWarning]:
    return [types.TournamentWarning(one.code, one.detail) for one in cautions(regulations, competitors)]


def _organiser_view(seat: Seat) -> types.EntrantView:
    return types.EntrantView(seat.id, seat.name)


def entrant_view(player: Participant) -> types.EntrantView:
    return types.EntrantView(player.seat.id, player.name)


def team_name_view(team: Team | None) -> types.TeamNameView | None:
    return None if team is None else types.TeamNameView(team.id, team.name)


def state_of(tournament: Tournament, player: Participant) -> types.EntrantState:
    competitor = player.team or player
    if player.is_disqualified:
        return "disqualified"
    if player.attendance in ("active", "paused") and system_of(tournament).is_eliminated(
        tournament, competitor
    ):
        return "eliminated"
    if player.attendance != "active":
        return player.attendance or "withdrawn"
    if player.playing:
        return "playing"
    if not tournament.in_play:
        return "waiting"
    last = player.boards[-1] if player.boards else None
    has_bye = last and last.black is None and last.slot is None and last.round == tournament.round
    return "bye" if has_bye or competitor in tournament.derive(_with_bye_in_match) else "waiting"


def _with_bye_in_match(tournament: Tournament) -> set[Competitor]:
    return {match.sides[0] for match in tournament.rounds[-1].matches if match.bye}


def pairing_view(tournament: Tournament, board: Board, result: Result | None = None) -> types.PairingView:
    score, slot = score_of(tournament, board, result), board.slot
    return types.PairingView(
        board.round,
        board.number,
        entrant_view(board.white),
        entrant_view(board.black) if board.black else None,
        tournament.game_id_of(board) if board.has_game else None,
        score.result,
        score.is_forfeit,
        score.counts,
        board.is_corrected,
        score.is_annulled,
        slot.match if slot else None,
        slot.place if slot and tournament.has_teams else None,
        team_name_view(board.white.team),
        team_name_view(board.black.team if board.black else None),
        board.is_armageddon,
        score.is_early_draw,
    )


def requested_bye_view(board: Board) -> types.RequestedByeView:
    return types.RequestedByeView(entrant_view(board.white), POINTS[board.result or "zero-bye"][0])
