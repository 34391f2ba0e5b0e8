"""What all three languages take from the descriptions: the named types, and the routes."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]

NOTICE = "Generated from the server's descriptions by `make clients`. Do not edit."
# Each language or its standard library has types with these names, and an app must be able to use both.
_RENAMED = {"Event": "GameEvent", "Error": "ErrorMessage", "Touch": "TouchCommand"}
# The socket does the work of these routes, and of each route that shares its name with a command.
_DONE_BY_THE_SOCKET = {"play_move", "get_events", "get_tournament_events"}
_TEXT: Json = {"type": "string"}


@dataclass(frozen=True)
class Field:
    name: str
    schema: Json
    is_required: bool


@dataclass(frozen=True)
class Route:
    name: str
    summary: str
    method: str
    path: str
    path_fields: list[Field]
    query: list[Field]
    body: Json | None
    takes_text: bool
    answer: Json
    is_admins: bool


class Description:
    def __init__(self, openapi: Json, asyncapi: Json) -> None:
        types = openapi["components"]["schemas"] | asyncapi["components"]["schemas"]
        types["ClientMessage"] = _union_of_messages(asyncapi, "commands")
        types["ServerMessage"] = _union_of_messages(asyncapi, "answers")
        self.types: dict[str, Json] = dict(sorted(types.items()))
        left_out = _DONE_BY_THE_SOCKET | tagged_members(self.types["ClientMessage"]).keys()
        self.routes = [
            _route(method.upper(), path, operation)
            for path, operations in openapi["paths"].items()
            for method, operation in operations.items()
            if operation["operationId"] not in left_out
        ]

    @property
    def known_types(self) -> dict[str, Json]:
        """The types, without those that stand for what a later release adds."""
        return {name: schema for name, schema in self.types.items() if not name.startswith("Unknown")}

    def body_fields(self, route: Route) -> list[Field]:
        return fields_of(self.types[referred_name(route.body)]) if route.body else []

    def reachable_from(self, schemas: Iterable[Json]) -> set[str]:
        """Returns the names of the types that these schemas hold, at any depth."""
        found: set[str] = set()
        waiting = list(schemas)
        while waiting:
            for name in set(re.findall(r"#/components/schemas/(\w+)", str(waiting.pop()))) - found:
                found.add(name)
                waiting.append(self.types[name])
        return found


def referred_name(reference: Json) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


def public_name(name: str) -> str:
    return _RENAMED.get(name, name)


def tagged_members(union: Json) -> dict[str, str]:
    """Returns the name of each member of a union, by the value of its `type`."""
    return {tag: referred_name({"$ref": path}) for tag, path in union["discriminator"]["mapping"].items()}


def fields_of(schema: Json) -> list[Field]:
    return [Field(name, field, name in schema["required"]) for name, field in schema["properties"].items()]


def words_of(schema: Json) -> str:
    """Returns the schema's description on one line, or nothing."""
    return " ".join(schema.get("description", "").split())


def camel_case(name: str) -> str:
    return re.sub(r"_(\w)", lambda match: match[1].upper(), name)


def _union_of_messages(asyncapi: Json, operation: str) -> Json:
    described = asyncapi["channels"]["socket"]["messages"]
    messages = [described[referred_name(one)] for one in asyncapi["operations"][operation]["messages"]]
    return {
        "discriminator": {"mapping": {message["name"]: message["payload"]["$ref"] for message in messages}}
    }


def _route(method: str, path: str, operation: Json) -> Route:
    def fields_in(place: str) -> Iterator[Field]:
        for parameter in operation["parameters"]:
            if parameter["in"] == place:
                # A part of a path is described as text, although a round or a board is a number.
                is_number = place == "path" and parameter["example"].isdigit()
                schema = {"type": "integer"} if is_number else parameter["schema"]
                yield Field(parameter["name"], schema, parameter["required"])

    takes = operation.get("requestBody", {}).get("content", {})
    gives = next(answer for status, answer in operation["responses"].items() if status < "300")["content"]
    return Route(
        name=operation["operationId"],
        summary=" ".join(operation["description"].split()),
        method=method,
        path=path,
        path_fields=list(fields_in("path")),
        query=list(fields_in("query")),
        body=takes["application/json"]["schema"] if "application/json" in takes else None,
        is_admins=operation["security"][:1] == [{"admin_key": []}],
        takes_text="application/octet-stream" in takes,
        answer=gives["application/json"]["schema"] if "application/json" in gives else _TEXT,
    )
