"""Holds every refusal in the source to the table of reasons. mypy checks the types of their values."""

import ast
from pathlib import Path

import pytest

from games import refusal_reasons
from games.refusal_reasons import MEANINGS, REASONS, Values
from services.v1.problems import STATUS_BY_CODE

ROOT = Path(refusal_reasons.__file__).parents[1]  # The source may be that of an installed wheel.
PACKAGES = ("games", "tournaments", "fair_play", "runtime", "store", "matchmaking", "services")
ERRORS = {"Refusal", "RequestError"}
# The answers of `/api` have Lichess's shape, which has no place for a reason.
SOURCES = {
    path.relative_to(ROOT): ast.parse(path.read_text())
    for package in PACKAGES
    for path in (ROOT / package).rglob("*.py")
    if not path.is_relative_to(ROOT / "services/lichess")
}


def name_of(node):
    return ast.unparse(node).rpartition(".")[2]


def refusals_in(node, is_in_error=False, caught=None):
    """Yields each call that makes an error, but for those that pass on a code of the rules."""
    if isinstance(node, ast.ClassDef):
        is_in_error = node.name != "RelayedRefusal" and bool(ERRORS & set(map(name_of, node.bases)))
    elif isinstance(node, ast.ExceptHandler):
        caught = node.name if node.type and name_of(node.type) == "RulesError" else None
    elif isinstance(node, ast.Call):
        is_made = name_of(node.func) in ERRORS or (is_in_error and name_of(node.func) == "__init__")
        if is_made and ast.unparse(node.args[0]) != f"{caught}.code":
            yield node
    for child in ast.iter_child_nodes(node):
        yield from refusals_in(child, is_in_error, caught)


def causes_in(node):
    if isinstance(node, ast.IfExp):
        return [*causes_in(node.body), *causes_in(node.orelse)]
    return [node.value if isinstance(node, ast.Constant) else None]


def faults_of(call):
    given = {keyword.arg for keyword in call.keywords} - {"retry_after_s", None}  # `None` is a `**`.
    for cause in causes_in(call.args[0]):
        if reason := REASONS.get(cause):
            yield from (f"{cause} lacks {value}" for value in reason.required - given)
            yield from (f"{cause} has no {value}" for value in given - reason.required - reason.optional)
        elif cause in MEANINGS:
            yield f"{cause} needs a reason"
        elif cause not in STATUS_BY_CODE:
            yield f"{ast.unparse(call.args[0])} is no known reason or code"
        elif given:
            yield f"{cause} has no values"


CALLS = [(path, call) for path, tree in SOURCES.items() for call in refusals_in(tree)]


def test_every_refusal_has_a_narrow_code_or_a_reason_with_its_values():
    assert [f"{path}:{call.lineno}: {fault}" for path, call in CALLS for fault in faults_of(call)] == []


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("Refusal('not_allowed', 'No.')", "not_allowed needs a reason"),
        ("errors.Refusal('own_turn' if x else 'not_found', 'No.')", "not_found needs a reason"),
        ("class No(Refusal):\n def f(self): super().__init__('no_offer', 'No.')", "no_offer needs a reason"),
        ("Refusal('no_way', 'No.')", "'no_way' is no known reason or code"),
        ("try: f()\nexcept Refusal as e: Refusal(e.code, 'No.')", "e.code is no known reason or code"),
        ("Refusal('tournament_full', 'No.', **values)", "tournament_full lacks limit"),
        ("Refusal('own_turn', 'No.', limit=1)", "own_turn has no limit"),
        ("Refusal('game_over', 'No.', limit=1)", "game_over has no values"),
    ],
)
def test_the_walk_finds_a_wrong_refusal(source, fault):
    assert [found for call in refusals_in(ast.parse(source)) for found in faults_of(call)] == [fault]


def test_every_reason_is_raised_and_every_value_is_used():
    assert set(REASONS) - {cause for _, call in CALLS for cause in causes_in(call.args[0])} == set()
    used = {value for reason in REASONS.values() for value in reason.required | reason.optional}
    assert used == set(Values.__annotations__)


def test_no_name_has_two_meanings():
    table = SOURCES[Path("games/refusal_reasons.py")]
    names = [key.value for node in ast.walk(table) if isinstance(node, ast.Dict) for key in node.keys]
    assert sorted(names) == sorted([*MEANINGS, *REASONS])
    assert set(MEANINGS) <= set(STATUS_BY_CODE) and set(REASONS).isdisjoint(STATUS_BY_CODE)
    assert {"type", "title", "status", "code", "detail", "ref", "reason"}.isdisjoint(Values.__annotations__)
