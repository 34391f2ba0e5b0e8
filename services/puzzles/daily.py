"""Which puzzle belongs to a day, and a player's run of solved days."""

from datetime import date, timedelta

from engine.puzzles import Puzzle
from games.errors import Refusal
from services.puzzles import solved
from services.puzzles.stock import FIRST_DAY, stock
from store.players.records import Player, Players
from store.puzzles import Puzzles

DAYS_BACK = 365
_EPOCH = date(1970, 1, 1)


def utc_day(now_ms: int) -> date:
    return _EPOCH + timedelta(milliseconds=now_ms)


def first_unstocked_day() -> date:
    return FIRST_DAY + timedelta(days=len(stock()))


async def puzzle_of(puzzles: Puzzles, day: date, today: date) -> Puzzle:
    if not 0 <= (today - day).days <= DAYS_BACK or day < FIRST_DAY:
        raise Refusal(
            "no_such_puzzle", f"There are puzzles for today ({today}, UTC) and the {DAYS_BACK} days before."
        )
    if day < first_unstocked_day():
        return stock()[(day - FIRST_DAY).days]
    line = await puzzles.find(day.isoformat())
    if line is None:
        raise Refusal("unavailable", "This day's puzzle has not been minted yet.", retry_after_s=30)
    return Puzzle.from_line(line)


def streak_of(solved_days: tuple[int, int] | None, today: date) -> int:
    """A streak stands until a whole day has gone by without its puzzle solved."""
    if solved_days is None or solved_days[1] < today.toordinal() - 1:
        return 0
    return solved_days[1] - solved_days[0] + 1


def current_streak(player: Player, today: date) -> int:
    return 0 if has_given_up(player, today) else streak_of(player.puzzle_days, today)


def has_solved(player: Player, day: date) -> bool:
    first, last = player.puzzle_days or (0, 0)  # Earlier releases stored only this latest run.
    return first <= day.toordinal() <= last or solved.includes(player.puzzles_solved, day)


def solved_days(player: Player) -> bytes:
    """Returns every day for which `has_solved` is true, in the format of `solved.py`."""
    return solved.union(
        player.puzzles_solved, solved.of_run(*player.puzzle_days) if player.puzzle_days else b""
    )


def joined_runs(one: tuple[int, int] | None, other: tuple[int, int] | None) -> tuple[int, int] | None:
    """Returns the latest run of solved days that two players' runs make together."""
    if one is None or other is None:
        return one or other
    earlier, later = sorted((one, other))
    return (earlier[0], max(earlier[1], later[1])) if later[0] <= earlier[1] + 1 else later


async def give_up_today(players: Players, player: Player, today: date) -> int:
    """Gives up today's puzzle and returns the streak, which is lost unless the puzzle was solved."""
    if has_solved(player, today):
        return current_streak(player, today)
    await players.record_puzzle_given_up(player.id, today.toordinal())
    return 0


async def record_solved(players: Players, player: Player, day: date, today: date) -> int:
    """Records a solved puzzle and returns the streak. Only today's puzzle adds to the streak."""
    streak = current_streak(player, today)
    if day == today and not has_given_up(player, today):
        streak = await record_solved_today(players, player, today)
    days: bytes | None = player.puzzles_solved
    while days is not None and not solved.includes(days, day):
        days = await players.swap_puzzles_solved(player.id, days, solved.with_day(days, day))
    return streak


async def record_solved_today(players: Players, player: Player, today: date) -> int:
    """Adds today to the streak, and returns the streak. Solving the puzzle again changes nothing."""
    day, days = today.toordinal(), player.puzzle_days
    days = (days[0] if days and streak_of(days, today) else day, day)
    await players.record_puzzle_days(player.id, *days)
    return streak_of(days, today)


def has_given_up(player: Player, today: date) -> bool:
    return player.puzzle_given_up == today.toordinal()
