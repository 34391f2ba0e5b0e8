"""A guest signs in, and what they have done passes to their account.

The guest's record says whose it now is, and due work takes the other steps, each of which is safe to repeat.
"""

import asyncio
import contextlib
import math
import time
from functools import partial

import structlog
from msgspec.structs import replace

from games.anonymity import with_seat_given
from games.errors import NoSuchGame, Refusal
from games.game import Game
from games.policy import policy_of
from games.rated_games import without_step
from matchmaking import seeks
from matchmaking.game_settings import require_format_3
from matchmaking.withdrawals import withdraw_invitations
from services.players.erasure import delete_player
from services.players.ratings import pass_ratings, stays_behind
from services.puzzles import solved
from services.puzzles.daily import joined_runs, solved_days
from services.tournaments.leaving import pass_all_on
from store.bans import Ban
from store.errors import ArchiveUnavailable, Unavailable
from store.histories import entry_of, game_id_in
from store.players import Player
from store.store import Store

MAX_MERGES = 100  # into one account, whose record names each
_GAMES_A_PASS = 100
_PAUSE_MS = 100
_REQUEST_PATIENCE_S = 2.0

log = structlog.get_logger()


async def begin_merge(store: Store, guest: Player, account: Player) -> None:
    """The caller has proved that they are both. Raises Refusal."""
    require_format_3(store.formats, "Merges")
    if account.is_guest or account.kind == "bot":
        raise Refusal("account_required", "Send this with the token of a person's account.")
    if len(account.merged_guests) >= MAX_MERGES:
        raise Refusal("not_allowed", f"An account takes in at most {MAX_MERGES} guests.")
    if guest.kind == "bot":
        raise Refusal("not_allowed", "A bot's games cannot pass to a person.")
    for game_id in set(guest.live_games) & set(account.live_games):
        if (game := await store.games.find(game_id)) and game.outcome is None:
            raise Refusal("not_allowed", f"The guest is playing you, in game {game_id}. Finish that first.")
    if not await store.merges.begin(guest.id, account.id):
        raise no_such_guest()
    log.info("guest_merged", player_id=account.id, guest_id=guest.id)


async def has_begun(store: Store, guest_id: str, account_id: str) -> bool:
    """The guest is read first: the account names them before their record goes."""
    guest = await store.players.find(guest_id)
    if guest is not None:
        return guest.merged_into == account_id
    account = await store.players.find(account_id)
    return account is not None and guest_id in account.merged_guests


def no_such_guest() -> Refusal:
    return Refusal(
        "not_found", "`guest_token` is no guest's. They may be deleted, or part of another account."
    )


async def merge_for_a_while(store: Store, guest_id: str) -> None:
    """So that the answer to a request has all but a long history. The scorekeeper does the rest."""
    give_up_s = time.monotonic() + _REQUEST_PATIENCE_S
    with contextlib.suppress(Unavailable, TimeoutError):
        async with asyncio.timeout(2 * _REQUEST_PATIENCE_S):  # the archive may be slow
            while await merge_some(store, guest_id) is not None and time.monotonic() < give_up_s:  # noqa: ASYNC110
                await asyncio.sleep(_PAUSE_MS / 1000)


async def merge_some(store: Store, guest_id: str) -> int | None:
    """Returns when to go on, or None once the guest is gone."""
    guest = await store.players.find(guest_id)
    if guest is None or guest.merged_into is None:
        return None
    if account := await store.players.find(guest.merged_into):  # or else it is deleted, and so is this part
        await store.merges.note(account.id, guest.id)
        await _pass_standing(store, guest, account)
        await _pass_progress(store, guest, account.id)
        # What is in play comes first, since the rest may have to wait for the archive.
        await pass_all_on(store, guest.id, account, only_open=True)
        if not await _pass_games(store, guest, account):
            return store.time.now_ms() + _PAUSE_MS
        await pass_all_on(store, guest.id, account)
        guest = await store.players.find(guest_id) or guest  # games may have been settled meanwhile
        await _pass_progress(store, guest, account.id)
        await store.merges.add_preferences(account.id, guest)
        await pass_ratings(store, guest.id, account.id)
    await delete_player(store, guest_id)
    return None


async def _pass_standing(store: Store, guest: Player, account: Player) -> None:
    """Signing in is no way round a ban, a block or a report."""
    if ban := await store.bans.in_force(guest.id):
        own = await store.bans.in_force(account.id)
        if own is None or _severity(ban) > _severity(own):
            await store.players.ban(replace(ban, player_id=account.id))
        await store.bans.lift(guest.id)
    await store.blocks.hand_over(guest.id, account.id)
    await store.reports.hand_over(guest.id, account.id)
    await seeks.cancel(store, guest.id)
    await withdraw_invitations(store, guest.id)


def _severity(ban: Ban) -> tuple[bool, float]:
    return ban.scope == "all", ban.until_ms or math.inf


async def _pass_progress(store: Store, guest: Player, account_id: str) -> None:
    players = store.players
    if (account := await players.find(account_id)) is None:
        return
    for level in set(guest.levels_beaten) - set(account.levels_beaten):
        await players.record_level_beaten(account_id, level)
    # First, since of two runs that do not touch only the later one is kept.
    stored: bytes | None = account.puzzles_solved
    while stored is not None:
        joined = solved.union(stored, solved_days(guest), solved_days(account))
        stored = await players.swap_puzzles_solved(account_id, stored, joined)
    if (days := joined_runs(guest.puzzle_days, account.puzzle_days)) and days != account.puzzle_days:
        await players.record_puzzle_days(account_id, *days)
    # Whoever has solved that day's puzzle, as either player, gave nothing up.
    given_up = max(guest.puzzle_given_up, account.puzzle_given_up)
    given_up = 0 if days and given_up == days[1] else given_up
    if given_up != account.puzzle_given_up:
        await players.record_puzzle_given_up(account_id, given_up)


async def _pass_games(store: Store, guest: Player, account: Player) -> bool:
    """Some of them. Returns whether none is left."""
    entries = await store.histories.page(guest.id, None, _GAMES_A_PASS)
    for entry in entries:
        if await _pass_game(store, guest.id, account, game_id_in(entry)):
            await store.histories.forget(guest.id, entry)
    if await store.histories.oldest(guest.id) is not None:
        return False
    try:
        return await store.finished.change_archived(
            guest.id, _GAMES_A_PASS, partial(_pass_game, store, guest.id, account)
        )
    except ArchiveUnavailable:
        if (await store.histories.handovers(guest.id)).count:
            raise
        return True  # any rows are copies of games in Redis, and are replaced when those leave


async def _pass_game(store: Store, guest_id: str, account: Player, game_id: str) -> bool:
    """False if it must wait."""
    is_unsettled = game_id in await store.histories.live(guest_id)
    try:
        game, waiting = await store.records.load(game_id)
    except NoSuchGame:
        return True
    if game.find_side(guest_id) is not None:
        # A command that waits names the guest, and so does the scorekeeper while it counts their result.
        if waiting or (game.outcome is not None and (is_unsettled or not game.settled)):
            return False
        if game.find_side(account.id) is not None:  # or they would have played themselves
            return game.outcome is not None and await store.finished.anonymise(game_id, guest_id)
        if game.settled:  # first, or the archive could take the game before it is in this history
            await store.merges.add_settled_game(account.id, game)
        drops_step = game.settled and await stays_behind(store, game, account.id)
        if not await store.finished.rewrite(
            game_id, partial(_with_new_seat, game, guest_id, account, drops_step)
        ):
            return False
        game = await store.games.get(game_id)
    if game.find_side(account.id) is not None:
        await _enter(store, guest_id, account.id, game)
    await store.histories.leave(guest_id, game_id)
    return True


def _with_new_seat(seen: Game, guest_id: str, account: Player, drops_step: bool, game: Game) -> Game:
    """Unchanged if it has ended since it was `seen`, or has been corrected."""
    if (game.outcome, game.settled) != (seen.outcome, seen.settled):
        return game
    if drops_step and (side := game.find_side(guest_id)) is not None:
        game = without_step(game, side)
    return with_seat_given(game, guest_id, account.id, account.name)


async def _enter(store: Store, guest_id: str, account_id: str, game: Game) -> None:
    if not game.settled:
        await store.histories.enter(account_id, game)
    if game.outcome is None and policy_of(game.setup).from_the_lobby:
        await store.merges.mark_busy(account_id, game.id)
    await store.lobby.free(game.id, [guest_id])
    if game.rematch_offer is not None:
        await store.players.note_rematch_offer(account_id, game.id)
    if await store.players.find(account_id) is None:  # its erasure may have passed this game already
        await store.finished.anonymise(game.id, account_id)
        await store.histories.forget(account_id, entry_of(game))
