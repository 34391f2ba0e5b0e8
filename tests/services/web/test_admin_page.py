"""The operator's page does all that the admin API does."""

import re
from importlib.resources import files

from services.v1.admin import ADMIN_ROUTES

LEFT_OUT = {"GET groups/{}/players": "The page finds a group's players with `GET players?group=`."}


def without_names(route):
    return re.sub(r"{[^}]*}", "{}", route)


def test_the_page_uses_every_admin_route_that_is_not_listed_as_left_out():
    source = "".join(one.read_text() for one in (files("services.web") / "static/js/admin").iterdir())
    code = re.sub(r"/\*.*?\*/|\s// [^\n]*", "", source, flags=re.DOTALL)
    used = {without_names(one) for one in re.findall(r'"((?:GET|PUT|POST|PATCH|DELETE) [a-z][^" ]*)"', code)}
    served = {without_names(f"{one.method} {one.path.removeprefix('/v1/admin/')}") for one in ADMIN_ROUTES}
    assert used == served - LEFT_OUT.keys()
