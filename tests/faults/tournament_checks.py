"""The checks of tournaments. Like the checker, they know the public API and the manual, and none of Arbiter's code."""

from collections import Counter, defaultdict
from itertools import pairwise

POINTS = {"1-0": (1, 0), "0-1": (0, 1), "1/2-1/2": (0.5, 0.5), "0-0": (0, 0)}
_COLORS = ("white", "black")
_CLOCKS_AGREE_MS = 50
_PLY_OF_MOVE_10 = 19
_LONGEST_SHEET = 30  # of an arena's crosstable
MOST_CHARGED_MS = 1_500  # for an outage of any length


def boards_without_one_game(journal):
    """A board may go without only where a player had left it, or the arena ended as it was paired."""
    games_at = defaultdict(list)
    for game in journal.games.values():
        if place := game["tournament"]:
            games_at[place["id"], place["round"], place["board"]].append(game)
    for tournament_id, tournament in journal.tournaments.items():
        for board in boards_of(tournament):
            games = games_at.pop((tournament_id, board["round"], board["board"]), [])
            found = [(game["id"], players_at(game)) for game in games]
            due = [(board["game_id"], players_at(board))]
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
    away = ever_away(journal, view["id"])
    points = zip(players_at(board), POINTS[board["result"] or "0-0"], strict=True)
    return board["forfeit"] and all(player_id in away for player_id, won in points if not won)


def ever_away(journal, tournament_id):
    withdrawn = {player_id for left, player_id in journal.withdrawals if left == tournament_id}
    return withdrawn | _failed_to_come(journal, tournament_id)


def _failed_to_come(journal, tournament_id):
    missed = ((journal.games.get(game_id), color) for game_id, color in journal.no_shows)
    no_shows = {
        game[color]["id"] for game, color in missed if game and game["tournament"]["id"] == tournament_id
    }
    return no_shows.union(journal.absentees)


def players_in_two_games(journal):
    """At one time, or in two places of one round. All the games of a knockout's match are one place."""
    spans = defaultdict(list)
    for game_id, game in journal.games.items():
        for player_id in players_at(game) if game["tournament"] else ():
            span = (game["created_at"], game["finished_at"] or float("inf"), game_id)
            spans[game["tournament"]["id"], player_id].append(span)
    for (_, player_id), own in spans.items():
        for (_, ended_ms, first), (began_ms, _, second) in pairwise(sorted(own)):
            if began_ms < ended_ms - _CLOCKS_AGREE_MS:
                yield f"{player_id}: was in {first} and {second} at once"
    for tournament_id, tournament in journal.tournaments.items():
        for paired in tournament["rounds"]:
            place = "match" if tournament["view"]["system"] == "knockout" else "board"
            seats = {
                (player_id, board[place]) for board in paired["pairings"] for player_id in players_at(board)
            }
            seated = [player_id for player_id, _ in seats]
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
        for board in (board for board in boards_of(tournament) if board["game_id"] in journal.games):
            game_id, due = board["game_id"], result_due(journal, tournament, board)
            corrections = (game_id in journal.results_set) + (game_id in journal.rulings)
            lines = [sheets.get(player_id, []) for player_id in players_at(board)]
            listed = {
                [entry["game_id"] for entry in line].count(game_id)
                for line in lines
                if len(line) < _LONGEST_SHEET
            }
            if (shown := board["result"] if board["counted"] or board["annulled"] else None) != due:
                yield f"{_name(tournament, board)}: counts as {shown}, and should as {due}"
            elif not 1 <= told[game_id] <= 1 + corrections:
                yield f"{_name(tournament, board)}: its result was told {told[game_id]} times"
            elif listed - {1}:
                yield f"{_name(tournament, board)}: is {listed} times on its players' lines"


def result_due(journal, tournament, board):
    """None for a game that does not count."""
    game, ends_ms = journal.games.get(board["game_id"]), tournament["view"]["ends_at"]
    if game is None:
        return board["result"]
    if game["id"] in journal.results_set:
        return journal.results_set[game["id"]]
    if game["outcome"] is None or (ends_ms and game["finished_at"] > ends_ms):
        return None
    result = journal.rulings.get(game["id"], game["outcome"])["result"]
    return "0-0" if result == "*" else result


def rounds_never_closed(journal):
    for tournament_id, tournament in journal.tournaments.items():
        view = tournament["view"]
        for number in sorted({board["round"] for board in boards_of(tournament) if board["result"] is None}):
            yield f"{tournament_id}: round {number} lacks a result"
        if not view["final"] or view["games_in_play"]:
            yield f"{tournament_id}: is still in round {view['round']}, in the phase {view['phase']}"
        elif view["reason"] == "completed" and len(tournament["rounds"]) != view["rounds"]:
            yield f"{tournament_id}: was completed after {len(tournament['rounds'])} of {view['rounds']} rounds"


def tournaments_ended_early(journal):
    """An arena ends by its clock or its organiser. Any other ends early only if nobody could come back to it."""
    for tournament_id, tournament in journal.tournaments.items():
        view, states = tournament["view"], {row["state"] for row in tournament["standings"]}
        is_nobody_away = states.isdisjoint({"paused", "withdrawn"})
        fair_reasons = {
            "swiss": ["no_pairing"] * is_nobody_away,
            "knockout": ["too_few_players"] * (not any(one["winner"] for one in _last_matches(tournament))),
        }.get(view["system"], [])
        if view["system"] != "arena" and view["reason"] not in (None, "completed", *fair_reasons):
            yield f"{tournament_id}: ended in round {view['round']} of {view['rounds']}, for {view['reason']}"


def _last_matches(tournament):
    return [match for paired in tournament["rounds"][-1:] for match in paired["matches"]]


def standings_that_differ(journal):
    """Everybody whose entry was acknowledged is listed once, in order of the points that the games give.

    The ranks of knockouts and teams are left to the checks of matches.
    """
    for tournament_id, tournament in journal.tournaments.items():
        rows, struck_out = tournament["standings"], _struck_out(journal, tournament)
        points = _sum_up(journal, tournament, struck_out)
        due = sorted((player_id, points[player_id]) for player_id in set(journal.entrants[tournament_id]))
        order = [(row["player"]["id"] in struck_out, -row["points"]) for row in rows]
        if (shown := sorted((row["player"]["id"], row["points"]) for row in rows)) != due:
            yield f"{tournament_id}: shows {shown}, and the games add up to {due}"
        elif _last_matches(tournament):
            continue
        elif order != sorted(order) or [row["rank"] for row in rows] != list(range(1, len(rows) + 1)):
            yield f"{tournament_id}: the ranks do not follow the points"


def _sum_up(journal, tournament, struck_out):
    is_arena, points, wins_running = tournament["view"]["system"] == "arena", Counter(), Counter()
    for board in boards_of(tournament):
        result = result_due(journal, tournament, board)
        if result in (None, "0-0") or struck_out.intersection(players_at(board)):
            continue
        scored = (0, 0) if is_arena and _is_early_draw(journal, board) else POINTS[result]
        for player_id, won in zip(players_at(board), scored, strict=False):
            points[player_id] += won * (4 if wins_running[player_id] >= 2 else 2) if is_arena else won
            wins_running[player_id] = wins_running[player_id] + 1 if won == 1 else 0
    for paired in tournament["rounds"]:
        for bye in paired["byes"] if paired["round"] != tournament["view"]["rounds"] else ():
            points[bye["player"]["id"]] += (
                0.5  # Nobody asks for two, and one in the last round is worth nothing.
            )
    return points


def _is_early_draw(journal, board):
    """A draw that the players made before move 10. One that the organiser or the admin has set is not early."""
    game = journal.games[board["game_id"]]
    is_their_own = not board["corrected"] and game["id"] not in journal.rulings
    return is_their_own and game["outcome"]["result"] == "1/2-1/2" and game["ply"] < _PLY_OF_MOVE_10


def _struck_out(journal, tournament):
    """Those who missed their last game of a round robin, and completed under half of their games."""
    completed = defaultdict(list)
    for board in boards_of(tournament) if tournament["view"]["system"] == "round_robin" else ():
        if board["black"] and (result := result_due(journal, tournament, board)):
            for player_id, won in zip(players_at(board), POINTS[result], strict=True):
                completed[player_id].append(bool(won) or not board["forfeit"])
    return {
        player_id for player_id, games in completed.items() if not games[-1] and 2 * sum(games) < len(games)
    }


def unfair_forfeits(journal):
    """Only a player who chose to stay away may forfeit, and then only after all their time, outages apart.

    That holds for both players of a game that ends 0-0. An absentee wins only if a fault could hide their coming.
    """
    for game_id, game in journal.games.items():
        if game["tournament"] and game["outcome"] and game["outcome"]["reason"] == "forfeit":
            view = journal.tournaments[game["tournament"]["id"]]["view"]
            began_ms, ended_ms = game["last_move_at"] or game["created_at"], game["finished_at"]
            had_ms = ended_ms - began_ms - outage_ms(journal, game_id, began_ms, ended_ms)
            winner, absent = (
                game["outcome"]["winner"],
                {c for c in _COLORS if game[c]["id"] in journal.absentees},
            )
            willing = [
                c for c in _COLORS if c not in (winner, *absent) and [game_id, c] not in journal.no_shows
            ]
            met_a_fault = any(from_ms < ended_ms and began_ms < to_ms for from_ms, to_ms in journal.graces)
            if willing:
                yield f"{game_id}: {' and '.join(willing)} forfeited after {had_ms} ms, and meant to play"
            elif winner in absent and not met_a_fault:
                yield f"{game_id}: {winner} won by forfeit, and never came"
            elif had_ms < view["first_move_ms"]:
                yield f"{game_id}: {game['turn']} forfeited {view['first_move_ms'] - had_ms} ms early"


def unfair_pauses(journal):
    """The clubs call back only those who chose to stay away, so anybody else would still be paused at the end."""
    for tournament_id, tournament in journal.tournaments.items():
        told = (event for event in tournament["events"] if event["type"] == "tournament_player")
        paused = {
            one["player"]["id"] for one in (*told, *tournament["standings"]) if one["state"] == "paused"
        }
        for player_id in paused - _failed_to_come(journal, tournament_id):
            yield f"{player_id}: was paused in {tournament_id}, and missed no game"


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


def boards_of(tournament):
    return [board for paired in tournament["rounds"] for board in paired["pairings"]]


def players_at(board_or_game):
    return [board_or_game[color]["id"] for color in _COLORS if board_or_game[color]]


def _name(tournament, board):
    return f"{tournament['view']['id']}, round {board['round']}, board {board['board']}"
