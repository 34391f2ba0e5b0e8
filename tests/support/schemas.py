"""Checks what the server sends against its own descriptions."""

import functools

import jsonschema_rs

from services.v1.descriptions.asyncapi import asyncapi_document

MISMATCHES = []  # found by any socket of this process, and not yet reported


def validator(document, schema):
    """Stricter than the document, which leaves room for new fields: here every field must be described."""
    closed = {
        name: component | {"additionalProperties": False} if "properties" in component else component
        for name, component in document["components"]["schemas"].items()
    }
    closed |= {name: False for name in closed if name.startswith("Unknown")}
    return jsonschema_rs.Draft202012Validator(
        schema | {"components": {"schemas": closed}}, validate_formats=True
    )


def resolve(document, reference):
    return functools.reduce(dict.__getitem__, reference["$ref"].split("/")[1:], document)


def _server_message_validators():
    document = asyncapi_document()
    sent = [
        resolve(document, reference)
        for operation in document["operations"].values()
        if operation["action"] == "send"
        for reference in operation["messages"]
    ]
    return {message["name"]: validator(document, message["payload"]) for message in sent}


_VALIDATORS = _server_message_validators()


def mismatch_in(message):
    """Why the AsyncAPI document does not allow this message from the server, or None."""
    if (checker := _VALIDATORS.get(message.get("type"))) is None:
        return f"no such message is described: {message}"
    return None if checker.is_valid(message) else f"{next(checker.iter_errors(message)).message}: {message}"


def note_server_message(message):
    if mismatch := mismatch_in(message):
        MISMATCHES.append(mismatch)


def assert_no_mismatch():
    found, MISMATCHES[:] = MISMATCHES[:], []
    assert not found, f"/asyncapi.json does not match: {found[:3]}"
