"""All that the checker is given: what the clients did and saw, and what the API and Redis held afterwards."""

import pickle
from dataclasses import dataclass, field


@dataclass
class Journal:
    # During the run
    views: list = field(default_factory=list)  # {player, game, messages}: one client's sight of one game
    sent: list = field(default_factory=list)  # [game, ply, uci]
    acknowledged: list = field(default_factory=list)  # [game, ply, uci]
    turned_away: list = field(default_factory=list)  # [player, game, ply, when]: answered `unavailable`
    resignations: list = field(default_factory=list)  # [game, colour], acknowledged
    sleepers: list = field(default_factory=list)  # [game, colour]: chose to let the clock run out
    no_shows: list = field(default_factory=list)  # [game, colour]: chose not to make a first move
    entrants: dict = field(default_factory=dict)  # by tournament: the players whose entry was acknowledged
    absentees: list = field(default_factory=list)  # the players who enter tournaments and never come
    teams: dict = field(default_factory=dict)  # by tournament and team: its players, in board order
    rounds_called: list = field(default_factory=list)  # [tournament, round]: its organiser ended a wait
    withdrawals: list = field(default_factory=list)  # [tournament, player]
    results_set: dict = field(default_factory=dict)  # by game: what its organiser gave its board
    rulings: dict = field(default_factory=dict)  # by game: the admin's `result`, and the outcome that `was`
    http_players: list = field(default_factory=list)
    turns: list = field(default_factory=list)  # see `Turn.record`
    absences: list = field(
        default_factory=list
    )  # [player, from_ms, to_ms]: not listening, by their own doing
    graces: list = field(default_factory=list)  # [from_ms, to_ms]: a fault may have stopped clocks
    outages: list = field(default_factory=list)  # [from_ms, to_ms, games that stood still or None for all]
    faults: list = field(default_factory=list)  # [name, from_ms, to_ms]
    overloads: list = field(default_factory=list)  # {offered, served}: requests in one overload
    attacks: list = field(default_factory=list)  # the greedy client's, each with the answers that it got
    feed: list | None = None  # the events that a reader got by following `next`, if there is a feed
    resent: int = 0
    errors: list = field(default_factory=list)  # what the servers logged, and answers that no client deserves
    # Afterwards
    games: dict = field(default_factory=dict)  # by id: the Game
    logs: dict = field(default_factory=dict)  # by id: its events from the first
    times: dict = field(default_factory=dict)  # by id: the account of its clocks
    players: dict = field(default_factory=dict)  # by id: the Player
    cases: list = field(default_factory=list)  # all that a moderator is shown
    tournaments: dict = field(default_factory=dict)  # by id: see `read_back._read_tournament`
    tournament_rows: dict = field(default_factory=dict)  # by id: its row in the archive
    feed_read_again: list = field(default_factory=list)
    keys: dict = field(default_factory=dict)  # by name: whether it expires
    rows: dict | None = None  # by id: its row in the archive, if there is one

    def copy(self):
        return pickle.loads(pickle.dumps(self))  # several times quicker than `deepcopy`

    def outcome_as_played(self, game_id):
        """Before any ruling."""
        ruling = self.rulings.get(game_id)
        return ruling["was"] if ruling else self.games.get(game_id, {}).get("outcome")
