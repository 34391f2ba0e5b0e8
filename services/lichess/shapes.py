"""Players and games in the shapes that Lichess clients read. Pure."""

from collections.abc import Sequence

from clocks import TimeControl, speed_of
from games import deadlines, move_list
from games.entries import Seat, Settings
from games.game import Game
from games.log import first_position
from games.policy import policy_of
from games.rating_categories import RATING_CATEGORIES, category_of
from games.ratings import CENTRE, PROVISIONAL_DEVIATION, Rating
from games.views import COLORS
from services.lichess.usernames import user_id_of, username_of
from store.players.records import Player

Json = dict[str, object]

NO_CLOCK_MS = 2**31 - 1
PERF_ICON = "♞"
_STATUS_IDS = {
    "started": 20,
    "aborted": 25,
    "mate": 30,
    "resign": 31,
    "stalemate": 32,
    "timeout": 33,
    "draw": 34,
    "outoftime": 35,
    "noStart": 37,
    "unknownFinish": 38,
}
# Every other reason is a `draw`. To Lichess, `timeout` means that a player left.
_STATUS_BY_REASON = {
    "aborted": "aborted",
    "forfeit": "noStart",
    "ruling": "unknownFinish",
    "checkmate": "mate",
    "resignation": "resign",
    "stalemate": "stalemate",
    "abandoned": "timeout",
    "timeout": "outoftime",
    "timeout_vs_insufficient_material": "outoftime",
}
_VARIANT_NAMES = {"standard": "Standard", "chess960": "Chess960", "fromPosition": "From Position"}


def present(**fields: object) -> Json:
    """Drops the fields that are None, since clients mistake null for a value, or fail on it."""
    return {name: value for name, value in fields.items() if value is not None}


def user(player: Player, origin: str | None = None) -> Json:
    return present(
        id=user_id_of(player.id),
        url=origin and f"{origin}/api/user/{user_id_of(player.id)}",
        username=username_of(player.id, player.name),
        displayName=player.name,
        title="BOT" if player.kind == "bot" else None,
        createdAt=player.created_ms,
        perfs={
            key: _perf(player.ratings.get(key, Rating()), player.progress(key)) for key in RATING_CATEGORIES
        },
    )


def seat_id(seat: Seat) -> str:
    return user_id_of(seat.id) if seat.is_account else seat.id


def seat_name(seat: Seat) -> str:
    """The computer and a deleted player keep their plain names, which no username can equal."""
    return username_of(seat.id, seat.name) if seat.is_account else seat.name


def light_user(seat: Seat) -> Json:
    return present(
        id=seat_id(seat),
        name=seat_name(seat),
        displayName=seat.name,
        title="BOT" if seat.kind == "bot" else None,
    )


def rating_of(seat: Seat) -> Json:
    is_provisional = seat.deviation is None or seat.deviation > PROVISIONAL_DEVIATION
    return {"rating": round(CENTRE) if seat.rating is None else seat.rating, "provisional": is_provisional}


def strength_of(seat: Seat, settings: Settings) -> Json:
    return rating_of(seat) | present(aiLevel=settings.level if seat.kind == "computer" else None)


def players_of(game: Game, analyses: Sequence[Json | None] = (None, None)) -> Json:
    changes = game.rating_changes
    return {
        COLORS[side]: strength_of(seat, game.setup.settings)
        | present(user=light_user(seat), ratingDiff=changes and changes[side], analysis=analyses[side])
        for side, seat in enumerate(game.setup.seats)
    }


def variant_key(settings: Settings) -> str:
    return "fromPosition" if settings.variant == "standard" and settings.fen else settings.variant


def perf_key(settings: Settings) -> str:
    return category_of(settings)


def days_of(settings: Settings) -> int | None:
    return (settings.time_control.days or None) if settings.time_control else None


def clock_of(settings: Settings) -> TimeControl | None:
    """Returns the time control, or None for a game of days, which to Lichess has no clock."""
    return None if days_of(settings) else settings.time_control


def status_name(game: Game) -> str:
    if game.outcome is None:
        return "started"
    if game.outcome.void:
        return "aborted"
    if game.ended_by("resignation", "ruling") and game.outcome.winner is None:
        return "draw"  # Clients expect a winner with `resign`.
    return _STATUS_BY_REASON.get(game.outcome.reason, "draw")


def status_of(game: Game) -> Json:
    name = status_name(game)
    return {"id": _STATUS_IDS[name], "name": name}


def winner_of(game: Game) -> str | None:
    return None if game.outcome is None or game.outcome.winner is None else COLORS[game.outcome.winner]


def last_move(game: Game) -> str:
    return move_list.written_moves(game)[-1].uci if game.ply else ""


def game_state(game: Game, moves: list[str], now_ms: int) -> Json:
    increment_ms, abort_ms = game.clock.increment_ms if game.clock else 0, deadlines.abort_at_ms(game)
    since_ms = game.waiting_since_ms
    return present(
        type="gameState",
        moves=" ".join(moves),
        wtime=_left_ms(game, 0, now_ms),
        btime=_left_ms(game, 1, now_ms),
        winc=increment_ms,
        binc=increment_ms,
        status=status_name(game),
        winner=winner_of(game),
        wdraw=game.draw_offer == 0 or None,
        bdraw=game.draw_offer == 1 or None,
        wtakeback=game.takeback_offer == 0 or None,
        btakeback=game.takeback_offer == 1 or None,
        expiration=abort_ms
        and {"idleMillis": max(0, now_ms - since_ms), "millisToMove": abort_ms - since_ms},
    )


def game_full(game: Game, moves: list[str], now_ms: int) -> Json:
    settings, control = game.setup.settings, clock_of(game.setup.settings)
    white, black = (light_user(seat) | strength_of(seat, settings) for seat in game.setup.seats)
    return kind_of_game(settings) | present(
        type="gameFull",
        id=game.id,
        clock=control and {"initial": control.initial_ms, "increment": control.increment_ms},
        daysPerTurn=days_of(settings),
        createdAt=game.setup.created_ms,
        white=white,
        black=black,
        initialFen=settings.fen or "startpos",
        tournamentId=tournament_id(game),
        state=game_state(game, moves, now_ms),
    )


def my_game(game: Game, player_id: str, now_ms: int) -> Json:
    """A game from one seat, as the event stream and the list of ongoing games show it."""
    side, settings = game.side_of(player_id), game.setup.settings
    opponent = game.setup.seats[1 - side]
    moves_first = first_position(settings).turn == side
    return kind_of_game(settings) | present(
        id=game.id,
        gameId=game.id,
        fullId=game.id + COLORS[side][:4],
        color=COLORS[side],
        fen=game.position.fen(),
        hasMoved=game.ply > (0 if moves_first else 1),
        isMyTurn=game.outcome is None and game.position.turn == side,
        lastMove=last_move(game),
        opponent={"id": user_id_of(opponent.id) if opponent.is_account else None}
        | present(username=seat_name(opponent), rating=rating_of(opponent)["rating"], ai=settings.level),
        perf=perf_key(settings),
        secondsLeft=seconds_left(game, side, now_ms),
        source=source_of(game),
        status=status_of(game),
        tournamentId=tournament_id(game),
        winner=winner_of(game),
        compat={"bot": True, "board": True},
    )


def tournament_id(game: Game) -> str | None:
    """Returns the id of the game's tournament, of any system. It tells a bot that it cannot abort."""
    return game.setup.tournament.id if game.setup.tournament else None


def kind_of_game(settings: Settings) -> Json:
    key = variant_key(settings)
    return {
        "variant": {"key": key, "name": _VARIANT_NAMES[key]},
        "speed": speed_of(settings.time_control),
        "perf": {"name": perf_key(settings).capitalize(), "icon": PERF_ICON},
        "rated": settings.rated,
    }


def source_of(game: Game) -> str:
    policy = policy_of(game.setup)
    if policy.binding:
        return "tournament" if game.setup.tournament else "api"
    return "lobby" if policy.from_the_lobby else "ai" if policy.against_computer else "friend"


def seconds_left(game: Game, side: int, now_ms: int) -> int:
    """On Lichess, days and a bulk's clocks run before the first move. Here the wait for that move does."""
    left_ms, abort_ms = _left_ms(game, side, now_ms), deadlines.abort_at_ms(game)
    is_running = days_of(game.setup.settings) or source_of(game) == "api"
    if is_running and abort_ms is not None and game.clock is not None and side == game.position.turn:
        left_ms = min(left_ms, max(0, abort_ms - now_ms))
    return left_ms // 1000


def _left_ms(game: Game, side: int, now_ms: int) -> int:
    return NO_CLOCK_MS if game.clock is None else max(0, game.clock.stop(now_ms).remaining_ms[side])


def _perf(rating: Rating, progress: int) -> Json:
    provisional = rating.is_provisional or None
    return present(
        games=rating.games,
        rating=round(rating.rating),
        rd=round(rating.deviation),
        prog=progress,
        prov=provisional,
    )
