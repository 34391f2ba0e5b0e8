"""The checks of time: what the server's account charges, against what the clients recorded.

Where a client could time itself only within bounds, the server has the benefit of that doubt and of no other.

A player's thinking runs from when the opponent's move reached their socket, by the kernel's `TCP_INFO`, until
their own move was first written, or was ready with no service to take it. A charge may differ from that by
100 ms. Thinking is free only where the account says `outage_ms` and a fault could have earned a grace.
"""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass

TOLERANCE_MS = 100
RESEND_MS = 1_500
FIRST_TIMED_PLY = 3
_COLORS = ("black", "white")  # by the ply's parity


@dataclass
class Charge:
    turn: dict
    row: dict
    least_ms: int  # of thinking
    most_ms: int

    def __str__(self):
        thought = f"thought {self.least_ms} to {self.most_ms} ms from {self.turn['heard'][1]}"
        return f"{self.turn['game']}: {self.turn['player']} {thought}, and the account has {self.row}"


def compared(journal):
    """Each charged move of a simulated player, with the time that they took over it."""
    turns = {(turn["game"], turn["ply"]): turn for turn in journal.turns if turn["sent"]}
    # A failover can take back a move that was never acknowledged, and its player then thinks a second time.
    thought_ms = Counter()
    for turn in journal.turns:
        if turn["sent"]:
            thought_ms[turn["game"], turn["ply"]] += max(0, turn["sent"][1] - turn["heard"][0])
    absences = defaultdict(list)
    for player_id, *span in journal.absences:
        absences[player_id].append(span)
    for game_id, times in journal.times.items():
        stored_ms = _stored_ms_by_ply(journal, game_id)
        for row in times["moves"]:
            if row["ply"] >= FIRST_TIMED_PLY and (turn := turns.get((game_id, row["ply"]))):
                heard, sent = turn["heard"], turn["sent"]
                # The opponent's move may have been there to hear since it was sent. The computer's is not recorded.
                before = turns.get((game_id, row["ply"] - 1)) or turns.get((game_id, row["ply"] - 2)) or turn
                absent_ms = _overlap_ms(absences[turn["player"]], before["sent"][0], heard[0])
                # The opponent's move may have been heard, taken back by a failover, and stored again.
                began_ms = stored_ms.get(row["ply"] - 1, 0)
                is_in_a_fault = _overlap_ms(journal.graces, began_ms, began_ms + 1) > 0
                least_ms = max(0, sent[0] - max(heard[1], began_ms if is_in_a_fault else 0))
                yield Charge(turn, row, least_ms, thought_ms[game_id, row["ply"]] + absent_ms)


def overcharges(journal):
    for charge in compared(journal):
        if (excess_ms := charge.row["charged_ms"] - charge.most_ms) > TOLERANCE_MS:
            left_ms = journal.games[charge.turn["game"]]["clock"]["at"] - charge.turn["sent"][1]
            yield f"{excess_ms} ms in {charge}; the game ended {left_ms} ms later"


def undercharges(journal):
    """Thinking is free only where the account says that it fell in an outage, and a fault bears that out.

    The exceptions are the manual's: a move with another frame behind it may be credited its whole stall,
    and the time for sending a move again may reach past it.
    """
    for charge in compared(journal):
        in_grace_ms = _overlap_ms(journal.graces, charge.turn["heard"][1], charge.turn["sent"][0])
        free_ms = min(in_grace_ms, charge.row["credits"]["outage_ms"])
        server_ms = charge.row["credits"]["server_ms"]
        free_ms += (
            server_ms if charge.turn.get("was_followed") else min(server_ms, _resending_ms(journal, charge))
        )
        if (gain_ms := charge.least_ms - free_ms - charge.row["charged_ms"]) > TOLERANCE_MS:
            yield f"{gain_ms} ms in {charge}"


def _resending_ms(journal, charge):
    """Thinking in the time for sending a move again: one that was stored despite its 503, or that a failover took back."""
    turn, spans = charge.turn, []
    for player_id, game_id, ply, refused_ms in journal.turned_away:
        if (player_id, game_id) != (turn["player"], turn["game"]):
            continue
        if ply == turn["ply"] or _stored_ms_by_ply(journal, game_id).get(ply, math.inf) <= refused_ms:
            sent_ms = min(
                one["sent"][0]
                for one in journal.turns
                if one["sent"] and (one["game"], one["ply"]) == (game_id, ply)
            )
            spans.append((sent_ms, refused_ms + RESEND_MS))
    return _overlap_ms(sorted(spans), turn["heard"][1], turn["sent"][0])


def _stored_ms_by_ply(journal, game_id):
    return {event["ply"]: event["at"] for event in journal.logs[game_id] if event["type"] == "move"}


def wrong_accounts(journal):
    for game_id, times in journal.times.items():
        if problem := _fault_in_account(times, journal.games[game_id], journal.logs[game_id]):
            yield f"{game_id}: {problem}"


def _fault_in_account(times, game, log):
    minutes, seconds = game["time_control"].split("+")
    left_ms = dict.fromkeys(_COLORS, round(60_000 * float(minutes)))
    left_ms["black"] = game["black_initial_ms"] or left_ms["black"]
    clocks = {event["ply"]: event["clock"] for event in log if event["type"] == "move"}
    if [row["ply"] for row in times["moves"]] != list(range(1, game["ply"] + 1)):
        return "the rows are not the moves"
    if bool(times["flag"]) != (game["outcome"] or {"reason": ""})["reason"].startswith("timeout"):
        return f"the flag is {times['flag']}, and the outcome {game['outcome']}"
    last_turn, moves = times["last_turn"], [event for event in log if event["type"] == "move"]
    ended_off_the_board = bool(game["outcome"]) and not (moves and moves[-1]["outcome"])
    if bool(last_turn) != ended_off_the_board or (last_turn and last_turn["ply"] != game["ply"] + 1):
        return f"the last turn is {last_turn}, and the outcome {game['outcome']} at ply {game['ply']}"
    if times["flag"] and (times["flag"] != last_turn or last_turn["left_ms"]):
        return f"the flag is {times['flag']}, and the last turn {last_turn}"
    for row in filter(None, [*times["moves"], last_turn]):
        color, parts_ms = _COLORS[row["ply"] % 2], [row["charged_ms"], *row["credits"].values()]
        if row["color"] != color or min(parts_ms) < 0 or sum(parts_ms) != row["elapsed_ms"]:
            return f"{row} does not add up"
        earns_increment = row["ply"] >= FIRST_TIMED_PLY and row is not last_turn
        left_ms[color] += earns_increment * 1000 * int(seconds) + row["added_ms"] - row["charged_ms"]
        if row["left_ms"] != left_ms[color]:
            return f"{row} should leave {left_ms[color]} ms"
        # A refund can follow a move, so its event may show less than the account, and never more.
        if row["ply"] in clocks and clocks[row["ply"]][f"{color}_ms"] > row["left_ms"]:
            return f"{row} leaves less than its event showed"
    for color in _COLORS if game["outcome"] else [_COLORS[game["ply"] % 2]]:
        if game["clock"][f"{color}_ms"] != left_ms[color]:
            return f"{color} should end with {left_ms[color]} ms, and the clock is {game['clock']}"
    return None


def _overlap_ms(spans, from_ms, to_ms):
    """How much of this time lies in any of the spans, which are in order of their starts."""
    total_ms = 0
    for start_ms, end_ms in spans:
        total_ms += max(0, min(end_ms, to_ms) - max(start_ms, from_ms))
        from_ms = max(from_ms, end_ms)
    return total_ms
