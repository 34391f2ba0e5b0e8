"""What a TRF says of teams. Its players' lines hold the games, and a reader adds those up to matches."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from tournaments.pairing.counting import games_of
from tournaments.pairing.crosstable import PLAYED, Board, Crosstable, Entrant, Standing

Record = tuple[str, str]

_NAME_COLUMNS = 32


class TeamReport:
    def __init__(self, table: Crosstable, team_boards: int) -> None:
        self._table, self._team_boards = table, team_boards
        self._team_numbers = table.numbers()
        players = {player.id: player for player in table.team_players}
        self._squads = {team.id: self._squad(team, players) for team in table.entrants}
        self.players = Crosstable(
            table.system,
            tuple(player for squad in self._squads.values() for player in squad),
            tuple(
                tuple(game for match in matches for _, game, _ in self._games(match))
                for matches in table.rounds
            ),
            table.planned_rounds,
        )
        self._player_numbers = self.players.numbers()

    def player_ranks(self, standings: Sequence[Standing]) -> dict[str, int]:
        """Returns the rank for each player's line. A vacant place, or a player who left before the start, is last."""
        ranks = {row.player: row.rank for row in standings}
        return dict.fromkeys(self._player_numbers, len(ranks) + 1) | {
            self._place(team.id, member): ranks[member]
            for team in self._table.entrants
            for member in team.members
            if member in ranks
        }

    def _squad(self, team: Entrant, players: Mapping[str, Entrant]) -> list[Entrant]:
        """A short team is filled up with vacant places, since gacrux cannot read a board that has no player."""
        members = [replace(players[member], id=self._place(team.id, member)) for member in team.members]
        vacant = range(len(members), self._team_boards)
        return members + [Entrant(f"vacant {self._team_numbers[team.id]} {at}", "(vacant)") for at in vacant]

    def _place(self, team: str, player: str) -> str:
        """Returns the key of a player's line, which belongs to their team."""
        return f"{self._team_numbers[team]} {player}"

    def _games(self, match: Board) -> Iterator[tuple[int, Board, tuple[str, ...]]]:
        """Yields what `games_of` does. Points that came without games go to the team's first players."""
        for number, game, teams in games_of(self._table, match):
            white, *black = map(self._place, teams, game.players)
            yield number, Board(white, black[0] if black else None, game.result), teams
        if match.games or match.result == "bye":
            return
        is_half = match.result == "half-bye"
        for team, points in zip(match.players, match.game_points, strict=False):
            for number, player in enumerate(self._squads[team][: int(points * (2 if is_half else 1))], 1):
                yield number, Board(player.id, None, "half-bye" if is_half else "unopposed"), (team,)

    def records(self, ranks: Mapping[str, int], match_points: Mapping[str, float]) -> Iterator[Record]:
        yield "352", ("WB" * self._team_boards)[: self._team_boards]
        yield "362", "TW 2.0   TD 1.0   TL 0.0"
        game_points = dict.fromkeys(self._squads, 0.0)
        for match in (match for matches in self._table.rounds for match in matches):
            for team_id, points in zip(match.players, match.game_points, strict=False):
                game_points[team_id] += points
        for number, team in enumerate(self._table.entrants, 1):
            squad = " ".join(f"{self._player_numbers[player.id]:4}" for player in self._squads[team.id])
            # The gap is for a nickname and a strength.
            yield (
                "310",
                f"{number:3} {team.name[:_NAME_COLUMNS]:{_NAME_COLUMNS}}{'':14}{match_points[team.id]:6.1f} "
                f"{game_points[team.id]:6.1f} {ranks[team.id]:3}  {squad}",
            )
        yield self._pairing_byes()
        for round_number, matches in enumerate(self._table.rounds, 1):
            resting = [self._team_numbers[match.white] for match in matches if match.result == "half-bye"]
            if resting:
                yield "240", f"H {round_number:3} " + " ".join(f"{number:4}" for number in resting)
            for match in matches:
                if match.black is not None:
                    yield from self._match_records(round_number, match)

    def _pairing_byes(self) -> Record:
        teams = (
            next((self._team_numbers[match.white] for match in matches if match.result == "bye"), 0)
            for matches in self._table.rounds
        )
        worth = (1, self._team_boards / 2) if self._table.system == "swiss" else (0, 0)
        return "320", " ".join([*(f"{points:4.1f}" for points in worth), *(f"{team:03}" for team in teams)])

    def _match_records(self, round_number: int, match: Board) -> Iterator[Record]:
        """Yields record 330 if no game was played, and record 300 for a team that left its listed order."""
        games = list(self._games(match))
        white, black = (self._team_numbers[team] for team in match.players)
        if not any(game.result in PLAYED for _, game, _ in games):
            lead = match.game_points[0] - match.game_points[1]
            marks = "+-" if lead > 0 else "-+" if lead < 0 else "--"
            yield "330", f"{marks} {round_number:3} {white:3} {black:3}"
        seated = {
            (team, number): self._player_numbers[player]
            for number, game, teams in games
            for team, player in zip(teams, game.players, strict=True)
        }
        for team, (own, other) in zip(match.players, ((white, black), (black, white)), strict=True):
            order = [seated.get((team, number), 0) for number in range(1, self._team_boards + 1)]
            if 0 in order or order != sorted(order):
                yield "300", f"{round_number:3} {own:3} {other:3} " + " ".join(f"{one:04}" for one in order)
