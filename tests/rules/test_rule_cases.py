"""Positions that other chess programs have got wrong. The expectations are model-labelled."""

import json
from pathlib import Path

import pytest

from rules import BLACK, WHITE, Position, RulesError

CASES = json.loads(Path(__file__).with_name("rule-cases.json").read_text(encoding="utf-8"))


def observe(case):
    position, last_move = Position.from_fen(case["fen"]), None
    for text in case["moves"]:
        move = position.parse_move(text)
        before, position = position, position.after(move)
        last_move = {"uci": before.uci(move), "san": before.san(move, position)}
    colors = {"white": WHITE, "black": BLACK}
    can_mate = {name: position.can_mate(colors[name]) for name in case["expect"].get("can_mate", ())}
    return {"reason": position.ending(), "fen": position.fen(), "last_move": last_move, "can_mate": can_mate}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_ruling_is_as_expected(case):
    expected = case["expect"]
    if "error" in expected:
        with pytest.raises(RulesError) as refusal:
            observe(case)
        codes = expected["error"]
        assert refusal.value.code in (codes if isinstance(codes, list) else [codes])
    else:
        observed = observe(case)
        assert {key: observed[key] for key in expected} == expected
