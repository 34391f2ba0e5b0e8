"""`arbiter admin`: the admin API's verbs, run directly on the stores. They need no key and no server."""

from cyclopts import App

from services.commands.admin import fair_play, games, groups, players, safety, watching

admin = App(name="admin", help="Look up and manage players, groups, games, bans, reports and cases.")
_MODULES = {
    "Players": players,
    "Groups": groups,
    "Games": games,
    "Safety": safety,
    "Fair play": fair_play,
    "Watching": watching,
}
for _heading, _module in _MODULES.items():
    for _verb in _module.VERBS:
        admin.command(_verb, group=_heading)
