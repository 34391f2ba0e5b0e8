"""The checks of knockouts and team events. They work out each match from its games, with none of Arbiter's code."""

from collections import Counter
from itertools import zip_longest

from tests.faults.tournament_checks import POINTS, boards_of, ever_away, players_at, result_due


class Match:
    """A leg is the boards that start together: one, or one for each team board."""

    def __init__(self, journal, tournament, paired, view):
        self.tournament, self.paired, self.view, self._journal = tournament, paired, view, journal
        rules = tournament["view"]
        self.name = f"{rules['id']}, round {paired['round']}, match {view['match']}"
        self.is_knockout, self.width = rules["system"] == "knockout", rules["team_boards"] or 1
        self.sides = [side["id"] for side in view["sides"] if side]
        teams = journal.teams.get(rules["id"], {})
        self.rosters = {side: teams.get(side, [side]) for side in self.sides}
        self.legs = []
        for board in (board for board in paired["pairings"] if board["match"] == view["match"]):
            if board["team_board"] in (None, 1) or not self.legs:
                self.legs.append([])
            self.legs[-1].append(board)

    def side_of(self, player):
        return next((side for side, roster in self.rosters.items() if player["id"] in roster), None)

    def score(self, legs):
        """The game points by side, without an Armageddon game."""
        points = Counter()
        for board in (board for leg in legs for board in leg if not board["armageddon"]):
            for player, won in zip((board["white"], board["black"]), self._points(board), strict=True):
                points[player and self.side_of(player)] += won
        return [points[side] for side in self.sides]

    def due_after(self, legs):
        """Returns "leg", "Armageddon", or None if these legs have ended the match."""
        if len(self.sides) < 2 or (legs and (legs[-1][0]["armageddon"] or not self.is_knockout)):
            return None
        (first, second), legs_left = self.score(legs), (self.tournament["view"]["games"] or 1) - len(legs)
        if abs(first - second) > legs_left * self.width:
            return None
        return "leg" if legs_left else "Armageddon"

    @property
    def winner(self):
        if len(self.sides) < 2:
            return self.sides[0] if self.is_knockout else None
        if self.due_after(self.legs):
            return None
        if (last := self.legs[-1][0])["armageddon"]:
            white, black = self._points(last)
            return self.side_of(last["black" if black else "white"]) if white or black else None
        first, second = self.score(self.legs)
        return None if first == second else self.sides[first < second]

    def _points(self, board):
        return POINTS[result_due(self._journal, self.tournament, board) or "0-0"]


def _matches_in(journal, tournament, paired):
    return [Match(journal, tournament, paired, view) for view in paired["matches"]]


def _matches_of(journal, tournament):
    return [match for paired in tournament["rounds"] for match in _matches_in(journal, tournament, paired)]


def all_matches(journal):
    return [
        match for tournament in journal.tournaments.values() for match in _matches_of(journal, tournament)
    ]


def matches_of_wrong_length(journal):
    """A match goes on until it is decided, and no further. Only two sides who were both away may leave it open."""
    for match in all_matches(journal):
        played = ["Armageddon" if leg[0]["armageddon"] else "leg" for leg in match.legs]
        due = [match.due_after(match.legs[:count]) for count in range(len(played) + 1)]
        away = ever_away(journal, match.tournament["view"]["id"])
        may_stay_open = match.is_knockout and all(map(away.issuperset, match.rosters.values()))
        if played != due[:-1] or (due[-1] and not may_stay_open):
            yield f"{match.name}: had {played}, and its results called for {due}"


def wrong_lineups(journal):
    """Each side seats its own players in board order, and passes over only those who were away."""
    for match in all_matches(journal):
        away = ever_away(journal, match.tournament["view"]["id"])
        for leg in match.legs:
            seated = [player_id for board in leg for player_id in players_at(board)]
            width, due = 1 if leg[0]["armageddon"] else match.width, []
            for roster in match.rosters.values():
                due.append([one for one in roster if one in seated or one not in away][:width])
            boards = [set(pair) - {None} for pair in zip_longest(*due)]
            if [set(players_at(board)) for board in leg] != boards:
                yield f"{match.name}: seated {seated}, and should have seated {boards}"


def wrong_sides_through(journal):
    """Everybody starts in the bracket, the winners of neighbours meet, and the last matches give the ranks."""
    for match in all_matches(journal):
        if match.view["winner"] != match.winner:
            yield f"{match.name}: is shown as won by {match.view['winner']}, and was by {match.winner}"
    for tournament_id, tournament in journal.tournaments.items():
        if tournament["view"]["system"] == "knockout":
            entered = journal.teams.get(tournament_id) or set(journal.entrants[tournament_id])
            if problem := _fault_in_bracket(journal, tournament, entered):
                yield f"{tournament_id}: {problem}"


def _fault_in_bracket(journal, tournament, entered):
    view, winners, losers, places = tournament["view"], [], [], {}
    for paired in tournament["rounds"]:
        matches, is_last = _matches_in(journal, tournament, paired), paired["round"] == view["rounds"]
        sides = [side for match in matches for side in match.sides]
        due = winners + (losers if is_last and view["third_place"] else [])
        if sorted(sides) != sorted(entered) if paired["round"] == 1 else sides != due:
            return f"round {paired['round']} has {sides}, and should have {due or entered}"
        winners = [match.winner for match in matches if match.winner]
        losers = [side for match in matches for side in match.sides if match.winner not in (None, side)]
        if is_last:
            finalists = sum(len(match.sides) for match in matches if not match.view["third_place"])
            places = {
                match.winner: 1 + finalists * match.view["third_place"] for match in matches if match.winner
            }
    ranks = {row["player"]["id"]: row["rank"] for row in tournament["standings"]}
    ranks |= {team["id"]: team["rank"] for team in tournament["teams"]}
    return None if places.items() <= ranks.items() else f"should have the ranks {places}, and has {ranks}"


def points_that_differ(journal):
    for match in all_matches(journal):
        if len(match.sides) == 2 and match.view["score"] != match.score(match.legs):
            yield f"{match.name}: shows {match.view['score']}, and its games give {match.score(match.legs)}"
    for tournament_id, teams in journal.teams.items():
        tournament = journal.tournaments[tournament_id]
        match_points, game_points = _team_points(_matches_of(journal, tournament))
        due = {team_id: (match_points[team_id], game_points[team_id]) for team_id in teams}
        shown = {team["id"]: (team["match_points"], team["game_points"]) for team in tournament["teams"]}
        order = [(*shown[team["id"]], -team["rank"]) for team in tournament["teams"]]
        if shown != due:
            yield f"{tournament_id}: shows {shown}, and the games add up to {due}"
        elif tournament["view"]["system"] != "knockout" and order != sorted(order, reverse=True):
            yield f"{tournament_id}: the teams' ranks do not follow their points"


def _team_points(matches):
    """A bye in a Swiss is worth a drawn match. A match in which nobody scored is lost by both."""
    match_points, game_points = Counter(), Counter()
    for match in matches:
        is_swiss_bye = len(match.sides) == 1 and not match.is_knockout
        score = [match.width / 2] if is_swiss_bye else match.score(match.legs)
        for side, own, other in zip(match.sides, score, reversed(score), strict=True):
            match_points[side] += 2 if own > other else own == other > 0
            game_points[side] += own
    return match_points, game_points


def wrong_armageddons(journal):
    """In an Armageddon game, and in no other, Black starts with four fifths of the time and nothing is rated."""
    for tournament in journal.tournaments.values():
        view = tournament["view"]
        full_ms = round(60_000 * float(view["time_control"].split("+")[0]))
        for board in (board for board in boards_of(tournament) if board["game_id"] in journal.games):
            game, is_armageddon = journal.games[board["game_id"]], board["armageddon"]
            clock = next(event["clock"] for event in journal.logs[game["id"]] if "clock" in event)
            found = (clock["white_ms"], clock["black_ms"], game["rated"])
            due = (full_ms, full_ms * 4 // 5, False) if is_armageddon else (full_ms, full_ms, view["rated"])
            if found != due:
                yield f"{game['id']}: began with the clocks and rating {found}, and should have with {due}"
