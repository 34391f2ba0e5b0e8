"""Judges a journal. It knows the public API, the documented key names and python-chess, and none of Arbiter's code.

Each check yields a line for every breach that it finds.
"""

import re
import zlib
from collections import Counter, defaultdict
from itertools import pairwise

import chess

from tests.faults import charges, feed_reader, match_checks, tournament_checks

FIRST_RATING = 1500
_LASTING_KEYS = re.compile(
    r"archived?|ratings-upgraded|format|in-use|erasures(:vacuumed)?|pulse|processes|puzzles|puzzle-positions|leaderboard:\w+"
    r"|tournament-codes|tournament-list:(all|public)"
)


def check(journal):
    """The breaches, by what is counted."""
    return {name: list(find(journal)) for name, find in CHECKS.items()}


def moves_lost(journal):
    for game_id, ply, uci in journal.acknowledged:
        if _moves(journal.games.get(game_id))[ply - 1 : ply] != [uci]:
            yield f"{game_id}: {uci} was acknowledged as ply {ply}, and is not there"


def moves_doubled(journal):
    """A move that is stored twice, earns its increment twice, or stands where nobody sent it."""
    sent = set(map(tuple, journal.sent))
    for game_id, game in journal.games.items():
        increment_ms, ply, clock = 1000 * int(game["time_control"].split("+")[1]), 0, None
        for event in journal.logs[game_id]:
            if event["type"] == "move":
                ply += 1
                color = "white" if ply % 2 else "black"
                if event["ply"] != ply or not (
                    game[color]["computer"] or (game_id, ply, event["uci"]) in sent
                ):
                    yield f"{game_id}: nobody sent {event['uci']} as ply {ply}"
                elif clock and event["clock"][f"{color}_ms"] > clock[f"{color}_ms"] + increment_ms:
                    yield f"{game_id}: ply {ply} earned more than one increment"
            clock = event.get("clock", clock)


def clients_diverged(journal):
    for view in journal.views:
        game = journal.games.get(view["game"])
        as_played = game and game | {"outcome": journal.outcome_as_played(view["game"])}
        if problem := _divergence(view["messages"], as_played, journal.logs.get(view["game"])):
            yield f"{view['game']}, as {view['player']} saw it: {problem}"


def _divergence(messages, game, log):
    if game is None or not messages:
        return "the game is gone" if game is None else "never saw it"
    board, seq, outcome, since_snapshot = None, None, None, []
    for message in messages:
        if message["type"] == "snapshot":
            board, outcome, since_snapshot = _replay(message["game"]), message["game"]["outcome"], []
        elif seq is None or message["seq"] != seq + (message["type"] != "synced"):
            return f"{message['type']} {message['seq']} came after {seq}"
        elif message["type"] != "synced" and not outcome:
            since_snapshot.append(message)
        if message["type"] == "move" and not (
            board and _push(board, message["uci"]) and board.fen() == message["fen"]
        ):
            return f"{message['uci']} does not lead to the position that came with it"
        seq, outcome = message["seq"], message["outcome"] if message["type"] == "finished" else outcome
    if not board or [move.uci() for move in board.move_stack] != _moves(game) or outcome != game["outcome"]:
        return "ended with another game than the stored one"
    for message in since_snapshot:
        if [message | {"legal": None}] != log[message["seq"] - 1 : message["seq"]]:
            return f"event {message['seq']} is not the stored one"
    return None


def games_without_one_end(journal):
    for game_id, game in journal.games.items():
        kinds = Counter(event["type"] for event in journal.logs[game_id])
        board, reason = _replay(game), game["outcome"] and game["outcome"]["reason"]
        if (kinds["finished"], kinds["settled"]) != (1, 1 + (game_id in journal.rulings)) or kinds[
            "rematch_started"
        ] > 1:
            yield f"{game_id}: finished {kinds['finished']} times, settled {kinds['settled']}, {kinds['rematch_started']} rematches"
        elif not board or board.is_checkmate() != (reason == "checkmate"):
            yield f"{game_id}: the board does not bear out {reason}"
    for game_id, color in journal.resignations:
        outcome = journal.outcome_as_played(game_id) or {}
        if outcome.get("reason") != "resignation" or outcome["winner"] == color:
            yield f"{game_id}: {color}'s resignation was acknowledged, but the outcome is {outcome}"
    for game_id, count in Counter(game["rematch_of"] for game in journal.games.values()).items():
        if game_id and count > 1:
            yield f"{game_id}: has {count} rematches"


def unfair_flags(journal):
    """Only a player who chose to wait may run out of time, and then only of time in which they could have moved."""
    sleepers = set(map(tuple, journal.sleepers))
    for game_id, game in journal.games.items():
        reason = game["outcome"]["reason"] if game["outcome"] else ""
        is_aborted = reason == "aborted" and game_id not in journal.results_set
        if is_aborted or (reason.startswith("timeout") and (game_id, game["turn"]) not in sleepers):
            yield f"{game_id}: {reason}, though {game['turn']} meant to move"
        elif reason.startswith("timeout"):
            clock = [event for event in journal.logs[game_id] if event["type"] == "move"][-1]["clock"]
            began_ms, fell_ms = clock["at"], game["clock"]["at"]
            free_ms = tournament_checks.outage_ms(journal, game_id, began_ms, fell_ms)
            if (short_ms := clock[f"{game['turn']}_ms"] - (fell_ms - began_ms - free_ms)) > 0:
                yield f"{game_id}: the flag fell {short_ms} ms early"


def players_paired_twice(journal):
    spans = defaultdict(list)
    for game_id, game in journal.games.items():
        ended_ms = game["clock"]["at"] if game["outcome"] else float("inf")
        for color in ("white", "black") if game["mode"] == "random" else ():
            spans[game[color]["id"]].append((game["created_at"], ended_ms, game_id))
    for player_id, own in spans.items():
        for (_, ended_ms, first), (began_ms, _, second) in pairwise(sorted(own)):
            if first == second or began_ms < ended_ms - 50:  # two processes' clocks agree to a round trip
                yield f"{player_id}: was in {first} and {second} at once"


def ratings_miscounted(journal):
    """Each rated game counts exactly once, and every game is in its players' histories exactly once."""
    played, changes = defaultdict(list), defaultdict(list)
    for game_id, game in journal.games.items():
        for color in ("white", "black"):
            played[game[color]["id"]].append(game_id)
            if game["rated"] and game["outcome"] and game["outcome"]["score"] and game["ply"] >= 2:
                changes[game[color]["id"]].append((game["rating_changes"] or {}).get(color, 0))
    for player_id, player in journal.players.items():
        speeds = [{"games": 0, "rating": FIRST_RATING}, *player["ratings"].values()]
        rating = max(speeds, key=lambda speed: speed["games"])  # all games have one time control
        due = (len(changes[player_id]), FIRST_RATING + sum(changes[player_id]))
        if (rating["games"], rating["rating"]) != due:
            yield f"{player_id}: has {rating}, but the games and their changes add up to {due}"
        elif sorted(player["history"]) != sorted(played[player_id]):
            yield f"{player_id}: the history is not the games played"


def games_misplaced(journal):
    """Each game is in Redis or in the archive, whole, and is listed once. In the end all have left Redis."""
    in_redis = {key.rpartition(":")[2] for key in journal.keys if "}:game:" in key}
    for game_id, game in journal.games.items():
        row = (journal.rows or {}).get(game_id)
        if journal.rows is not None and game_id in in_redis:
            yield f"{game_id}: has not left Redis"
        elif game_id not in in_redis and row is None:
            yield f"{game_id}: is in neither store"
        elif row and not _is_whole(row, game):
            yield f"{game_id}: its row is not the game that the API shows"
        for player in filter(None, (journal.players.get(game[color]["id"]) for color in ("white", "black"))):
            if (times := player["history"].count(game_id)) != 1:
                yield f"{game_id}: is listed {times} times for {player['id']}"
    for game_id, row in (journal.rows or {}).items():
        if game_id not in journal.games and journal.players.keys() & {row["white_id"], row["black_id"]}:
            yield f"{game_id}: has a row, and the API does not know it"


def _is_whole(row, game):
    """A record is the cursor's two numbers, then the log, compressed. The second is the log's checksum."""
    record, stream = bytes.fromhex(row["record"]), zlib.decompressobj()
    log = stream.decompress(record[8:]) + stream.unused_data
    cursor = f"{int.from_bytes(record[:4])}-{zlib.crc32(log):08x}"
    result = (game["outcome"] or {}).get("result")
    return (cursor, row["result"], row["plies"]) == (game["cursor"], result, game["ply"])


def leaked_keys(journal):
    """With every game settled and every player gone, only records remain, and what expires by itself."""
    owners = {"game": journal.games, "player": journal.players, "history": journal.players}
    owners |= dict.fromkeys(["tournament", "tournament-card"], journal.tournaments)
    owners |= dict.fromkeys(["tournaments", "corrections"], journal.players)
    # Players who resign early get cases. Nobody closes one, so a second case of one kind is a leak.
    owners["case"] = {(case["player"], case["kind"]): case["id"] for case in journal.cases}.values()
    owners["cases"] = {name for case in journal.cases for name in ("all", "open", f"about:{case['player']}")}
    leaked = []
    for key, expires in journal.keys.items():
        name = key.partition("}:")[2]
        kind, _, owner = name.partition(":")
        # The greedy client leaves its records, and deletes accounts, whose digests are kept for good.
        is_a_strangers = journal.attacks and ((kind in owners and ":" not in owner) or name == "deletions")
        if not (expires or _LASTING_KEYS.fullmatch(name) or owner in owners.get(kind, ()) or is_a_strangers):
            leaked.append(key)
    return leaked


def errors(journal):
    return map(str, journal.errors)


def _moves(game):
    return [move["uci"] for move in game["moves"]] if game else []


def _replay(game):
    """The board after a game's moves, or None if they do not lead to its FEN."""
    board = chess.Board(game["initial_fen"])
    return board if all(_push(board, uci) for uci in _moves(game)) and board.fen() == game["fen"] else None


def _push(board, uci):
    if is_legal := board.is_legal(move := chess.Move.from_uci(uci)):
        board.push(move)
    return is_legal


CHECKS = {
    "acknowledged moves lost": moves_lost,
    "moves doubled": moves_doubled,
    "clients that diverged": clients_diverged,
    "games with no end or two": games_without_one_end,
    "unfair flags": unfair_flags,
    "moves overcharged": charges.overcharges,
    "moves undercharged": charges.undercharges,
    "accounts that do not add up": charges.wrong_accounts,
    "players paired twice": players_paired_twice,
    "ratings miscounted": ratings_miscounted,
    "games misplaced": games_misplaced,
    "boards with no game or two": tournament_checks.boards_without_one_game,
    "players in two games of one event": tournament_checks.players_in_two_games,
    "results counted twice or never": tournament_checks.results_miscounted,
    "rounds that never closed": tournament_checks.rounds_never_closed,
    "tournaments that ended early": tournament_checks.tournaments_ended_early,
    "standings that differ": tournament_checks.standings_that_differ,
    "unfair forfeits": tournament_checks.unfair_forfeits,
    "unfair pauses": tournament_checks.unfair_pauses,
    "matches too long or too short": match_checks.matches_of_wrong_length,
    "wrong line-ups": match_checks.wrong_lineups,
    "wrong sides through": match_checks.wrong_sides_through,
    "match or game points that differ": match_checks.points_that_differ,
    "wrong Armageddon games": match_checks.wrong_armageddons,
    "tournaments misplaced": tournament_checks.tournaments_misplaced,
    "feed events missed": feed_reader.events_missed,
    "feed events twice": feed_reader.events_twice,
    "feed events out of order": feed_reader.events_out_of_order,
    "feed events untrue": feed_reader.events_untrue,
    "leaked keys": leaked_keys,
    "errors": errors,
}
