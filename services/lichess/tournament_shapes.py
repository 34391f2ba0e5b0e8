"""Tournaments in the shapes that Lichess clients read. Pure.

A round robin or a knockout is shown as a Swiss, and a team event by its players. Any tournament can be shown as an arena, since bots know no other kind.
"""

from datetime import UTC, datetime

from games.ratings import CENTRE
from matchmaking.director.entrants import unmet_conditions_of
from services.lichess import shapes
from services.lichess.shapes import Json, present
from store.players.records import Player
from tournaments.card import Card
from tournaments.pairing.crosstable import PLAYED, POINTS, Standing
from tournaments.parts import Participant
from tournaments.standing_views import player_in
from tournaments.state import Tournament
from tournaments.systems import has_rounds
from tournaments.table import sheet_of

STATUS_IDS = {"created": 10, "started": 20, "finished": 30}
# These are the rows of Lichess's schedule. It has none for correspondence, which so comes after all of them.
_PERF_POSITIONS = {"bullet": 0, "blitz": 1, "rapid": 2, "classical": 3, "chess960": 6, "correspondence": 13}
_MINUTE_MS = 60_000
_TYPICAL_MOVES = 40
_PERFORMANCE_OF_A_WIN = 500  # A win counts as this much above the opponent's rating.


def stage_of(card: Card) -> str:
    return "finished" if card.finished_ms else "started" if card.started_ms else "created"


def arena_in_list(card: Card, now_ms: int) -> Json:
    settings, entry, stage = card.regulations.settings, card.regulations.entry, stage_of(card)
    starts_ms, ends_ms = span_ms(card, now_ms)
    kind, key = shapes.kind_of_game(settings), shapes.perf_key(settings)
    return _either_kind(card) | present(
        system=card.regulations.system,
        fullName=card.regulations.name,
        minutes=_minutes(ends_ms - starts_ms, round_up=stage != "finished"),
        variant=kind["variant"],
        perf={
            "key": key,
            "name": key.capitalize(),
            "icon": shapes.PERF_ICON,
            "position": _PERF_POSITIONS[key],
        },
        position=settings.fen and {"name": "Custom position", "fen": settings.fen},
        minRating=entry.min_rating and {"rating": entry.min_rating, "perf": key},
        maxRating=entry.max_rating and {"rating": entry.max_rating, "perf": key},
        private=settings.visibility == "private" or None,
        startsAt=starts_ms,
        finishesAt=ends_ms,
        status=STATUS_IDS[stage],
        secondsToStart=(starts_ms - now_ms) // 1000 if stage == "created" else None,
        botsAllowed=card.regulations.bots,
        berserkable=False,
    )


def arena(card: Card, viewer: Player | None, now_ms: int) -> Json:
    stage, (starts_ms, ends_ms) = stage_of(card), span_ms(card, now_ms)
    return arena_in_list(card, now_ms) | present(
        variant=shapes.variant_key(card.regulations.settings),
        startsAt=_iso(starts_ms),
        verdicts=_verdicts(card, viewer),
        isStarted=stage == "started" or None,
        isFinished=stage == "finished" or None,
        secondsToFinish=max(0, ends_ms - now_ms) // 1000 if stage == "started" else None,
    )


def swiss(card: Card, viewer: Player | None, now_ms: int) -> Json:
    next_ms = card.regulations.starts_ms if card.status == "created" else card.next_round_ms
    return _either_kind(card) | present(
        name=card.regulations.name,
        variant=shapes.variant_key(card.regulations.settings),
        startsAt=_iso(span_ms(card, now_ms)[0]),
        status=stage_of(card),
        round=card.round,
        nbRounds=card.planned_rounds or 0,
        verdicts=_verdicts(card, viewer),
        nbOngoing=card.games_in_play,
        nextRound=next_ms and {"at": _iso(next_ms), "in": max(0, next_ms - now_ms) // 1000},
    )


def arena_standing(tournament: Tournament, standing: Standing) -> Json:
    player = player_in(tournament, standing)
    return shapes.light_user(player.seat) | present(
        rank=standing.rank,
        rating=_rating(player),
        score=standing.points,
        sheet=_sheet(tournament, player),
        withdraw=not player.is_present or None,
    )


def own_entry(tournament: Tournament, player: Participant, rank: int) -> Json:
    return present(
        rank=rank,
        withdraw=not player.is_present or None,
        gameId=player.playing and tournament.game_id_of(player.playing),
    )


def result(tournament: Tournament, standing: Standing, *, with_sheet: bool) -> Json:
    """Returns a row of results with the fields of both kinds: `score` is an arena's word for `points`."""
    player = player_in(tournament, standing)
    return present(
        rank=standing.rank,
        username=shapes.seat_name(player.seat),
        displayName=player.name,
        title=shapes.light_user(player.seat).get("title"),
        rating=_rating(player),
        score=standing.points,
        points=standing.points,
        tieBreak=next(iter(standing.tiebreaks.values()), 0),
        performance=_performance(tournament, player),
        absent=not player.is_present or None,
        sheet=_sheet(tournament, player) if with_sheet else None,
    )


def _verdicts(card: Card, viewer: Player | None) -> Json:
    """Lists the conditions of entry. As on Lichess, a caller without a token meets them all."""
    is_met: dict[str, bool] = {}
    if not card.regulations.bots:
        is_met["Bot players are not allowed"] = viewer is None or viewer.kind != "bot"
    entry = card.regulations.entry
    conditions = {
        "min_rating": entry.min_rating and f"Rated at least {entry.min_rating}",
        "max_rating": entry.max_rating and f"Rated at most {entry.max_rating}",
        "groups": entry.groups and "Member of the tournament's groups",
    }
    unmet = unmet_conditions_of(viewer, card.regulations) if viewer else {}
    is_met |= {words: name not in unmet for name, words in conditions.items() if words}
    return {
        "accepted": all(is_met.values()),
        "list": [{"condition": words, "verdict": "ok" if met else words} for words, met in is_met.items()],
    }


def _either_kind(card: Card) -> Json:
    settings, organiser = card.regulations.settings, card.organiser
    control = settings.time_control  # Lichess requires a clock, so days are given as one too.
    return present(
        id=card.id,
        createdBy=shapes.seat_name(organiser).lower() if organiser else "arbiter",
        clock=control and {"limit": control.initial_ms // 1000, "increment": control.increment_ms // 1000},
        rated=settings.rated,
        nbPlayers=card.players,
    )


def span_ms(card: Card, now_ms: int) -> tuple[int, int]:
    """Returns the tournament's start and end. Clients need both, so an unknown one is estimated.

    A tournament that waits for its organiser is taken to start now, and each round to take its full time.
    """
    regulations, control = card.regulations, card.regulations.settings.time_control
    starts_ms = card.started_ms or card.finished_ms or max(regulations.starts_ms or 0, now_ms)
    if ends_ms := card.finished_ms or card.ends_ms:
        return starts_ms, ends_ms
    if regulations.duration_ms:
        return starts_ms, starts_ms + regulations.duration_ms
    game_ms = 2 * (control.initial_ms + _TYPICAL_MOVES * control.increment_ms) if control else 0
    rounds_left = max(1, (card.planned_rounds or 0) - card.round + bool(card.games_in_play))
    return starts_ms, max(starts_ms, now_ms) + rounds_left * (game_ms + (regulations.pause_ms or 0))


def _minutes(length_ms: int, *, round_up: bool) -> int:
    """A bot adds these minutes to the start, and must find a running event open and a finished one over."""
    return -(-length_ms // _MINUTE_MS) if round_up else length_ms // _MINUTE_MS


def _sheet(tournament: Tournament, player: Participant) -> Json | None:
    """Returns the points of each of an arena player's games, the latest first."""
    if has_rounds(tournament):
        return None
    lines = (
        line
        for line in sheet_of(tournament, player)
        if line.kind != "uncounted" and line.board.result != "-/-"
    )
    digits = [str(line.points) for line in lines if line.points is not None]
    return present(
        scores="".join(reversed(digits)), fire=tournament.ranking.score(player.key).doubled or None
    )


def _performance(tournament: Tournament, player: Participant) -> int:
    """Lichess requires this field, so a player who has played no game gets 0."""
    performances = []
    for board, _, kind in sheet_of(tournament, player):
        if board.result in PLAYED and kind not in ("uncounted", "annulled"):
            side = int(player is not board.white)
            margin = 2 * POINTS[board.result][side] - 1
            performances.append(_rating(board.players[1 - side]) + margin * _PERFORMANCE_OF_A_WIN)
    return round(sum(performances) / len(performances)) if performances else 0


def _rating(player: Participant) -> int:
    return round(CENTRE) if player.seat.rating is None else player.seat.rating


def _iso(at_ms: int) -> str:
    return f"{datetime.fromtimestamp(at_ms // 1000, UTC):%Y-%m-%dT%H:%M:%SZ}"
