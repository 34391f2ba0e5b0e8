"""Who calls, what can become of a call, and the rules that say which caller gets what."""

import re
from dataclasses import dataclass, field

# White, who hosts every game and tournament and has blocked `blocked`, is the player whom requests name. `opponent` is Black.
OUTSIDERS = ("stranger", "blocked", "banned", "spectator")  # a stranger has no token
INSIDERS = ("opponent", "moderator", "admin")

IN = "in"  # it got past every check of who is asking, though the game may have refused the command itself
SIGN_IN, BANNED, NOT_ADMIN, NOT_YOURS = "unauthorized", "banned", "not_admin", "not_a_player"
BLOCKED = "blocked"
MISSING = "missing"  # the very answer that a made-up id gets


def rule(default, **exceptions):
    return dict.fromkeys(OUTSIDERS + INSIDERS, default) | exceptions


NO_TOKEN_READ = rule(IN)
NO_KEYS = {"moderator": SIGN_IN, "admin": SIGN_IN}  # a key is no player's token
ADMIN_KEY_TOO = {"moderator": NOT_ADMIN, "admin": IN}
MODERATORS_TOO = {"moderator": IN}
ANYONE = rule(IN, banned=BANNED) | ADMIN_KEY_TOO
SIGNED_IN = ANYONE | {"stranger": SIGN_IN} | NO_KEYS
SIGNED_IN_OR_ADMIN = SIGNED_IN | ADMIN_KEY_TOO
ITS_PLAYERS = SIGNED_IN | {"spectator": NOT_YOURS, "blocked": NOT_YOURS}
ITS_PARTIES = SIGNED_IN | {"spectator": MISSING, "blocked": MISSING}
ITS_ORGANISER = ITS_PLAYERS | {"opponent": NOT_YOURS} | ADMIN_KEY_TOO
ADMIN = rule(NOT_ADMIN, stranger=SIGN_IN, admin=IN)
ADMIN_OR_MODERATOR = ADMIN | MODERATORS_TOO


@dataclass(frozen=True)
class Row:
    """`name` is a method and a path as the router has it, or `WS` and a message's type.

    A `{name}` in the path, the query or the body is filled in from `values`, by `prepare`, or by `Cast.values`.
    """

    name: str
    rule: dict
    body: object = None
    query: dict = field(default_factory=dict)
    headers: dict = field(default_factory=dict)
    values: dict = field(default_factory=dict)
    prepare: object = None  # an async function from the cast to more values
    way: str | None = None  # how its games begin, if not as its subject suggests
    lets_outsiders_join: bool = False  # so no other row may share its games
    never_ends: bool = False  # a stream, of which only the start is read
    lists_public: bool = False  # whoever is let in must be shown a public game
    lists_players: bool = False  # it shows players or their events to a caller who has not named them
    names_groups: bool = False  # it may name a group to a member
    private_rule: dict | None = None

    @property
    def method(self):
        return self.name.split()[0]

    @property
    def placeholders(self):
        return set(re.findall(r"{(\w+)}", f"{self.name} {self.body} {self.query}"))

    @property
    def subject(self):
        """The placeholder that stands for a game, or for what leads to one. The row is tried on each kind of game."""
        names = () if self.prepare else ("game_id", "code", "challenge_id", "tournament_id")
        return next((name for name in names if name in self.placeholders), None)

    def expects(self, caller, visibility):
        if visibility != "private":
            return self.rule[caller]
        if self.private_rule is not None:
            return self.private_rule[caller]
        is_hidden = caller in OUTSIDERS and self.rule[caller] not in (SIGN_IN, BANNED, NOT_ADMIN)
        return MISSING if is_hidden else self.rule[caller]
