"""An app's back end that follows the event feed through every fault, and the checks of what it read.

Like the checker, the checks know the public API and none of Arbiter's code.
"""

import asyncio
import itertools
from collections import Counter, defaultdict

import aiohttp

_PATIENCE = aiohttp.ClientTimeout(total=4)
_TYPE_OF_ENTRY = {"started": "game.started", "settled": "game.finished", "chat": "chat.posted"}
_ORDER = [*_TYPE_OF_ENTRY.values(), "game.corrected"]


class FeedReader:
    """Keeps nothing but `next`. It asks each service in turn, and asks again after any failure."""

    def __init__(self, http, urls, admin_key, journal):
        self._http, self._urls, self._journal = http, itertools.cycle(urls), journal
        self._headers, self._after = {"Authorization": f"Bearer {admin_key}"}, ""
        journal.feed = []

    async def follow(self):
        while True:
            self._after = await self._read_into(self._journal.feed, self._after, wait=2, limit=7)

    async def finish(self):
        """Once Redis holds no event: reads to the end, and then all of it again."""
        for events, after in ((self._journal.feed, self._after), (self._journal.feed_read_again, "")):
            while after != (after := await self._read_into(events, after, limit=1000)):
                pass

    async def _read_into(self, events, after, **query):
        while True:
            url, options = (
                f"{next(self._urls)}/v1/admin/events",
                {"headers": self._headers, "timeout": _PATIENCE},
            )
            try:
                async with self._http.get(url, params=query | {"after": after}, **options) as response:
                    page = await response.json()
                if response.status == 200:
                    events += map(_outline, page["events"])
                    return page["next"]
                if response.status != 503:
                    self._journal.errors.append(f"the feed answered {page}")
                    await asyncio.sleep(1)
                    return after
            except (aiohttp.ClientError, TimeoutError):
                pass
            await asyncio.sleep(0.1)


def _outline(event):
    data = event["data"]
    game, pairing = data.get("game", {}), data.get("pairing")
    seq, outcome = data.get("seq") or game.get("seq"), game.get("outcome")
    return {
        "id": event["id"],
        "type": event["type"],
        "game": data.get("game_id"),
        "tournament": data.get("tournament_id") if event["type"].startswith("tournament.") else None,
        "place": f"{pairing['round']}, board {pairing['board']}" if pairing else data.get("round"),
        "seq": seq,
        "outcome": outcome,
    }


def events_missed(journal):
    """Each start, settling and line of chat in a game's log is in the feed, and so is all that a later reader gets."""
    if journal.feed is None:
        return
    read = {(event["game"], event["type"], event["seq"]) for event in journal.feed}
    missed = {
        (game_id, kind, entry["seq"])
        for game_id, log in journal.logs.items()
        for kind, entry in _news_in(log)
    } | {(event["game"], event["type"], event["seq"]) for event in journal.feed_read_again}
    for game_id, kind, seq in missed - read:
        yield f"{game_id}: the reader never got {kind} {seq}"
    told = _of_tournaments(journal.feed)
    for tournament_id, tournament in journal.tournaments.items():
        due = [("tournament.started", None), ("tournament.finished", None)]
        if tournament["view"]["system"] != "arena":
            due += [("tournament.round_started", paired["round"]) for paired in tournament["rounds"]]
        due += [
            ("tournament.result_set", f"{board['round']}, board {board['board']}")
            for paired in tournament["rounds"]
            for board in paired["pairings"]
            if board["corrected"]
        ]
        for kind, place in due:
            if (tournament_id, kind, place) not in told:
                yield f"{tournament_id}: the reader never got {kind} {place}"


def _news_in(log):
    """The entries that the feed tells of, each with the type of its event."""
    types = dict(_TYPE_OF_ENTRY)
    for entry in log:
        if entry["type"] == "corrected":
            types["settled"] = "game.corrected"
        elif entry["type"] in types:
            yield types[entry["type"]], entry


def _of_tournaments(feed):
    return Counter((one["tournament"], one["type"], one["place"]) for one in feed if _is_once_a_place(one))


def _is_once_a_place(event):
    """A place is the tournament, a round or a board. No club sets a board's result twice."""
    return event["tournament"] and event["type"] not in ("tournament.round_upcoming", "tournament.corrected")


def events_twice(journal):
    """Under one id or two."""
    feed = journal.feed or []
    acts = Counter((event["game"], event["type"], event["seq"]) for event in feed if event["type"] in _ORDER)
    ids = Counter(
        event["id"] for event in feed if event["type"] not in _ORDER and not _is_once_a_place(event)
    )
    for what, count in (acts + ids + _of_tournaments(feed)).items():
        if count > 1:
            yield f"{what} came {count} times"


def events_out_of_order(journal):
    """A game's events come in the order of its log, and a later reader gets the same order."""
    first, again = ([event["id"] for event in feed or []] for feed in (journal.feed, journal.feed_read_again))
    in_both = {*first} & {*again}
    if len({tuple(dict.fromkeys(one for one in ids if one in in_both)) for ids in (first, again)}) > 1:
        yield "read again, the feed has another order"
    latest = defaultdict(int)
    for event in journal.feed or []:
        if event["type"] in _ORDER:
            if event["seq"] < latest[event["game"]]:
                yield f"{event['game']}: {event['type']} {event['seq']} came after {latest[event['game']]}"
            latest[event["game"]] = max(latest[event["game"]], event["seq"])


def events_untrue(journal):
    """A failover must not take back a result that the feed has told."""
    for event in journal.feed or []:
        outcome = journal.outcome_as_played(event["game"])
        if (
            event["game"] in journal.games
            and event["type"] == "game.finished"
            and event["outcome"] != outcome
        ):
            yield f"{event['game']}: the feed said {event['outcome']}, and the game says {outcome}"
