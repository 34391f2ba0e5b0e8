"""A method for each HTTP route.

Generated from the server's descriptions by `make clients`. Do not edit.
"""

from typing import Literal, Unpack, cast

from arbiter_client import types
from arbiter_client._http import Http, path_part


class Api:
    """A player's routes: rooms, challenges, the computer, puzzles, tournaments and the rest."""

    def __init__(self, http: Http) -> None:
        self._http = http

    async def sign_up(self, **body: Unpack[types.SignUpRequest]) -> types.SignedUp:
        """Become a guest."""
        return cast(types.SignedUp, await self._http.request("POST", "/v1/players", body))

    async def list_players(self, *, ids: str) -> types.Profiles:
        """Read several players, in the order asked. Those who do not exist are left out."""
        return cast(types.Profiles, await self._http.request("GET", "/v1/players", query={"ids": ids}))

    async def get_me(self) -> types.Player:
        """Read your name and ratings."""
        return cast(types.Player, await self._http.request("GET", "/v1/me"))

    async def rename_me(self, **body: Unpack[types.RenameRequest]) -> types.Player:
        """Change your name. Games that have begun keep the old one."""
        return cast(types.Player, await self._http.request("PATCH", "/v1/me", body))

    async def delete_me(self) -> types.Player:
        """Delete yourself. Live games are resigned, and past ones become anonymous."""
        return cast(types.Player, await self._http.request("DELETE", "/v1/me"))

    async def list_my_games(
        self,
        *,
        status: types.GameStatus | None = None,
        cursor: str | None = None,
        limit: int | None = None,
        turn: types.GamesTurn | None = None,
        view: types.GamesView | None = None,
    ) -> types.GamesPage | types.SummariesPage:
        """List your games, newest first."""
        return cast(
            types.GamesPage | types.SummariesPage,
            await self._http.request(
                "GET",
                "/v1/me/games",
                query={"status": status, "cursor": cursor, "limit": limit, "turn": turn, "view": view},
            ),
        )

    async def export_my_games(self) -> str:
        """Download all your games as one PGN, newest first."""
        return cast(str, await self._http.request("GET", "/v1/me/games.pgn"))

    async def list_my_groups(self) -> types.OwnGroups:
        """List the groups that you are in, by id. There are at most 100, and only the operator changes them."""
        return cast(types.OwnGroups, await self._http.request("GET", "/v1/me/groups"))

    async def get_leaderboard(
        self,
        *,
        speed: types.RatingCategory | None = None,
        provisional: bool | None = None,
        group: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> types.Leaderboard:
        """List the highest rated players of one speed. Provisional ratings are left out, unless you ask for them. The members of a closed group, and that group's own leaderboard, are shown only with the token of one of them. Such a token is shown nobody else."""
        return cast(
            types.Leaderboard,
            await self._http.request(
                "GET",
                "/v1/leaderboard",
                query={
                    "speed": speed,
                    "provisional": provisional,
                    "group": group,
                    "limit": limit,
                    "cursor": cursor,
                },
            ),
        )

    async def list_public_games(
        self, *, cursor: str | None = None, limit: int | None = None, status: Literal["active"] | None = None
    ) -> types.SummariesPage:
        """List the public games that are being played, newest first. A page may be short, or empty."""
        return cast(
            types.SummariesPage,
            await self._http.request(
                "GET", "/v1/games", query={"cursor": cursor, "limit": limit, "status": status}
            ),
        )

    async def create_game(self, **body: Unpack[types.NewGameRequest]) -> types.Game:
        """Start a game on one device, or against the computer."""
        return cast(types.Game, await self._http.request("POST", "/v1/games", body))

    async def get_player(self, player_id: str) -> types.Profile:
        """Read a player's name and ratings, and whether they are online."""
        return cast(types.Profile, await self._http.request("GET", f"/v1/players/{path_part(player_id)}"))

    async def list_player_games(
        self, player_id: str, *, cursor: str | None = None, limit: int | None = None
    ) -> types.SummariesPage:
        """List a player's public games, newest first. That player and the admin get all their games. A page may be short, or empty."""
        return cast(
            types.SummariesPage,
            await self._http.request(
                "GET", f"/v1/players/{path_part(player_id)}/games", query={"cursor": cursor, "limit": limit}
            ),
        )

    async def list_player_ratings(
        self,
        player_id: str,
        *,
        speed: types.RatingCategory | None = None,
        cursor: str | None = None,
        limit: int | None = None,
    ) -> types.RatingsPage:
        """List a player's rating in one speed, newest first. That player and the admin get the rating after each game. Anybody else gets it after each day."""
        return cast(
            types.RatingsPage,
            await self._http.request(
                "GET",
                f"/v1/players/{path_part(player_id)}/ratings",
                query={"speed": speed, "cursor": cursor, "limit": limit},
            ),
        )

    async def list_pools(self) -> types.Pools:
        """List the time controls in which a random opponent can be sought."""
        return cast(types.Pools, await self._http.request("GET", "/v1/pools"))

    async def open_room(self, **body: Unpack[types.SettingsRequest]) -> types.Room:
        """Open a room for a friend, who joins by its code or link. Unused, it lasts a day."""
        return cast(types.Room, await self._http.request("POST", "/v1/rooms", body))

    async def list_my_rooms(self) -> types.RoomList:
        """List your rooms that nobody has joined yet, newest first. There are at most 100."""
        return cast(types.RoomList, await self._http.request("GET", "/v1/me/rooms"))

    async def get_room(self, code: str, *, wait: float | None = None) -> types.Room:
        """Read a room, or wait until somebody joins it."""
        return cast(
            types.Room, await self._http.request("GET", f"/v1/rooms/{path_part(code)}", query={"wait": wait})
        )

    async def close_room(self, code: str) -> types.Room:
        """Close your room, before anybody has joined."""
        return cast(types.Room, await self._http.request("DELETE", f"/v1/rooms/{path_part(code)}"))

    async def join_room(self, code: str) -> types.Game:
        """Join a room, which starts its game. The same guest gets the same game again."""
        return cast(types.Game, await self._http.request("POST", f"/v1/rooms/{path_part(code)}/join"))

    async def create_challenge(self, **body: Unpack[types.ChallengeRequest]) -> types.Challenge:
        """Challenge a player or a bot. Unanswered, a challenge lasts a day."""
        return cast(types.Challenge, await self._http.request("POST", "/v1/challenges", body))

    async def list_challenges(self) -> types.ChallengeList:
        """List your pending challenges, sent and received, newest first."""
        return cast(types.ChallengeList, await self._http.request("GET", "/v1/challenges"))

    async def get_challenge(self, challenge_id: str, *, wait: float | None = None) -> types.Challenge:
        """Read a challenge of yours, or wait until it is answered. The admin reads any, and is never kept waiting."""
        return cast(
            types.Challenge,
            await self._http.request(
                "GET", f"/v1/challenges/{path_part(challenge_id)}", query={"wait": wait}
            ),
        )

    async def cancel_challenge(self, challenge_id: str) -> types.Challenge:
        """Withdraw your challenge, before it is answered."""
        return cast(
            types.Challenge, await self._http.request("DELETE", f"/v1/challenges/{path_part(challenge_id)}")
        )

    async def accept_challenge(self, challenge_id: str) -> types.Challenge:
        """Accept a challenge, which starts its game."""
        return cast(
            types.Challenge,
            await self._http.request("POST", f"/v1/challenges/{path_part(challenge_id)}/accept"),
        )

    async def decline_challenge(
        self, challenge_id: str, /, **body: Unpack[types.DeclineRequest]
    ) -> types.Challenge:
        """Decline a challenge."""
        return cast(
            types.Challenge,
            await self._http.request("POST", f"/v1/challenges/{path_part(challenge_id)}/decline", body),
        )

    async def get_game(self, game_id: str) -> types.Game:
        """Read a game."""
        return cast(types.Game, await self._http.request("GET", f"/v1/games/{path_part(game_id)}"))

    async def export_game(self, game_id: str, *, annotated: bool | None = None) -> str:
        """Download a game as PGN, with its clock times."""
        return cast(
            str,
            await self._http.request(
                "GET", f"/v1/games/{path_part(game_id)}/pgn", query={"annotated": annotated}
            ),
        )

    async def get_chat_rights(self, game_id: str) -> types.ChatRights:
        """Ask whether you may write in a game's chat. To read the chat, use the game's `chat_lines`."""
        return cast(types.ChatRights, await self._http.request("GET", f"/v1/games/{path_part(game_id)}/chat"))

    async def get_times(self, game_id: str) -> types.TimeAccount:
        """Read where a game's time went: for each move what passed, what was charged, and what was given back. Time that was given back after a move shows in that move's row. When the game is over, each side's last `left_ms`, which may be in `last_turn`, is what their clock shows."""
        return cast(
            types.TimeAccount, await self._http.request("GET", f"/v1/games/{path_part(game_id)}/times")
        )

    async def request_review(self, game_id: str, *, wait: float | None = None) -> types.Review:
        """Have a finished game of up to 600 plies analysed. It is done once, whoever asks and however often. One caller may wait for 10 reviews. An address has 600 tokens an hour, and a new review costs one for each 10 plies."""
        return cast(
            types.Review,
            await self._http.request("POST", f"/v1/games/{path_part(game_id)}/review", query={"wait": wait}),
        )

    async def get_review(self, game_id: str, *, wait: float | None = None) -> types.Review:
        """Read a review that somebody has asked for, or wait until it is done."""
        return cast(
            types.Review,
            await self._http.request("GET", f"/v1/games/{path_part(game_id)}/review", query={"wait": wait}),
        )

    async def describe_position(self, **body: Unpack[types.PositionRequest]) -> types.Position:
        """Play moves from a position, and describe the result. Nothing is stored. The outcome is that of the last position: the moves may go on past a draw by rule."""
        return cast(types.Position, await self._http.request("POST", "/v1/positions", body))

    async def read_pgn(self, text: str | bytes) -> types.ImportedGames:
        """Read a PGN file of up to 2 MiB. A game that cannot be read has an `error`. Nothing is stored. The encoding is guessed, unless the `charset` of the `Content-Type` names it."""
        return cast(types.ImportedGames, await self._http.request("POST", "/v1/pgn", text))

    async def list_levels(self) -> types.Levels:
        """List the computer's levels."""
        return cast(types.Levels, await self._http.request("GET", "/v1/levels"))

    async def get_career(self) -> types.Career:
        """Read how far up the ladder of the computer's levels you are."""
        return cast(types.Career, await self._http.request("GET", "/v1/me/career"))

    async def get_daily_puzzle(self, *, date: str | None = None) -> types.Puzzle:
        """Read a day's puzzle: a mate in two or three, with one solution."""
        return cast(types.Puzzle, await self._http.request("GET", "/v1/puzzles/daily", query={"date": date}))

    async def attempt_puzzle(self, puzzle_id: str, /, **body: Unpack[types.AttemptRequest]) -> types.Attempt:
        """Have your moves judged. Solving today's puzzle adds to your streak."""
        return cast(
            types.Attempt,
            await self._http.request("POST", f"/v1/puzzles/{path_part(puzzle_id)}/attempt", body),
        )

    async def get_hint(self, puzzle_id: str, *, moves: str | None = None) -> types.Hint:
        """Learn which piece to move. It costs no streak."""
        return cast(
            types.Hint,
            await self._http.request(
                "GET", f"/v1/puzzles/{path_part(puzzle_id)}/hint", query={"moves": moves}
            ),
        )

    async def get_solution(self, puzzle_id: str) -> types.Solution:
        """Read the whole solution. Today's needs a token, and reading it before you solve it ends your streak."""
        return cast(
            types.Solution, await self._http.request("GET", f"/v1/puzzles/{path_part(puzzle_id)}/solution")
        )

    async def block_player(self, player_id: str) -> types.Block:
        """Block a player. No seek, challenge, room or rematch brings you together, and you have no chat. They are not told."""
        return cast(types.Block, await self._http.request("PUT", f"/v1/me/blocks/{path_part(player_id)}"))

    async def unblock_player(self, player_id: str) -> types.Unblocked:
        """Unblock a player."""
        return cast(
            types.Unblocked, await self._http.request("DELETE", f"/v1/me/blocks/{path_part(player_id)}")
        )

    async def list_blocks(self, *, cursor: str | None = None, limit: int | None = None) -> types.BlocksPage:
        """List the players whom you have blocked, newest first."""
        return cast(
            types.BlocksPage,
            await self._http.request("GET", "/v1/me/blocks", query={"cursor": cursor, "limit": limit}),
        )

    async def report_player(self, **body: Unpack[types.ReportRequest]) -> types.FiledReport:
        """Report a player to the operator. They are not told. The same report again that day is stored once."""
        return cast(types.FiledReport, await self._http.request("POST", "/v1/reports", body))

    async def get_preferences(self) -> types.Preferences:
        """Read your preferences."""
        return cast(types.Preferences, await self._http.request("GET", "/v1/me/preferences"))

    async def change_preferences(self, **body: Unpack[types.PreferencesRequest]) -> types.Preferences:
        """Turn chat off or on for yourself, or choose who watches your games and reads their chat."""
        return cast(types.Preferences, await self._http.request("PATCH", "/v1/me/preferences", body))

    async def merge_guest(self, **body: Unpack[types.MergeRequest]) -> types.Player:
        """Take over a guest's games, career, puzzles and blocks, and their ratings where you have none. The guest's token ends. A long history goes on moving after the answer. Sending it again is safe."""
        return cast(types.Player, await self._http.request("POST", "/v1/me/merge", body))

    async def create_tournament(self, **body: Unpack[types.TournamentRequest]) -> types.Tournament:
        """Create a tournament, which you organise and need not play in. Share its `invite_url`."""
        return cast(types.Tournament, await self._http.request("POST", "/v1/tournaments", body))

    async def list_tournaments(
        self,
        *,
        status: types.TournamentStatus | None = None,
        mine: bool | None = None,
        cursor: str | None = None,
        limit: int | None = None,
    ) -> types.TournamentsPage:
        """List the public tournaments and your own, newest first. The admin sees all."""
        return cast(
            types.TournamentsPage,
            await self._http.request(
                "GET",
                "/v1/tournaments",
                query={"status": status, "mine": mine, "cursor": cursor, "limit": limit},
            ),
        )

    async def check_tournament(
        self, **body: Unpack[types.TournamentCheckRequest]
    ) -> types.TournamentWarnings:
        """Check a tournament's settings, for a form. Nothing is created."""
        return cast(types.TournamentWarnings, await self._http.request("POST", "/v1/tournaments/check", body))

    async def get_tournament(self, tournament_id: str) -> types.Tournament:
        """Read a tournament, with your own part in it. The code of a private one invites whoever has it."""
        return cast(
            types.Tournament, await self._http.request("GET", f"/v1/tournaments/{path_part(tournament_id)}")
        )

    async def change_tournament(
        self, tournament_id: str, /, **body: Unpack[types.TournamentChanges]
    ) -> types.Tournament:
        """Change your tournament, or hold it."""
        return cast(
            types.Tournament,
            await self._http.request("PATCH", f"/v1/tournaments/{path_part(tournament_id)}", body),
        )

    async def cancel_tournament(self, tournament_id: str) -> types.Tournament:
        """Cancel your tournament. Games in play go on."""
        return cast(
            types.Tournament,
            await self._http.request("DELETE", f"/v1/tournaments/{path_part(tournament_id)}"),
        )

    async def start_tournament(self, tournament_id: str) -> types.Tournament:
        """Start your tournament now."""
        return cast(
            types.Tournament,
            await self._http.request("POST", f"/v1/tournaments/{path_part(tournament_id)}/start"),
        )

    async def start_next_round(
        self, tournament_id: str, /, **body: Unpack[types.NextRoundRequest]
    ) -> types.Tournament:
        """Pair the next round now, once the last has ended. If it is `waiting_for` players, it goes on without them."""
        return cast(
            types.Tournament,
            await self._http.request("POST", f"/v1/tournaments/{path_part(tournament_id)}/next-round", body),
        )

    async def finish_tournament(self, tournament_id: str) -> types.Tournament:
        """Finish your tournament now. Games in play count when they end, except in an arena."""
        return cast(
            types.Tournament,
            await self._http.request("POST", f"/v1/tournaments/{path_part(tournament_id)}/finish"),
        )

    async def create_organiser_link(self, tournament_id: str) -> types.OrganiserLink:
        """Make a link with which anybody becomes an organiser too. It ends the link before it."""
        return cast(
            types.OrganiserLink,
            await self._http.request("POST", f"/v1/tournaments/{path_part(tournament_id)}/organiser-link"),
        )

    async def become_organiser(
        self, tournament_id: str, /, **body: Unpack[types.OrganiserKey]
    ) -> types.Tournament:
        """Become an organiser, with the key of an organiser's link. Name a private tournament by its code."""
        return cast(
            types.Tournament,
            await self._http.request("POST", f"/v1/tournaments/{path_part(tournament_id)}/organisers", body),
        )

    async def dismiss_organiser(self, tournament_id: str, player_id: str) -> types.Tournament:
        """Take the role from a co-organiser. This ends the organiser's link too."""
        return cast(
            types.Tournament,
            await self._http.request(
                "DELETE", f"/v1/tournaments/{path_part(tournament_id)}/organisers/{path_part(player_id)}"
            ),
        )

    async def join_tournament(self, tournament_id: str) -> types.Tournament:
        """Join a tournament, or return to it after a withdrawal or a no-show."""
        return cast(
            types.Tournament,
            await self._http.request("POST", f"/v1/tournaments/{path_part(tournament_id)}/join"),
        )

    async def withdraw_from_tournament(self, tournament_id: str) -> types.Tournament:
        """Be paired no more, until you join again. Your points stay, and a game in play goes on."""
        return cast(
            types.Tournament,
            await self._http.request("POST", f"/v1/tournaments/{path_part(tournament_id)}/withdraw"),
        )

    async def ask_for_bye(self, tournament_id: str, /, **body: Unpack[types.ByeRequest]) -> types.Tournament:
        """Sit out a round of a Swiss. It is worth half a point up to the tournament's `byes`, but not in the last round."""
        return cast(
            types.Tournament,
            await self._http.request("POST", f"/v1/tournaments/{path_part(tournament_id)}/bye", body),
        )

    async def enter_player(self, tournament_id: str, player_id: str) -> types.Tournament:
        """Enter a player, who need never have made a request themselves. An organiser may do so only with `entry.by_organiser`. Only the admin brings back one who has left or was removed."""
        return cast(
            types.Tournament,
            await self._http.request(
                "PUT", f"/v1/tournaments/{path_part(tournament_id)}/players/{path_part(player_id)}"
            ),
        )

    async def change_entrant(
        self, tournament_id: str, player_id: str, /, **body: Unpack[types.EntrantChanges]
    ) -> types.Tournament:
        """Change the name under which a player is shown, or disqualify them. Both work after the end too."""
        return cast(
            types.Tournament,
            await self._http.request(
                "PATCH", f"/v1/tournaments/{path_part(tournament_id)}/players/{path_part(player_id)}", body
            ),
        )

    async def remove_player(self, tournament_id: str, player_id: str) -> types.Tournament:
        """Remove a player, who cannot join again. A game in play goes on. In a round robin their games may be annulled."""
        return cast(
            types.Tournament,
            await self._http.request(
                "DELETE", f"/v1/tournaments/{path_part(tournament_id)}/players/{path_part(player_id)}"
            ),
        )

    async def get_standings(
        self,
        tournament_id: str,
        *,
        cursor: str | None = None,
        limit: int | None = None,
        player: str | None = None,
    ) -> types.StandingsPage:
        """Read the standings, best first. They follow each result."""
        return cast(
            types.StandingsPage,
            await self._http.request(
                "GET",
                f"/v1/tournaments/{path_part(tournament_id)}/standings",
                query={"cursor": cursor, "limit": limit, "player": player},
            ),
        )

    async def get_crosstable(
        self,
        tournament_id: str,
        *,
        cursor: str | None = None,
        limit: int | None = None,
        player: str | None = None,
    ) -> types.CrosstablePage:
        """Read the standings with every player's results."""
        return cast(
            types.CrosstablePage,
            await self._http.request(
                "GET",
                f"/v1/tournaments/{path_part(tournament_id)}/crosstable",
                query={"cursor": cursor, "limit": limit, "player": player},
            ),
        )

    async def get_teams(self, tournament_id: str) -> types.Teams:
        """Read a team event's standings, with each team's players."""
        return cast(
            types.Teams, await self._http.request("GET", f"/v1/tournaments/{path_part(tournament_id)}/teams")
        )

    async def set_team(
        self, tournament_id: str, team_id: str, /, **body: Unpack[types.TeamRequest]
    ) -> types.Teams:
        """Make or change a team. A new order counts from the next boards that are paired."""
        return cast(
            types.Teams,
            await self._http.request(
                "PUT", f"/v1/tournaments/{path_part(tournament_id)}/teams/{path_part(team_id)}", body
            ),
        )

    async def remove_team(self, tournament_id: str, team_id: str) -> types.Teams:
        """Remove a team. After the start it stays in the standings, and plays no more."""
        return cast(
            types.Teams,
            await self._http.request(
                "DELETE", f"/v1/tournaments/{path_part(tournament_id)}/teams/{path_part(team_id)}"
            ),
        )

    async def get_round(self, tournament_id: str, round: int) -> types.Round:
        """Read a round's pairings and results."""
        return cast(
            types.Round,
            await self._http.request(
                "GET", f"/v1/tournaments/{path_part(tournament_id)}/rounds/{path_part(round)}"
            ),
        )

    async def get_bracket(self, tournament_id: str) -> types.Bracket:
        """Read a knockout's bracket, with the rounds to come. Before the start it shows the seeding as it stands."""
        return cast(
            types.Bracket,
            await self._http.request("GET", f"/v1/tournaments/{path_part(tournament_id)}/bracket"),
        )

    async def get_board(self, tournament_id: str, round: int, board: int) -> types.Pairing:
        """Read one board, with the result that the standings count. A game's `tournament` names its board."""
        return cast(
            types.Pairing,
            await self._http.request(
                "GET",
                f"/v1/tournaments/{path_part(tournament_id)}/rounds/{path_part(round)}/boards/{path_part(board)}",
            ),
        )

    async def set_board_result(
        self, tournament_id: str, round: int, board: int, /, **body: Unpack[types.BoardResultRequest]
    ) -> types.Pairing:
        """Set or correct a result, for the standings. A game that is still in play is ended. Ratings do not follow."""
        return cast(
            types.Pairing,
            await self._http.request(
                "PUT",
                f"/v1/tournaments/{path_part(tournament_id)}/rounds/{path_part(round)}/boards/{path_part(board)}",
                body,
            ),
        )

    async def list_boards(
        self, tournament_id: str, *, cursor: str | None = None, limit: int | None = None
    ) -> types.BoardsPage:
        """List the boards in play, by round and board."""
        return cast(
            types.BoardsPage,
            await self._http.request(
                "GET",
                f"/v1/tournaments/{path_part(tournament_id)}/boards",
                query={"cursor": cursor, "limit": limit},
            ),
        )

    async def list_tournament_games(
        self,
        tournament_id: str,
        *,
        cursor: str | None = None,
        limit: int | None = None,
        status: types.GameStatus | None = None,
    ) -> types.TournamentGamesPage:
        """List the games, by round and board."""
        return cast(
            types.TournamentGamesPage,
            await self._http.request(
                "GET",
                f"/v1/tournaments/{path_part(tournament_id)}/games",
                query={"cursor": cursor, "limit": limit, "status": status},
            ),
        )

    async def export_tournament_games(self, tournament_id: str) -> str:
        """Download all games as one PGN, by round and board. `Result` is the one that the standings count."""
        return cast(str, await self._http.request("GET", f"/v1/tournaments/{path_part(tournament_id)}/pgn"))

    async def export_trf(self, tournament_id: str) -> str:
        """Download FIDE's tournament report file, of a Swiss or a round robin."""
        return cast(str, await self._http.request("GET", f"/v1/tournaments/{path_part(tournament_id)}/trf"))

    async def export_standings(self, tournament_id: str) -> str:
        """Download the standings, for a spreadsheet."""
        return cast(
            str, await self._http.request("GET", f"/v1/tournaments/{path_part(tournament_id)}/standings.csv")
        )

    async def export_teams(self, tournament_id: str) -> str:
        """Download a team event's standings, for a spreadsheet."""
        return cast(
            str, await self._http.request("GET", f"/v1/tournaments/{path_part(tournament_id)}/teams.csv")
        )

    async def screen_tournament(
        self,
        tournament_id: str,
        *,
        wait: float | None = None,
        cursor: str | None = None,
        limit: int | None = None,
    ) -> types.EntrantScreenings:
        """Screen the best 500 of a finished tournament for engine use, as an organiser who did not play in it. An organiser may have 1,000 entrants screened a day. A `suspect` verdict opens a case for the moderators."""
        return cast(
            types.EntrantScreenings,
            await self._http.request(
                "POST",
                f"/v1/tournaments/{path_part(tournament_id)}/fair-play",
                query={"wait": wait, "cursor": cursor, "limit": limit},
            ),
        )

    async def get_tournament_fair_play(
        self,
        tournament_id: str,
        *,
        wait: float | None = None,
        cursor: str | None = None,
        limit: int | None = None,
    ) -> types.EntrantScreenings:
        """Read the entrants' screenings, or wait until those on the page are done."""
        return cast(
            types.EntrantScreenings,
            await self._http.request(
                "GET",
                f"/v1/tournaments/{path_part(tournament_id)}/fair-play",
                query={"wait": wait, "cursor": cursor, "limit": limit},
            ),
        )


class AdminApi:
    """The routes that only the admin may call."""

    def __init__(self, http: Http) -> None:
        self._http = http

    async def put_player(self, player_id: str, /, **body: Unpack[types.UserRequest]) -> types.AdminPlayer:
        """Register a user of your app, or change them. With JWTs, the id is their `sub`."""
        return cast(
            types.AdminPlayer,
            await self._http.request("PUT", f"/v1/admin/players/{path_part(player_id)}", body),
        )

    async def get_player(self, player_id: str) -> types.AdminPlayer:
        """Read any player."""
        return cast(
            types.AdminPlayer, await self._http.request("GET", f"/v1/admin/players/{path_part(player_id)}")
        )

    async def delete_player(self, player_id: str) -> types.AdminPlayer:
        """Delete a player, banned or not. Live games are resigned, and past ones become anonymous."""
        return cast(
            types.AdminPlayer, await self._http.request("DELETE", f"/v1/admin/players/{path_part(player_id)}")
        )

    async def export_player(self, player_id: str) -> types.PlayerExport:
        """Download all that is stored about a player, banned or not, to hand to them."""
        return cast(
            types.PlayerExport,
            await self._http.request("GET", f"/v1/admin/players/{path_part(player_id)}/export"),
        )

    async def issue_token(self, player_id: str, /, **body: Unpack[types.TokenRequest]) -> types.IssuedToken:
        """Make a token for a player. Their other tokens stay good, up to 100."""
        return cast(
            types.IssuedToken,
            await self._http.request("POST", f"/v1/admin/players/{path_part(player_id)}/tokens", body),
        )

    async def revoke_tokens(self, player_id: str) -> types.AdminPlayer:
        """Sign a player out everywhere: all their tokens and JWTs so far end, and their connections. No game ends."""
        return cast(
            types.AdminPlayer,
            await self._http.request("DELETE", f"/v1/admin/players/{path_part(player_id)}/tokens"),
        )

    async def put_players(self, **body: Unpack[types.PlayerList]) -> types.RegisteredPlayers:
        """Register or change up to 1,000 players: all of them, or none if a row is bad. Sending it again is safe. The body may also be CSV, with the columns `id`, `name`, `groups`, a speed such as `blitz`, and `metadata.NAME`."""
        return cast(types.RegisteredPlayers, await self._http.request("POST", "/v1/admin/players", body))

    async def find_players(
        self,
        *,
        q: str | None = None,
        group: str | None = None,
        cursor: str | None = None,
        limit: int | None = None,
    ) -> types.AdminPlayers:
        """Find players by name or id, in no order. One request looks through about 10,000 keys, or 200 members."""
        return cast(
            types.AdminPlayers,
            await self._http.request(
                "GET", "/v1/admin/players", query={"q": q, "group": group, "cursor": cursor, "limit": limit}
            ),
        )

    async def put_group(self, group_id: str, /, **body: Unpack[types.GroupRequest]) -> types.AdminGroup:
        """Make a group, or change its name and rules. Its members stay."""
        return cast(
            types.AdminGroup, await self._http.request("PUT", f"/v1/admin/groups/{path_part(group_id)}", body)
        )

    async def get_group(self, group_id: str) -> types.AdminGroup:
        """Read a group."""
        return cast(
            types.AdminGroup, await self._http.request("GET", f"/v1/admin/groups/{path_part(group_id)}")
        )

    async def delete_group(self, group_id: str) -> types.AdminGroup:
        """Delete a group. Its members leave it, and its rules no longer protect them."""
        return cast(
            types.AdminGroup, await self._http.request("DELETE", f"/v1/admin/groups/{path_part(group_id)}")
        )

    async def list_groups(self, *, cursor: str | None = None, limit: int | None = None) -> types.GroupsPage:
        """List the groups, by id."""
        return cast(
            types.GroupsPage,
            await self._http.request("GET", "/v1/admin/groups", query={"cursor": cursor, "limit": limit}),
        )

    async def list_members(
        self, group_id: str, *, cursor: str | None = None, limit: int | None = None
    ) -> types.AdminPlayers:
        """List a group's members, by id."""
        return cast(
            types.AdminPlayers,
            await self._http.request(
                "GET",
                f"/v1/admin/groups/{path_part(group_id)}/players",
                query={"cursor": cursor, "limit": limit},
            ),
        )

    async def start_game(self, **body: Unpack[types.ArrangedGameRequest]) -> types.Game:
        """Start a game between two players, who cannot abort it."""
        return cast(types.Game, await self._http.request("POST", "/v1/admin/games", body))

    async def list_games(
        self,
        *,
        player: str | None = None,
        status: types.GameStatus | None = None,
        group: str | None = None,
        mode: types.Mode | None = None,
        tournament: str | None = None,
        since: int | None = None,
        until: int | None = None,
        cursor: str | None = None,
        limit: int | None = None,
    ) -> types.AdminGames:
        """Search all games, live or finished, newest first."""
        return cast(
            types.AdminGames,
            await self._http.request(
                "GET",
                "/v1/admin/games",
                query={
                    "player": player,
                    "status": status,
                    "group": group,
                    "mode": mode,
                    "tournament": tournament,
                    "since": since,
                    "until": until,
                    "cursor": cursor,
                    "limit": limit,
                },
            ),
        )

    async def get_game(self, game_id: str) -> types.Game:
        """Read any game, with its `metadata`."""
        return cast(types.Game, await self._http.request("GET", f"/v1/admin/games/{path_part(game_id)}"))

    async def rule_on_game(self, game_id: str, /, **body: Unpack[types.RulingRequest]) -> types.Game:
        """End a live game with a result, or correct a finished one. Ratings follow as the game is settled again."""
        return cast(
            types.Game, await self._http.request("POST", f"/v1/admin/games/{path_part(game_id)}/ruling", body)
        )

    async def add_time(self, game_id: str, /, **body: Unpack[types.AddTimeRequest]) -> types.Game:
        """Add time to one clock. Without an `Idempotency-Key`, a repeat adds it again."""
        return cast(
            types.Game, await self._http.request("POST", f"/v1/admin/games/{path_part(game_id)}/time", body)
        )

    async def set_ban(self, player_id: str, /, **body: Unpack[types.BanRequest]) -> types.Ban:
        """Ban a player from everything, from chat, or from rated play. It may precede their account, and outlives it. A ban from everything ends their connections, seek, rooms and challenges, and resigns their games. With `rated` they play on unrated, and leave the leaderboards."""
        return cast(
            types.Ban, await self._http.request("PUT", f"/v1/admin/bans/{path_part(player_id)}", body)
        )

    async def lift_ban(self, player_id: str) -> types.LiftedBan:
        """Lift a player's ban."""
        return cast(
            types.LiftedBan, await self._http.request("DELETE", f"/v1/admin/bans/{path_part(player_id)}")
        )

    async def list_bans(
        self, *, cursor: str | None = None, limit: int | None = None, player: str | None = None
    ) -> types.BansPage:
        """List the bans that are in force, by player id."""
        return cast(
            types.BansPage,
            await self._http.request(
                "GET", "/v1/admin/bans", query={"cursor": cursor, "limit": limit, "player": player}
            ),
        )

    async def list_reports(
        self,
        *,
        status: types.ReportStatus | None = None,
        player: str | None = None,
        cursor: str | None = None,
        limit: int | None = None,
    ) -> types.ReportsPage:
        """List players' reports, newest first."""
        return cast(
            types.ReportsPage,
            await self._http.request(
                "GET",
                "/v1/admin/reports",
                query={"status": status, "player": player, "cursor": cursor, "limit": limit},
            ),
        )

    async def close_report(self, report_id: str, /, **body: Unpack[types.CloseReportRequest]) -> types.Report:
        """Mark a report as dealt with."""
        return cast(
            types.Report,
            await self._http.request("POST", f"/v1/admin/reports/{path_part(report_id)}/close", body),
        )

    async def list_cases(
        self,
        *,
        status: types.ReportStatus | None = None,
        player: str | None = None,
        cursor: str | None = None,
        limit: int | None = None,
    ) -> types.CasesPage:
        """List the players whose games are worth a look, newest first."""
        return cast(
            types.CasesPage,
            await self._http.request(
                "GET",
                "/v1/admin/cases",
                query={"status": status, "player": player, "cursor": cursor, "limit": limit},
            ),
        )

    async def get_case(self, case_id: str) -> types.Case:
        """Read a case."""
        return cast(types.Case, await self._http.request("GET", f"/v1/admin/cases/{path_part(case_id)}"))

    async def close_case(self, case_id: str, /, **body: Unpack[types.CloseCaseRequest]) -> types.Case:
        """Mark a case as dealt with. This does nothing to its player."""
        return cast(
            types.Case, await self._http.request("POST", f"/v1/admin/cases/{path_part(case_id)}/close", body)
        )

    async def screen_player(self, player_id: str, *, wait: float | None = None) -> types.FairPlay:
        """Screen a player's last ten games for engine use. A `suspect` verdict opens a case, and nothing more."""
        return cast(
            types.FairPlay,
            await self._http.request(
                "POST", f"/v1/admin/players/{path_part(player_id)}/fair-play", query={"wait": wait}
            ),
        )

    async def get_fair_play(self, player_id: str, *, wait: float | None = None) -> types.FairPlay:
        """Read a player's conduct and their latest screening, or wait until a pending one is done."""
        return cast(
            types.FairPlay,
            await self._http.request(
                "GET", f"/v1/admin/players/{path_part(player_id)}/fair-play", query={"wait": wait}
            ),
        )

    async def void_games(
        self, player_id: str, /, **body: Unpack[types.VoidGamesRequest]
    ) -> types.VoidedGames:
        """Void the rated games that a player has won or drawn, which gives their opponents' ratings back. No game is voided twice, even one whose result has been restored by a ruling. It does not ban the player."""
        return cast(
            types.VoidedGames,
            await self._http.request("POST", f"/v1/admin/players/{path_part(player_id)}/void-games", body),
        )

    async def list_chat(
        self, *, player: str, cursor: str | None = None, limit: int | None = None
    ) -> types.ChatPage:
        """List what a player has written in all their games, newest game first. For a deleted player, it lists only the lines that open reports keep."""
        return cast(
            types.ChatPage,
            await self._http.request(
                "GET", "/v1/admin/chat", query={"player": player, "cursor": cursor, "limit": limit}
            ),
        )

    async def delete_chat(self, game_id: str, seq: int) -> types.DeletedLine:
        """Delete a line of chat from a game, its replay and the archive. Its watchers get a `snapshot`."""
        return cast(
            types.DeletedLine,
            await self._http.request("DELETE", f"/v1/admin/games/{path_part(game_id)}/chat/{path_part(seq)}"),
        )

    async def export_games(
        self,
        *,
        player: str | None = None,
        status: types.GameStatus | None = None,
        group: str | None = None,
        mode: types.Mode | None = None,
        tournament: str | None = None,
        since: int | None = None,
        until: int | None = None,
    ) -> str:
        """Download all games that fit as one PGN, newest first."""
        return cast(
            str,
            await self._http.request(
                "GET",
                "/v1/admin/games.pgn",
                query={
                    "player": player,
                    "status": status,
                    "group": group,
                    "mode": mode,
                    "tournament": tournament,
                    "since": since,
                    "until": until,
                },
            ),
        )

    async def get_events(
        self, *, wait: float | None = None, after: str | None = None, limit: int | None = None
    ) -> types.FeedPage:
        """Read every event once, in one order: all that a webhook can say, and the admin's acts. With `wait` this is a long poll. A page ends early at about 2 MB. In place of an empty page, the answer is 503 if events have waited 10 s to enter the feed."""
        return cast(
            types.FeedPage,
            await self._http.request(
                "GET", "/v1/admin/events", query={"wait": wait, "after": after, "limit": limit}
            ),
        )

    async def get_me(self) -> types.KeyHolder:
        """Read whose key this is, so that a page can offer only what the key may do."""
        return cast(types.KeyHolder, await self._http.request("GET", "/v1/admin/me"))

    async def get_status(self) -> types.Status:
        """Read what `arbiter status --json` prints. The more keys there are, the older `players` and `games_in_redis` may be."""
        return cast(types.Status, await self._http.request("GET", "/v1/admin/status"))

    async def get_live_figures(self) -> types.LiveFigures:
        """Read the live figures of all processes together. It is cheap enough to ask every 2 s."""
        return cast(types.LiveFigures, await self._http.request("GET", "/v1/admin/live"))
