"""The checks of tournaments. Like the checker, they know the public API and the manual, and none of Arbiter's code."""

from collections import Counter, defaultdict
from itertools import pairwise

_POINTS = {"1-0": (1, 0), "0-1": (0, 1), "1/2-1/2": (0.5, 0.5), "0-0": (0, 0)}
_COLORS = ("white", "black")
_CLOCKS_AGREE_MS = 50
_LONGEST_SHEET = 30  # of an arena's crosstable
MOST_CHARGED_MS = 1_500  # for an outage of any length


def boards_without_one_game(journal):
    """A board may go without only where a player had left it, or the arena ended as it was paired."""
    games_at = defaultdict(list)
    for game in journal.games.values():
        if place := game["tournament"]:
            games_at[place["id"], place["round"], place["board"]].append(game)
    for tournament_id, tournament in journal.tournaments.items():
        for board in _boards(tournament):
            games = games_at.pop((tournament_id, board["round"], board["board"]), [])
            found = [(game["id"], _players(game)) for game in games]
            due = [(board["game_id"], _players(board))]
            if board["game_id"] is None and _needs_no_game(journal, tournament, board):
                due = []
            if found != due:
                yield f"{_name(tournament, board)}: should have the games {due}, and has {found}"
    for place, games in games_at.items():
        yield f"{games[0]['id']}: was played at {place}, and there is no such board"


def _needs_no_game(journal, tournament, board):
    view = tournament["view"]
    if board["black"] is None:
        return True
    if view["system"] == "arena":
        return board["round"] == view["round"] and board["result"] == "0-0"
    away = {player_id for left, player_id in journal.withdrawals if left == view["id"]}
    for game_id, color in journal.no_shows:
        if (game := journal.games.get(game_id)) and game["tournament"]["id"] == view["id"]:
            away.add(game[color]["id"])
    points = zip(_players(board), _POINTS[board["result"] or "0-0"], strict=True)
    return board["forfeit"] and all(player_id in away for player_id, won in points if not won)


def players_in_two_games(journal):
    """At one time, or on two boards of one round."""
    spans = defaultdict(list)
    for game_id, game in journal.games.items():
        for player_id in _players(game) if game["tournament"] else ():
            span = (game["created_at"], game["finished_at"] or float("inf"), game_id)
            spans[game["tournament"]["id"], player_id].append(span)
    for (_, player_id), own in spans.items():
        for (_, ended_ms, first), (began_ms, _, second) in pairwise(sorted(own)):
            if began_ms < ended_ms - _CLOCKS_AGREE_MS:
                yield f"{player_id}: was in {first} and {second} at once"
    for tournament_id, tournament in journal.tournaments.items():
        for paired in tournament["rounds"]:
            seated = [player_id for board in paired["pairings"] for player_id in _players(board)]
            for player_id, count in Counter(seated + [bye["player"]["id"] for bye in paired["byes"]]).items():
                if count > 1:
                    yield f"{player_id}: is {count} times in round {paired['round']} of {tournament_id}"


def results_miscounted(journal):
    """Each game's result is on its board, on both players' lines of the crosstable, and was told once."""
    for tournament in journal.tournaments.values():
        told = Counter(
            event["pairing"]["game_id"]
            for event in tournament["events"]
            if event["type"] == "tournament_result"
        )
        sheets = {row["player"]["id"]: row["results"] for row in tournament["crosstable"]}
        for board in (board for board in _boards(tournament) if board["game_id"] in journal.games):
            game_id, due = board["game_id"], _result_due(journal, tournament, board)
            corrections = (game_id in journal.results_set) + (game_id in journal.rulings)
            lines = [sheets.get(player_id, []) for player_id in _players(board)]
            listed = {
                [entry["game_id"] for entry in line].count(game_id)
                for line in lines
                if len(line) < _LONGEST_SHEET
            }
            if (shown := board["result"] if board["counted"] else None) != due:
                yield f"{_name(tournament, board)}: counts as {shown}, and should as {due}"
            elif not 1 <= told[game_id] <= 1 + corrections:
                yield f"{_name(tournament, board)}: its result was told {told[game_id]} times"
            elif listed - {1}:
                yield f"{_name(tournament, board)}: is {listed} times on its players' lines"


def _result_due(journal, tournament, board):
    """None for a game that does not count."""
    game, ends_ms = journal.games.get(board["game_id"]), tournament["view"]["ends_at"]
    if game is None:
        return board["result"]
    if game["id"] in journal.results_set:
        return journal.results_set[game["id"]]
    if game["outcome"] is None or (ends_ms and game["finished_at"] > ends_ms):
        return None
    return journal.rulings.get(game["id"], game["outcome"])["result"]


def rounds_never_closed(journal):
    for tournament_id, tournament in journal.tournaments.items():
        view = tournament["view"]
        for number in sorted({board["round"] for board in _boards(tournament) if board["result"] is None}):
            yield f"{tournament_id}: round {number} lacks a result"
        if not view["final"] or view["games_in_play"]:
            yield f"{tournament_id}: is still in round {view['round']}, in the phase {view['phase']}"
        elif view["reason"] == "completed" and len(tournament["rounds"]) != view["rounds"]:
            yield f"{tournament_id}: was completed after {len(tournament['rounds'])} of {view['rounds']} rounds"


def standings_that_differ(journal):
    """Everybody whose entry was acknowledged is listed once, in order of the points that the games give."""
    for tournament_id, tournament in journal.tournaments.items():
        rows, struck_out = tournament["standings"], _struck_out(journal, tournament)
        points = _sum_up(journal, tournament, struck_out)
        due = sorted((player_id, points[player_id]) for player_id in set(journal.entrants[tournament_id]))
        order = [(row["player"]["id"] in struck_out, -row["points"]) for row in rows]
        if (shown := sorted((row["player"]["id"], row["points"]) for row in rows)) != due:
            yield f"{tournament_id}: shows {shown}, and the games add up to {due}"
        elif order != sorted(order) or [row["rank"] for row in rows] != list(range(1, len(rows) + 1)):
            yield f"{tournament_id}: the ranks do not follow the points"


def _sum_up(journal, tournament, struck_out):
    is_arena, points, wins_running = tournament["view"]["system"] == "arena", Counter(), Counter()
    for board in _boards(tournament):
        result = _result_due(journal, tournament, board)
        if result in (None, "0-0") or struck_out.intersection(_players(board)):
            continue
        for player_id, won in zip(_players(board), _POINTS[result], strict=False):
            points[player_id] += won * (4 if wins_running[player_id] >= 2 else 2) if is_arena else won
            wins_running[player_id] = wins_running[player_id] + 1 if won == 1 else 0
    for player_id in {bye["player"]["id"] for paired in tournament["rounds"] for bye in paired["byes"]}:
        points[player_id] += 0.5  # only the first that they asked for
    return points


def _struck_out(journal, tournament):
    """Those who left a round robin with under half of their games completed."""
    if tournament["view"]["system"] != "round_robin":
        return set()
    completed, rows = Counter(), tournament["standings"]
    for board in _boards(tournament):
        if board["black"] and (result := _result_due(journal, tournament, board)):
            for player_id, won in zip(_players(board), _POINTS[result], strict=True):
                completed[player_id] += bool(won) or not board["forfeit"]
    games_each = (len(rows) - 1) * tournament["view"]["cycles"]
    left = (row["player"]["id"] for row in rows if row["state"] in ("withdrawn", "removed"))
    return {player_id for player_id in left if 2 * completed[player_id] < games_each}


def unfair_forfeits(journal):
    """Only a player who chose to stay away may forfeit, and then only after all their time, outages apart."""
    for game_id, game in journal.games.items():
        if game["tournament"] and game["outcome"] and game["outcome"]["reason"] == "forfeit":
            view = journal.tournaments[game["tournament"]["id"]]["view"]
            began_ms, ended_ms = game["last_move_at"] or game["created_at"], game["finished_at"]
            had_ms = ended_ms - began_ms - outage_ms(journal, game_id, began_ms, ended_ms)
            if [game_id, game["turn"]] not in journal.no_shows:
                yield f"{game_id}: {game['turn']} forfeited after {had_ms} ms, and meant to play"
            elif had_ms < view["first_move_ms"]:
                yield f"{game_id}: {game['turn']} forfeited {view['first_move_ms'] - had_ms} ms early"


def outage_ms(journal, game_id, began_ms, ended_ms):
    """How much of this time the game's timers must have stood still."""
    return sum(
        max(0, min(to_ms, ended_ms) - max(from_ms, began_ms) - MOST_CHARGED_MS)
        for from_ms, to_ms, stopped in journal.outages
        if stopped is None or game_id in stopped
    )


def tournaments_misplaced(journal):
    """In the end each has left Redis, and its row holds its whole log."""
    in_redis = {key.rpartition(":")[2] for key in journal.keys if "}:tournament:" in key}
    for tournament_id, tournament in journal.tournaments.items() if journal.rows is not None else ():
        row = journal.tournament_rows.get(tournament_id)
        if tournament_id in in_redis:
            yield f"{tournament_id}: has not left Redis"
        elif not row or f"{row['seq']}-{row['checksum']:08x}" != tournament["view"]["cursor"]:
            yield f"{tournament_id}: is at {tournament['view']['cursor']}, and its row is {row}"


def _boards(tournament):
    return [board for paired in tournament["rounds"] for board in paired["pairings"]]


def _players(board_or_game):
    return [board_or_game[color]["id"] for color in _COLORS if board_or_game[color]]


def _name(tournament, board):
    return f"{tournament['view']['id']}, round {board['round']}, board {board['board']}"
