"""The reasons that tell apart the causes under a broad error code, and the values that come with them.

To add a reason, give it a line in `MEANINGS`, and raise `Refusal("the_reason", detail, value=...)`. A meaning
names the reason's values in braces, with `?` after one that may be absent. The API's descriptions follow from
this file, and `tests/games/test_refusal_reasons.py` holds every refusal in the source to it.

A reason is part of the API, so it is never renamed and never loses a value. It must tell no more than its
`detail` does: a block, or a thing that is hidden, takes the reason of the case that shares its words.
"""

import re
from typing import Annotated, NamedTuple, TypedDict

from msgspec import Meta

from games.view_types import Instant


class Values(TypedDict, total=False):
    """Each value has one type and one meaning, whichever reason it comes with."""

    field: Annotated[str, Meta(description="The field, parameter or header at fault, such as `tags.Event`")]
    limit: Annotated[int, Meta(description="The most that is allowed")]
    limit_bytes: Annotated[int, Meta(description="The largest size that is allowed")]
    wait_ms: Annotated[int, Meta(description="How long to wait before trying again")]
    wait_moves: Annotated[int, Meta(description="How many moves of your own to make before trying again")]
    until: Annotated[Instant, Meta(description="When the refusal's cause ends, in Unix milliseconds")]
    ban_reason: Annotated[str, Meta(description="What the moderator wrote for the banned player")]
    game_id: Annotated[str, Meta(description="The game concerned")]
    player_id: Annotated[str, Meta(description="The player whom the refusal is about")]
    round: Annotated[int, Meta(description="The number of a tournament's round, from 1")]
    players: Annotated[int, Meta(description="A number of players")]
    rating: Annotated[int, Meta(description="The rating that a condition names")]
    games: Annotated[int, Meta(description="A number of games")]
    row: Annotated[int, Meta(description="The number of a list's row, from 1, as a spreadsheet shows it")]


MEANINGS = {
    "invalid_request": {
        # The form of a request
        "malformed_request": "The request is not well-formed HTTP, or not a WebSocket's handshake.",
        "headers_too_large": "The address or a header is over {limit_bytes}.",
        "invalid_header": "The header {field} has a value that the server does not take.",
        "token_in_url": "A token never goes in the URL.",
        "malformed_body": "The body or message is cut short, is not JSON, or is not an object.",
        "missing_field": "{field} is required.",
        "unknown_field": "The server knows no {field} here.",
        "invalid_field": "{field} has the wrong type, or a value that is not allowed.",
        "conflicting_field": "{field} does not go with the other choices in the request.",
        "value_too_high": "{field} may be at most {limit}.",
        "too_many_items": "{field} may hold at most {limit} items.",
        "field_too_large": "{field} is over {limit_bytes}.",
        "nested_too_deeply": "{field} may be nested at most {limit} deep.",
        "idempotency_key_reused": "The `Idempotency-Key` was used for another request.",
        "invalid_row": "The list's {row} cannot be stored, because of its {field?}.",
        "unknown_group": "{field} names a group that has not been made.",
        # What people type and choose
        "text_too_long": "{field}, such as a name or a line of chat, is over {limit} characters.",
        "text_empty": "{field} has nothing that can be seen.",
        "name_is_email": "The name in {field} is an email address, and names are public.",
        "name_reserved": "The name in {field} could be taken for the server's own, or for a guest's id.",
        "time_out_of_range": "The time in {field} is past, or too far ahead.",
        "no_such_pool": "No pool has the time control in {field}.",
        "cannot_be_rated": "A game with this {field} cannot be rated.",
        "same_player": "A player cannot challenge, block, report or be paired with themselves.",
        "player_not_in_game": "The player in {field} has no seat in the game.",
    },
    "unauthorized": {
        "token_missing": "This needs a token, as `Authorization: Bearer TOKEN` or in a socket's `auth`.",
        "token_unknown": "The token is not known. It may have expired, or its player been deleted.",
        "token_replaced": "The player has been given a newer token.",
        "token_revoked": "The player's tokens have been revoked.",
        "jwt_invalid": "The JWT is not one that this server accepts.",
        "player_gone": "The token's player has been deleted or banned.",
        "admin_key_required": "This needs the admin key.",
    },
    "banned": {
        "banned_from_server": "The player is banned for {ban_reason?}, up to {until?} or else for good.",
    },
    "chat_banned": {
        "banned_from_chat": "The player may not chat, for {ban_reason?}, up to {until?} or else for good.",
    },
    "cooling_down": {
        "too_many_lapses": "The player keeps aborting, leaving or stalling, and may seek again at {until}.",
    },
    "not_found": {
        "no_such_route": "No route has this path.",
        "no_admin_api": "The server has no admin key, and so no admin API.",
        "no_such_game": "There is no such game, or none that the caller may see. If the error ends a watch, {game_id?} names the game.",
        "no_such_player": "There is no such player.",
        "no_such_group": "There is no such group, or none that the caller may see.",
        "no_such_guest": "The token to merge is no guest's.",
        "no_such_room": "There is no such room. It may have been closed, or have expired.",
        "no_such_challenge": "There is no such challenge, or none that the caller may see.",
        "no_such_chat_line": "The game has no such line of chat.",
        "no_such_report": "There is no such report.",
        "no_such_case": "There is no such case.",
        "no_such_review": "Nobody has asked for a review of the game.",
        "no_such_puzzle": "There is no puzzle for that day.",
        "no_such_tournament": "There is no such tournament, or none that the caller may see.",
        "no_such_entrant": "The player is not in the tournament.",
        "no_such_team": "The tournament has no such team.",
        "no_such_round": "The tournament has paired no such round.",
        "no_such_board": "The round has no such board.",
    },
    "no_offer": {
        "no_draw_offer": "The opponent has no offer of a draw standing.",
        "no_takeback_offer": "The opponent has no offer of a takeback standing.",
        "no_rematch_offer": "The opponent has no offer of a rematch standing.",
        "offer_lapsed": "The offer lapsed as it was accepted.",
        "offer_is_opponents": "The offer is the opponent's, so it can be declined but not cancelled.",
    },
    "invalid_claim": {
        "draws_are_automatic": "This game ends by itself on a third repetition or after fifty moves.",
        "piece_touched": "A player who has touched a piece cannot claim on that move.",
        "nothing_to_claim": "The position has not occurred three times, nor have fifty quiet moves passed.",
    },
    "not_allowed": {
        # Connections
        "origin_not_allowed": "The page's origin is not among the server's `--cors-origin`.",
        "path_forbidden": "The path is among the browser client's files, and is not served.",
        "socket_of_another_player": "The socket is signed in as another player.",
        "too_many_watched_games": "A socket may watch {limit} live games.",
        "too_many_watched_tournaments": "A socket may watch {limit} tournaments.",
        # Players
        "name_from_token": "The player's name comes from their JWT, and is changed where they sign in.",
        "name_taken": "Another player has this name.",
        "player_banned": "The player {player_id} is banned.",
        "too_many_blocks": "A player may block {limit} others.",
        "too_many_merges": "An account may take in {limit} guests.",
        "guest_banned": "The guest to merge is banned.",
        "guest_is_bot": "A bot's games cannot pass to a person.",
        "guest_is_opponent": "The guest to merge is playing the account, in {game_id}.",
        "guest_plays_outsider": "The guest to merge is playing outside the account's closed groups, in {game_id}.",
        # Groups
        "too_many_groups": "A server may have {limit} groups.",
        "group_forbids_chat": "One of the caller's groups forbids chat.",
        "group_forbids_organising": "One of the caller's groups forbids organising tournaments and pairings.",
        "tournament_outside_group": "The caller is in a closed group, and the tournament reaches beyond it.",
        # Starting a game
        "too_many_live_games": "The player {player_id} may have {limit} live games.",
        "rated_needs_account": "Only accounts play rated games here, and {player_id} is a guest.",
        "banned_from_rated": "The player {player_id?} may not play rated games, for {ban_reason?}, up to {until?}.",
        "position_in_play": "The position is from a game against a person that is still being played.",
        "player_unavailable": "A game with this player is not available.",
        "too_many_open_rooms": "A player may have {limit} open rooms.",
        "too_many_challenges_sent": "A player may have {limit} challenges waiting.",
        "too_many_challenges_received": "The opponent has {limit} challenges to answer already.",
        "too_many_challenges_to_player": "The opponent has {limit} of the caller's challenges already.",
        "too_many_bulks": "A player may have {limit} bulk pairings waiting, with {games} games in all.",
        "own_challenge": "Only the opponent can accept a challenge.",
        "not_the_challenged": "Only the player who is challenged can decline.",
        "not_the_challenger": "Only the player who made a challenge can cancel it.",
        "color_taken": "That colour of the open challenge is taken.",
        "challenge_accepted": "The challenge has been accepted.",
        "challenge_declined": "The challenge has been declined.",
        "challenge_cancelled": "The challenge has been cancelled.",
        "challenge_expired": "The challenge has expired.",
        # During a game
        "abort_of_arranged_game": "The players of an arranged game cannot abort it.",
        "too_late_to_abort": "Both players have moved.",
        "win_not_claimable": "A win can be claimed only between two players, on a clock of minutes.",
        "clocks_not_started": "A win cannot be claimed until both players have moved.",
        "own_turn": "A win cannot be claimed in the caller's own turn.",
        "opponent_connected": "A win cannot be claimed while the opponent is connected.",
        "opponent_may_return": "The opponent has {wait_ms} left to come back.",
        "draw_offer_too_soon": "A draw may be offered again after {wait_moves} moves.",
        "touch_move_off": "The game is not played under the touch-move rule.",
        "takebacks_off": "The game was made without takebacks.",
        "nothing_to_take_back": "The caller has made no move.",
        "too_many_takebacks": "Each side may ask for {limit} takebacks in a game.",
        "takeback_declined": "The offer was declined, and may be made again after the next move.",
        "takeback_impossible": "The game cannot return to that position.",
        "game_without_chat": "The game has no chat.",
        "own_chat_off": "The caller has turned chat off.",
        "chat_unavailable": "Chat with this player is not available.",
        "chat_paused": "Chat is paused while part of the server's storage is away.",
        "too_many_chat_lines": "A game holds {limit} lines of each player's.",
        "game_without_clock": "The game has no clock to add time to.",
        "game_log_full": "The game's log has no room for more time to be added.",
        # After a game
        "game_not_over": "A rematch or a review must wait until the game is over.",
        "rematch_in_tournament": "A tournament's game has no rematch.",
        "opponent_deleted": "The opponent has deleted their account.",
        "too_many_rematch_offers": "A game allows {limit} offers of a rematch.",
        "too_many_corrections": "A result can be corrected {limit} times.",
        "too_long_to_review": "A review covers {limit} plies.",
        "review_not_ready": "The game has no review yet.",
        "attempt_over": "These moves solve or fail the puzzle, so there is no hint.",
        # Entering a tournament
        "tournament_finished": "The tournament is finished.",
        "tournament_cancelled": "The tournament is cancelled.",
        "tournament_full": "The tournament takes {limit} players.",
        "removed_from_tournament": "The player was removed from the tournament.",
        "bots_not_admitted": "The tournament is not open to bots.",
        "round_robin_started": "A round robin cannot be entered once it has started.",
        "knockout_started": "A knockout cannot be entered once it has started.",
        "rating_too_low": "{player_id} has no rating, or one below the tournament's {rating}.",
        "rating_too_high": "{player_id} has a rating above the tournament's {rating}.",
        "not_in_entry_groups": "{player_id} is in none of the groups that the tournament is for.",
        "entry_by_organiser": "Only the organiser enters players in this tournament.",
        "disqualified": "The player is disqualified.",
        "last_round_paired": "The last round has been paired.",
        "too_many_leavers": "Too many players have entered the tournament and left again.",
        "too_many_entry_changes": "A player may leave, return or change their byes {limit} times.",
        "byes_only_in_swiss": "Only a Swiss of single players has byes on request.",
        "past_last_round": "There is no {round}, since the tournament has {limit} rounds.",
        "round_already_paired": "{round} has been paired, or is being paired.",
        "entrant_not_active": "The player is paused, withdrawn or removed, and so will not be paired.",
        # Organising a tournament
        "too_many_open_tournaments": "A player may organise {limit} tournaments at once.",
        "too_many_tournament_changes": "The tournament has been changed {limit} times, which is the limit.",
        "setting_fixed": "{field} cannot be changed, or no longer.",
        "settings_fixed_by_start": "The tournament has started, and most of its settings are fixed.",
        "below_player_count": "{field} is lower than the {players} players who have entered.",
        "bots_entered": "Bots have entered, so the tournament cannot be closed to them.",
        "too_few_rounds": "{field} must be more than {round}, the last that was paired.",
        "too_few_players": "It takes two players or teams to start, and the tournament has {players}.",
        "tournament_not_started": "The tournament has not started.",
        "arena_without_rounds": "An arena has no rounds to call, or to write as TRF.",
        "not_the_next_round": "The next round is {round}.",
        "round_in_play": "{round} still has {games} games in play.",
        "tournament_not_finished": "A tournament can be screened once it is finished.",
        "own_game": "An organiser cannot decide their own game, or change a result in favour of their own side.",
        "own_opponent": "An organiser who plays cannot put out a player who faces them, or has scored against them.",
        "not_a_team_event": "The tournament has no teams.",
        "not_a_knockout": "Only a knockout has a bracket.",
        "knockout_without_trf": "A knockout has no TRF.",
        "too_many_teams": "The tournament takes {limit} teams.",
        "in_another_team": "{player_id} is in another team, or has played for one.",
        "organiser_link_ended": "The organiser's link is wrong, or has been replaced.",
        "too_many_organisers": "A tournament may have {limit} co-organisers.",
        "creator_stays_organiser": "Whoever created the tournament stays its organiser.",
        "board_is_bye": "A bye has no result to set.",
        "game_not_counted": "The game did not end within the arena's time.",
    },
    "too_large": {
        "body_too_large": "The body is over {limit_bytes}.",
        "message_too_large": "The socket's message is over {limit_bytes}.",
    },
    "rate_limited": {
        "too_frequent": "The caller has done this too often, and may do it again after {wait_ms}.",
        "too_many_at_once": "The caller may have {limit} of these at once, such as sockets or downloads.",
        "too_many_commands": "Too many of the socket's commands are under way.",
        "too_many_reviews_waiting": "A player may wait for {limit} reviews at once.",
    },
}


class RefusalReason(NamedTuple):
    code: str
    meaning: str  # in Markdown
    required: frozenset[str]
    optional: frozenset[str]


def _parsed(code: str, meaning: str) -> RefusalReason:
    required, optional = (frozenset(re.findall(form, meaning)) for form in (r"\{(\w+)\}", r"\{(\w+)\?\}"))
    return RefusalReason(code, re.sub(r"\{(\w+\??)\}", r"`\1`", meaning), required, optional)


REASONS = {name: _parsed(code, text) for code, group in MEANINGS.items() for name, text in group.items()}
