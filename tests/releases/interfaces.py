"""Describes routes, messages, commands and metrics, as one fact a line.

A later release may add facts and must lose none. A fact `OWNER requires NAME` goes the other way:
it may be dropped, and must not be added to an owner that was released.

`record.py` runs this on the code of the release that it records.
"""

import importlib
import json
import pkgutil
import re

from prometheus_client import REGISTRY

from services.cli import app
from services.process.ops import Health, census_metrics, ops_app
from services.public import public_app
from services.v1.descriptions.asyncapi import asyncapi_document
from services.v1.descriptions.openapi import openapi_document
from services.v1.websocket.endpoint import Sockets
from store.store import open_store
from tests.support.parts import node_without_a_port

_REQUIRES = " requires "


async def describe(redis_url):
    async with open_store(redis_url, "interfaces:") as store:
        facts = {
            "routes": list(_routes(store)),
            "openapi": _openapi(_spelled_out(openapi_document())),
            "asyncapi": _asyncapi(_spelled_out(asyncapi_document())),
            "commands": _commands("arbiter", app),
            "metrics": _metrics(await census_metrics(store.database, store.time, store.outbox)),
        }
    return {kind: sorted(set(lines)) for kind, lines in facts.items()}


def breaks(released, today):
    released, today = set(released), set(today)
    lost = [fact for fact in released - today if _REQUIRES not in fact]
    demanded = [
        fact for fact in today - released if _REQUIRES in fact and fact.split(_REQUIRES)[0] in released
    ]
    return sorted([*(f"lost: {fact}" for fact in lost), *(f"new: {fact}" for fact in demanded)])


def _routes(store):
    node = node_without_a_port(store)
    health = Health(store.heartbeats)
    for port, served in ("public", public_app(node, Sockets(node), health)), ("ops", ops_app(health, [], [])):
        for route in served.router.routes():
            path = re.sub(r"{\w+}", "{}", route.resource.canonical)  # a client never sees these names
            if not path.startswith(("/static/", "/docs/")):  # only our own pages name those files
                yield f"{port} {route.method} {path}"


def _spelled_out(document):
    """A named enum or union counts as its members, so that giving it a name loses no fact."""
    components = document["components"]["schemas"]

    def expand(node):
        if not isinstance(node, dict):
            return list(map(expand, node)) if isinstance(node, list) else node
        target = components.get(node["$ref"].rpartition("/")[2], {}) if "$ref" in node else {}
        if "enum" in target or "oneOf" in target:
            return node | {"allOf": [target]}
        return {key: expand(value) for key, value in node.items()}

    spelled_out = expand(document)
    schemas = spelled_out["components"]["schemas"]
    for union in schemas.values():  # an object that has become a union has the fields of its members
        for member in union.get("discriminator", {}).get("mapping", {}).values():
            union.setdefault("allOf", []).append(schemas[member.rpartition("/")[2]])
    return spelled_out


def _openapi(document):
    for path, operations in (document["paths"] | document["webhooks"]).items():
        for method, operation in operations.items():
            yield from _operation(f"{method.upper()} {path}", operation, is_ours_to_send=path[0] != "/")
    yield from _components(document)


def _operation(name, operation, is_ours_to_send):
    yield name
    yield f"{name} is called {operation['operationId']}"
    if operation["security"] and {} not in operation["security"]:
        yield f"{name}{_REQUIRES}a token"
    for parameter in operation["parameters"]:
        place = f"{parameter['in']} {parameter['name']}"
        yield from _schema(f"{name} {place}", parameter["schema"])
        if parameter["required"] and not is_ours_to_send:
            yield f"{name}{_REQUIRES}{place}"
    if operation.get("requestBody", {}).get("required"):
        yield f"{name}{_REQUIRES}a body"
    for part, message in {"body": operation.get("requestBody", {}), **operation["responses"]}.items():
        if part.startswith(("4", "5")):
            yield f"{name} {part}"
            continue
        yield from (f"{name} {part} header {header}" for header in message.get("headers", ()))
        for media_type, content in (message.get("content", {}) | message.get("x-other-content", {})).items():
            yield from _schema(f"{name} {part} {media_type}", content.get("schema", {}))
        if part != "body":
            yield f"{name} {part}"


def _asyncapi(document):
    for channel in document["channels"].values():
        for name, message in channel["messages"].items():
            yield from _schema(f"{channel['address']} {name}", message["payload"])
    yield from _components(document)


def _components(document):
    for name, schema in document["components"]["schemas"].items():
        yield name
        yield from _schema(name, schema)


def _schema(name, schema):
    if "$ref" in schema:
        yield f"{name}: {schema['$ref'].rpartition('/')[2]}"
    elif values := schema.get("enum") or ([schema["const"]] if "const" in schema else []):
        yield from (f"{name}: {json.dumps(value)}" for value in values)
    elif "type" in schema:
        yield f"{name}: {schema['type']}"
    for choice in (*schema.get("anyOf", ()), *schema.get("oneOf", ()), *schema.get("allOf", ())):
        yield from _schema(name, choice)
    for inner in ("items", "additionalProperties"):
        if isinstance(schema.get(inner), dict):
            yield from _schema(f"{name}[]", schema[inner])
    is_request = schema.get("additionalProperties") is False  # only requests refuse unknown fields
    for field, inner in schema.get("properties", {}).items():
        yield from _schema(f"{name}.{field}", inner)
        if field in schema.get("required", ()):
            yield f"{name}{_REQUIRES}{field}" if is_request else f"{name}.{field} is always there"


def _commands(name, command):
    yield name
    for word in command:
        if word.startswith("-"):
            yield f"{name} {word}"
        else:
            yield from _commands(f"{name} {word}", command[word])
    for argument in command.assemble_argument_collection() if command.default_command else ():
        if argument.name == "*":  # a group of options, which follow
            continue
        flags = [flag for flag in argument.names if flag.startswith("-")]
        yield from (f"{name} {flag}" for flag in flags)
        if argument.index is not None:
            yield f"{name} argument {argument.index + 1}"
        if argument.required:
            yield f"{name}{_REQUIRES}{flags[0] if flags else f'argument {argument.index + 1}'}"


def _metrics(census):
    _import_every_module()  # A metric is declared in the module that counts it.
    declared = [(family, family.samples[0].labels) for family in census]
    for collector in list(REGISTRY._collector_to_names):
        # A metric that has counted nothing yet shows its labels nowhere else.
        labels = getattr(collector, "_labelnames", None) or getattr(collector, "_labels", ())
        declared += [(family, labels) for family in collector.collect()]
    for family, labels in declared:
        if family.name.startswith("arbiter_"):
            yield f"{family.name} is a {family.type}"
            yield from (f"{family.name} has the label {label}" for label in labels)


def _import_every_module():
    for package in map(importlib.import_module, ("store", "matchmaking", "services")):
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if "._" not in found.name:  # Importing `__main__` would run the command.
                importlib.import_module(found.name)
