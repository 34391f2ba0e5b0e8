"""Everything that is stored about a player. A test fails for a key or a table that is not named here.

An erasure and a merge take their steps in the order of this list. The steps that need no archive come first,
so that they are done even while the database is down.
"""

from services.personal_data.events import PlayersEvents
from services.personal_data.fair_play import PlayersFairPlay
from services.personal_data.games import PlayersGames
from services.personal_data.holding import Holding, NoStep
from services.personal_data.invitations import PlayersInvitations
from services.personal_data.lost import LostPlayers
from services.personal_data.record import PlayersRecord
from services.personal_data.standing import PlayersStanding
from services.personal_data.tournaments import PlayersTournaments
from store.keys import Key

_GOES_WITH_THE_RECORD = NoStep("Its keys are deleted with the record.")
_IS_OF_THE_MOMENT = NoStep("It describes only the present moment.")
_WOULD_COACH_A_CHEAT = NoStep("A cheat would learn from the figures how much help goes unnoticed.")


def all_holdings(
    standing: PlayersStanding,
    fair_play: PlayersFairPlay,
    invitations: PlayersInvitations,
    record: PlayersRecord,
    games: PlayersGames,
    lost: LostPlayers,
    tournaments: PlayersTournaments,
    events: PlayersEvents,
) -> tuple[Holding, ...]:
    return (
        # Groups come first, so that a guest's games are still hidden once they have passed to the account.
        Holding(
            name="groups",
            own_keys=(Key.PLAYER,),
            other_keys=(Key.MEMBERS, Key.KEPT_GROUPS),
            forget=NoStep(
                "They go with the record. If a restricted player deletes themselves, their groups stay under"
                " a digest of the id, or deleting would be a way out."
            ),
            hand_over=standing.hand_over_groups,
            export={"groups": standing.export_groups},
        ),
        Holding(
            name="a row in a list that is being stored",
            other_keys=(Key.ENROLMENT,),
            forget=NoStep("It is struck off within seconds, and does not bring a deleted player back."),
            hand_over=_IS_OF_THE_MOMENT,
            export=_IS_OF_THE_MOMENT,
        ),
        Holding(
            name="ban",
            other_keys=(Key.BAN, Key.BANS),
            forget=NoStep("A ban stays with its id and reason, or deleting would be a way round it."),
            hand_over=standing.hand_over_ban,
            export={"ban": standing.export_ban},
        ),
        Holding(
            name="conduct",
            own_keys=(Key.CONDUCT,),
            forget=_GOES_WITH_THE_RECORD,
            hand_over=fair_play.hand_over_conduct,
            export={"conduct": fair_play.export_conduct},
        ),
        Holding(
            name="news of results",
            own_keys=(Key.RESULT_NEWS,),
            forget=_GOES_WITH_THE_RECORD,
            hand_over=NoStep("The games that pass to the account have their results."),
            export=NoStep("The exported games have their results."),
        ),
        Holding(
            name="screenings",
            own_keys=(Key.SCREENINGS,),
            forget=_GOES_WITH_THE_RECORD,
            hand_over=NoStep("The account's next screening covers the games that have passed to it."),
            export=_WOULD_COACH_A_CHEAT,
        ),
        Holding(
            name="cases",
            other_keys=(Key.CASE, Key.CASES),
            forget=fair_play.forget_cases,
            hand_over=fair_play.hand_over_cases,
            export=_WOULD_COACH_A_CHEAT,
        ),
        Holding(
            name="blocks",
            other_keys=(Key.BLOCKS, Key.BLOCKED_BY),
            forget=standing.forget_blocks,
            hand_over=standing.hand_over_blocks,
            export={"blocks": standing.export_blocks},
        ),
        Holding(
            name="rooms, challenges and bulk pairings",
            own_keys=(Key.BULKS,),
            other_keys=(
                *(Key.ROOM, Key.HOSTED, Key.INVITATIONS),
                *(Key.CHALLENGE, Key.CHALLENGES_SENT, Key.CHALLENGES_RECEIVED),
            ),
            forget=invitations.forget,
            hand_over=invitations.withdraw,
            export={"invitations": invitations.export, "bulk_pairings": invitations.export_bulks},
        ),
        Holding(
            name="career and puzzles",
            own_keys=(Key.PLAYER,),
            forget=_GOES_WITH_THE_RECORD,
            hand_over=record.hand_over_progress,
            export=NoStep("They are part of the record's export."),
        ),
        Holding(
            name="seek, and places in tournaments that are under way",
            other_keys=(Key.SEEKS, Key.BUSY, Key.STARTS),
            forget=games.leave_all_games,
            hand_over=tournaments.hand_over_open,
            export=_IS_OF_THE_MOMENT,
        ),
        Holding(
            name="open reports",
            other_keys=(Key.REPORTED_CHAT,),
            forget=NoStep(
                "An open report and its chat stay until it is closed. Erasing games copies that chat."
            ),
            hand_over=standing.hand_over_reports,
            export=NoStep(
                "The player's own lines are in their games, and that they were reported is not theirs to see."
            ),
        ),
        Holding(
            name="games, with their chat",
            own_keys=(Key.HISTORY, Key.PUBLIC_HISTORY, Key.LIVE, Key.CORRECTIONS),
            other_keys=(Key.GAME,),
            tables=("games", "ratings"),
            forget=games.forget,
            hand_over=games.hand_over,
            export={"games": lost.export_games},
        ),
        # Reports come after games, since erasing a game needs a report's reporter to find the chat to keep.
        Holding(
            name="reports",
            other_keys=(Key.REPORT, Key.REPORTS),
            forget=standing.forget_reports,
            hand_over=standing.hand_over_reports,
            export={"reports": standing.export_reports},
        ),
        Holding(
            name="tournaments",
            own_keys=(Key.TOURNAMENTS, Key.ORGANISED),
            other_keys=(Key.TOURNAMENT, Key.TOURNAMENT_CARD, Key.TOURNAMENT_RETURNING, Key.CLOSED_ENTRANTS),
            tables=("tournaments",),
            forget=tournaments.forget,
            hand_over=tournaments.hand_over,
            export={"tournaments": tournaments.export},
        ),
        Holding(
            name="app events, stored or waiting as due work",
            other_keys=(Key.OUTBOX, Key.DUE),
            tables=("events", "event_players"),
            forget=events.forget,
            hand_over=NoStep(
                "An event tells of what was so at its time, and `player.merged` links the two ids."
            ),
            export={"events": events.export},
        ),
        Holding(
            name="record: name, ratings, preferences and metadata",
            own_keys=(Key.PLAYER,),
            other_keys=(Key.LEADERBOARD,),
            forget=_GOES_WITH_THE_RECORD,
            hand_over=record.hand_over,
            export={"player": record.export},
        ),
        Holding(
            name="tokens",
            own_keys=(Key.TOKENS,),
            forget=_GOES_WITH_THE_RECORD,
            hand_over=NoStep("A merge ends the guest's tokens."),
            export=NoStep("Only their hashes are stored."),
        ),
        Holding(
            name="presence",
            own_keys=(Key.PRESENCE, Key.AWAITED),
            other_keys=(Key.TERM, Key.CALLERS, Key.BOTS),
            forget=record.forget_presence,
            hand_over=_IS_OF_THE_MOMENT,
            export=_IS_OF_THE_MOMENT,
        ),
        Holding(
            name="reviews that they wait for",
            other_keys=(Key.REVIEWS_ASKED,),
            forget=NoStep("The list is under a digest of the id, and goes when its reviews are done."),
            hand_over=NoStep("A review belongs to its game, whoever asked for it."),
            export=_IS_OF_THE_MOMENT,
        ),
        Holding(
            name="when they were deleted, or their tokens revoked",
            other_keys=(Key.DELETIONS, Key.REVOCATIONS),
            forget=NoStep(
                "These keep old tokens and old backups from bringing the player back. They hold a digest and a time."
            ),
            hand_over=NoStep("A guest's token has ended, and deleting the account records its guests too."),
            export=NoStep("The player's events tell of each revocation."),
        ),
    )


# These keys and tables hold nothing about any player.
IMPERSONAL_KEYS = (
    *(Key.CLEARED, Key.REVIEW, Key.PUBLIC_GAMES, Key.ARCHIVED, Key.TOURNAMENT_CODES, Key.TOURNAMENT_LIST),
    *(Key.PUZZLES, Key.PUZZLE_POSITIONS, Key.ARRANGING_SECRET, Key.BANS_ADOPTED, Key.TURNS_WANTED),
    *(
        Key.HEARTBEATS,
        Key.RETURN_QUEUE,
        Key.PROCESSES,
        Key.BARRIER,
        Key.FORMAT,
        Key.ARCHIVE,
        Key.RESTORING,
        Key.ERASURES,
    ),
    *(Key.RETENTION, Key.IN_USE, Key.DATA_LOST, Key.WEBHOOKS_WANTED),
    *(Key.RATINGS_UPGRADED, Key.GROUPS),
    *(Key.ASK, Key.CHALLENGE_NEWS, Key.FEED_NEWS, Key.LIST_NEWS),
)
IMPERSONAL_TABLES = ("archive", "feed")
