"""The dashboards, held to the models that Grafana Labs generates from Grafana's schemas."""

import enum
import itertools
import json
import re
import typing
import warnings

import pytest
from grafana_foundation_sdk.cog import runtime
from grafana_foundation_sdk.cog.encoder import JSONEncoder

from tests.support.programs import DEPLOY

# The SDK prefers Grafana's second schema. Ours are written in the first.
with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
    from grafana_foundation_sdk.models import dashboard, prometheus, stat, timeseries, units

DASHBOARDS = sorted((DEPLOY / "grafana" / "dashboards").glob("*.json"))
PANEL_TYPES = {"stat": stat, "timeseries": timeseries}
UNITS = {value for name, value in vars(units).items() if name[0].isupper()}
GRID_COLUMNS = 24

runtime.register_dataquery_variant(prometheus.variant_config())
for panel_type in PANEL_TYPES.values():
    runtime.register_panelcfg_variant(panel_type.variant_config())


def fits(value, hint):
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is typing.Union:
        return any(fits(value, option) for option in arguments)
    if origin is typing.Literal:
        return value in arguments
    if origin is list:
        return isinstance(value, list) and all(fits(item, *arguments) for item in value)
    if isinstance(hint, enum.EnumType):
        return value in list(hint)
    return isinstance(value, int | float if hint is float else origin or hint)


def wrong_values(model):
    """The SDK declares each field's type, but reads a value without looking at it."""
    if isinstance(model, list):
        yield from itertools.chain.from_iterable(map(wrong_values, model))
    elif hasattr(model, "to_json"):
        for name, hint in typing.get_type_hints(type(model)).items():
            value = getattr(model, name)
            if not fits(value, hint):
                yield f"{type(model).__name__}.{name} cannot be {value!r}"
            elif hint is str and not value:
                yield f"{type(model).__name__}.{name} is required"
            yield from wrong_values(value)


def unknown_fields(written, kept):
    """Those that reading and writing with the SDK has dropped."""
    if isinstance(written, list):
        for pair in zip(written, kept, strict=True):
            yield from unknown_fields(*pair)
    elif isinstance(written, dict):
        for name, value in written.items():
            if name in kept:
                yield from unknown_fields(value, kept[name])
            elif value is not None:
                yield f"unknown field {name}"


def faults_in(written):
    model = dashboard.Dashboard.from_json(written)
    faults = [*wrong_values(model), *unknown_fields(written, json.loads(JSONEncoder().encode(model)))]
    for panel in model.panels:
        if panel.type_val not in PANEL_TYPES:
            faults.append(f"unknown panel type {panel.type_val}")
        if (unit := panel.field_config.defaults.unit) not in UNITS:
            faults.append(f"unknown unit {unit}")
        faults += [
            f"{panel.title} has a query that is not for Prometheus"
            for target in panel.targets
            if not isinstance(target, prometheus.Dataquery)
        ]
    return faults


@pytest.mark.parametrize("path", DASHBOARDS, ids=lambda path: path.name)
def test_a_dashboard_keeps_to_grafanas_schema(path):
    assert faults_in(json.loads(path.read_text())) == []


@pytest.mark.parametrize(
    ("right", "wrong", "named"),
    [
        ('"fillOpacity"', '"fillOpactiy"', "fillOpactiy"),
        ('"legendFormat"', '"legend"', "legend"),
        ('"colorMode": "value"', '"colorMode": "text"', "color_mode"),
        ('"color": "green", ', "", "Threshold.color"),
        ('"w": 4', '"w": "4"', "GridPos.w"),
        ('"unit": "s"', '"unit": "seconds"', "seconds"),
        ('"type": "stat"', '"type": "singlestat"', "singlestat"),
    ],
)
def test_a_slip_in_a_dashboard_is_found(right, wrong, named):
    (fault,) = faults_in(json.loads(DASHBOARDS[0].read_text().replace(right, wrong, 1)))
    assert named in fault


@pytest.mark.parametrize("path", DASHBOARDS, ids=lambda path: path.name)
def test_what_a_schema_cannot_say(path):
    written = json.loads(path.read_text())
    panels = written["panels"]
    assert len({panel["id"] for panel in panels}) == len(panels)
    cells = [
        (x, y)
        for place in (panel["gridPos"] for panel in panels)
        for x in range(place["x"], place["x"] + place["w"])
        for y in range(place["y"], place["y"] + place["h"])
    ]
    assert len(set(cells)) == len(cells), "panels overlap"
    assert max(x for x, _ in cells) < GRID_COLUMNS
    for panel in panels:
        assert len({target["refId"] for target in panel["targets"]}) == len(panel["targets"])
    variables = {variable["name"] for variable in written["templating"]["list"]}
    assert set(re.findall(r"\${?(\w+)", path.read_text())) <= variables | {"__rate_interval"}
