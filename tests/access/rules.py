"""Who calls, what can become of a call, and the rules that say which caller gets what."""

from dataclasses import dataclass, field

# White, who hosts every game and tournament and has blocked `blocked`, is the player whom requests name. `opponent` is Black.
OUTSIDERS = ("stranger", "blocked", "banned", "spectator")  # a stranger has no token
INSIDERS = ("opponent", "admin")

IN = "in"  # it got past every check of who is asking, though the game may have refused the command itself
SIGN_IN, BANNED, NOT_ADMIN, NOT_YOURS = "unauthorized", "banned", "not_admin", "not_a_player"
BLOCKED = "blocked"
MISSING = "missing"  # the very answer that a made-up id gets


def rule(default, **exceptions):
    return dict.fromkeys(OUTSIDERS + INSIDERS, default) | exceptions


NO_TOKEN_READ = rule(IN)
ANYONE = rule(IN, banned=BANNED)
SIGNED_IN = ANYONE | {"stranger": SIGN_IN, "admin": SIGN_IN}  # the admin key is no player's token
SIGNED_IN_OR_ADMIN = SIGNED_IN | {"admin": IN}
ITS_PLAYERS = SIGNED_IN | {"spectator": NOT_YOURS, "blocked": NOT_YOURS}
ITS_PARTIES = SIGNED_IN | {"spectator": MISSING, "blocked": MISSING}
ITS_ORGANISER = ITS_PLAYERS | {"opponent": NOT_YOURS, "admin": IN}
ADMIN = rule(NOT_ADMIN, stranger=SIGN_IN, admin=IN)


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
    private_rule: dict | None = None

    @property
    def method(self):
        return self.name.split()[0]

    @property
    def subject(self):
        """The placeholder that stands for a game, or for what leads to one. The row is tried on each kind of game."""
        text = f"{self.name} {self.body} {self.query}"
        names = () if self.prepare else ("game_id", "code", "challenge_id", "tournament_id")
        return next((name for name in names if f"{{{name}}}" in text), None)

    def expects(self, caller, visibility):
        if visibility != "private":
            return self.rule[caller]
        if self.private_rule is not None:
            return self.private_rule[caller]
        is_hidden = caller in OUTSIDERS and self.rule[caller] not in (SIGN_IN, BANNED, NOT_ADMIN)
        return MISSING if is_hidden else self.rule[caller]
