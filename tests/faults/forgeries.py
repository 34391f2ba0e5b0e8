"""Breaches to plant in a copy of a real run's journal, to show that the checker can fail."""

from tests.faults import charges, match_checks


class Forgery:
    """Each method plants one fault in a copy of a real run's journal, in its longest resigned game."""

    def __init__(self, journal):
        self.journal = journal = journal.copy()
        rated = [
            journal.games[game_id]
            for game_id, _ in journal.resignations
            if journal.games[game_id]["rated"] and game_id not in journal.rulings
        ]
        self.game = max(rated, key=lambda game: game["ply"])
        self.log = journal.logs[self.game["id"]]
        self.moves = [event for event in self.log if event["type"] == "move"]
        self.seen = next(view["messages"] for view in journal.views if view["game"] == self.game["id"])
        self.player = journal.players[self.game["white"]["id"]]
        self.rating = max(self.player["ratings"].values(), key=lambda rating: rating["games"])

    def drop_the_last_moves(self):
        del self.game["moves"][2:]

    def store_a_move_twice(self):
        self.log.insert(self.log.index(self.moves[2]), self.moves[2])

    def add_an_increment_twice(self):
        before = [event for event in self.log[: self.log.index(self.moves[2])] if "clock" in event][-1]
        self.moves[2]["clock"]["white_ms"] = before["clock"]["white_ms"] + 2 * 1_000

    def skip_an_event(self):
        self.seen.remove(next(message for message in self.seen if message["type"] == "finished"))

    def repeat_an_event(self):
        self.seen.append(next(message for message in self.seen if message["type"] == "finished"))

    def show_another_clock(self):
        next(message for message in reversed(self.seen) if message["type"] == "finished")["clock"]["at"] += 1

    def never_end(self):
        self.log[:] = [event for event in self.log if event["type"] != "finished"]

    def end_twice(self):
        self.log.append(next(event for event in self.log if event["type"] == "finished"))

    def flag_a_prompt_player(self):
        self.game["outcome"]["reason"] = "timeout"

    def charge_a_sleeper_for_an_outage(self):
        self.flag_a_prompt_player()
        self.journal.sleepers.append([self.game["id"], self.game["turn"]])
        clock = self.moves[-1]["clock"]
        self.game["clock"]["at"] = clock["at"] + clock[f"{self.game['turn']}_ms"]
        self.journal.outages.append([clock["at"], clock["at"] + 1_600, None])

    def overcharge_a_move(self):
        charge = next(charges.compared(self.journal))
        charge.row["charged_ms"] = charge.most_ms + 101

    def undercharge_a_move(self):
        charge = self._long_thought()
        charge.row["charged_ms"] = charge.least_ms - 101

    def credit_a_resend_that_was_over(self):
        """The move before was refused, but then stored by a copy."""
        charge = self._long_thought()
        turn, row = charge.turn, charge.row
        before = next(
            event
            for event in self.journal.logs[turn["game"]]
            if event["type"] == "move" and event["ply"] == turn["ply"] - 2
        )
        self.journal.turned_away.append([turn["player"], turn["game"], before["ply"], before["at"] - 1])
        row["charged_ms"], row["credits"]["server_ms"] = 0, row["charged_ms"]

    def credit_an_outage_that_never_was(self):
        row = self._long_thought().row
        row["charged_ms"], row["credits"]["outage_ms"] = 0, row["charged_ms"]

    def lose_a_millisecond_from_a_row(self):
        self.journal.times[self.game["id"]]["moves"][0]["elapsed_ms"] += 1

    def take_time_that_the_account_does_not_show(self):
        self.game["clock"]["white_ms" if self.game["ply"] % 2 else "black_ms"] -= 1

    def take_time_from_the_player_who_was_to_move(self):
        self.game["clock"]["black_ms" if self.game["ply"] % 2 else "white_ms"] -= 1

    def leave_out_a_last_turn(self):
        next(times for times in self.journal.times.values() if times["last_turn"])["last_turn"] = None

    def show_added_time_that_the_clock_never_got(self):
        self.journal.times[self.game["id"]]["moves"][-1]["added_ms"] += 1

    def _long_thought(self):
        before_graces = (
            one for one in charges.compared(self.journal) if one.turn["sent"][1] < self.journal.graces[0][0]
        )
        return next(one for one in before_graces if one.least_ms > 300 and "was_followed" not in one.turn)

    def pair_twice(self):
        self.journal.games["twin"], self.journal.logs["twin"] = self.game, self.log

    def count_a_game_twice(self):
        self.rating["games"] += 1

    def apply_a_change_twice(self):
        self.rating["rating"] += self.game["rating_changes"]["white"]

    def leave_a_key(self):
        self.journal.keys[f"arbiter:{{7}}:game:{self.game['id']}:commands"] = False


class TournamentForgery:
    """Each method plants one breach in a tournament, at the run's first game that was played out, and in no match."""

    def __init__(self, journal):
        self.journal = journal = journal.copy()
        self.tournament, self.board = next(
            (tournament, board)
            for tournament in journal.tournaments.values()
            for paired in tournament["rounds"]
            for board in paired["pairings"]
            if board["game_id"] and board["counted"] and not board["forfeit"] and board["match"] is None
        )
        self.view, self.game = self.tournament["view"], journal.games[self.board["game_id"]]
        self.line = next(row for row in self.tournament["crosstable"] if row["player"] == self.board["white"])

    def lose_a_game(self):
        del self.journal.games[self.game["id"]]

    def never_start_a_game(self):
        self.lose_a_game()
        self.board["game_id"] = None
        self.board["result"] = "1-0"

    def start_a_game_twice(self):
        self.journal.games["twin"] = self.game | {"id": "twin"}

    def play_at_no_board(self):
        self.journal.games["stray"] = self.game | {"tournament": self.game["tournament"] | {"board": 99}}

    def pair_a_player_who_is_playing(self):
        self.journal.games["early"] = self.game | {"created_at": self.game["finished_at"] - 51}

    def give_a_bye_beside_a_game(self):
        self.tournament["rounds"][self.board["round"] - 1]["byes"].append({"player": self.board["white"]})

    def show_another_result(self):
        self.board["result"] = "0-0"

    def leave_a_game_uncounted(self):
        self.board["counted"] = False

    def tell_a_result_again(self):
        self.tournament["events"] += 2 * [{"type": "tournament_result", "pairing": self.board}]

    def list_a_result_twice(self):
        self.line["results"] = 2 * [{"game_id": self.game["id"]}]

    def leave_a_board_open(self):
        self.board["result"] = None

    def never_become_final(self):
        self.view["final"] = False

    def skip_a_round(self):
        self.view |= {"reason": "completed", "rounds": self.view["round"] + 1}

    def end_while_a_player_is_away(self):
        swiss = next(one for one in self.journal.tournaments.values() if one["view"]["system"] == "swiss")
        swiss["view"]["reason"], swiss["standings"][0]["state"] = "no_pairing", "paused"

    def add_half_a_point(self):
        self.tournament["standings"][0]["points"] += 0.5

    def lose_an_entrant(self):
        self.tournament["standings"].pop()

    def turn_the_standings_over(self):
        self.tournament["standings"].reverse()

    def forfeit_a_willing_player(self):
        """In every other way the forfeit is fair: White has had all their time, and no outage has struck."""
        self.game["outcome"] |= {"reason": "forfeit", "winner": "black"}
        self.game["last_move_at"] = None
        self.game["finished_at"] = self.game["created_at"] + self.view["first_move_ms"]
        self.journal.outages.clear()

    def forfeit_black_with_an_absent_white(self):
        self._forfeit_an_absent_white()
        self.game["outcome"]["winner"] = None

    def let_an_absent_black_win(self):
        self._forfeit_an_absent_white()
        self.journal.absentees.append(self.game["black"]["id"])
        self.journal.graces.clear()

    def count_an_outage_against_an_absentee(self):
        self._forfeit_an_absent_white()
        self.journal.outages.append([self.game["created_at"], self.game["created_at"] + 1_600, None])

    def _forfeit_an_absent_white(self):
        self.forfeit_a_willing_player()
        self.journal.no_shows.append([self.game["id"], "white"])

    def pause_a_willing_player(self):
        self.journal.no_shows.clear()
        self.tournament["standings"][0]["state"] = "paused"

    def keep_it_in_redis(self):
        self.journal.keys[f"arbiter:{{7}}:tournament:{self.view['id']}"] = False

    def lose_its_row(self):
        del self.journal.tournament_rows[self.view["id"]]

    def archive_it_before_its_last_change(self):
        self.journal.tournament_rows[self.view["id"]]["seq"] -= 1

    def keep_its_end_from_the_feed(self):
        self.journal.feed.remove(self._end_in_the_feed())

    def tell_the_feed_its_end_twice(self):
        self.journal.feed.append(self._end_in_the_feed() | {"id": "another"})

    def keep_a_set_result_from_the_feed(self):
        self.journal.feed.remove(self._set_result_in_the_feed())

    def tell_the_feed_a_set_result_twice(self):
        self.journal.feed.append(self._set_result_in_the_feed() | {"id": "another"})

    def _set_result_in_the_feed(self):
        return next(event for event in self.journal.feed if event["type"] == "tournament.result_set")

    def _end_in_the_feed(self):
        end = ("tournament.finished", self.view["id"])
        return next(event for event in self.journal.feed if (event["type"], event["tournament"]) == end)


class MatchForgery:
    """Each method plants one breach at a knockout's match that went to Armageddon, or in a team Swiss."""

    def __init__(self, journal):
        self.journal = journal = journal.copy()
        self.match = next(
            match
            for match in match_checks.all_matches(journal)
            if match.legs and match.legs[-1][0]["armageddon"] and match.legs[-1][0]["game_id"]
        )
        [self.board] = self.match.legs[-1]
        self.game, self.boards = journal.games[self.board["game_id"]], self.match.paired["pairings"]
        tournaments = journal.tournaments.values()
        self.knockout = next(one for one in tournaments if one["view"]["third_place"])
        self.team_swiss = next(
            one for one in tournaments if one["teams"] and one["view"]["system"] == "swiss"
        )

    def add_a_game_twice(self):
        self.boards.append(self.board)

    def never_add_the_last_game(self):
        self.journal.no_shows.clear()
        self.journal.withdrawals.clear()
        self.boards.remove(self.board)

    def play_a_usual_game_for_armageddon(self):
        self.board["armageddon"] = False

    def seat_a_player_in_two_matches(self):
        self.boards.append(self.board | {"match": 99})

    def pass_over_a_player(self):
        self.journal.teams[self.team_swiss["view"]["id"]]["t0"].insert(0, "willing")

    def seat_a_player_of_another_team(self):
        self.team_swiss["rounds"][0]["pairings"][0]["black"] = self.board["white"]

    def name_the_loser_as_the_winner(self):
        [self.match.view["winner"]] = set(self.match.sides) - {self.match.view["winner"]}

    def give_a_drawn_armageddon_to_white(self):
        self.game["outcome"]["result"] = "1/2-1/2"
        self.match.view["winner"] = self.match.side_of(self.board["white"])

    def send_a_side_through_twice(self):
        upper, lower = self.knockout["rounds"][1]["matches"]
        lower["sides"][0] = upper["sides"][0]

    def leave_out_the_match_for_third_place(self):
        self.knockout["rounds"][-1]["matches"].pop()

    def rank_the_champion_second(self):
        self.knockout["standings"][0]["rank"] = 2

    def add_to_a_score(self):
        self.match.view["score"][0] += 1

    def add_a_match_point(self):
        self.team_swiss["teams"][0]["match_points"] += 1

    def add_half_a_game_point(self):
        self.team_swiss["teams"][0]["game_points"] += 0.5

    def turn_the_teams_over(self):
        self.team_swiss["teams"].reverse()

    def give_black_the_full_time(self):
        clock = next(event["clock"] for event in self.journal.logs[self.game["id"]] if "clock" in event)
        clock["black_ms"] = clock["white_ms"]

    def shorten_black_in_a_usual_game(self):
        self.play_a_usual_game_for_armageddon()

    def rate_an_armageddon(self):
        self.game["rated"] = True

    def tell_the_feed_of_a_round_again(self):
        start = (self.match.tournament["view"]["id"], "tournament.round_started")
        told = next(event for event in self.journal.feed if (event["tournament"], event["type"]) == start)
        self.journal.feed.append(told | {"id": "another"})
