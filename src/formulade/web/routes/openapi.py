"""The public API as an OpenAPI document. What only serves the pages is left out."""

from functools import cache
from importlib.metadata import version
from typing import Any

from fastapi import APIRouter
from fastapi.openapi.utils import get_openapi
from fastapi.routing import APIRoute
from pydantic import TypeAdapter
from pydantic.json_schema import JsonSchemaMode

from formulade.live.messages import Update
from formulade.reading import Json
from formulade.web.context import BodyReader
from formulade.web.routes import away, cardboard, chances, lobby, playing, races, webhooks
from formulade.web.routes.replies import UpdateReply
from formulade.web.routes.schemas import Refusal

router = APIRouter(include_in_schema=False)


_REFERENCE = "#/components/schemas/{model}"
_DESCRIPTION = """\
Make, join and drive races of Formula Dé.

**Tokens.** Make your own from 32 random bytes, as base64url without padding, and keep it: it is who you are.

**`seen`** is the number of frames that you have had: `first` plus the count of `frames` in the last `Update`.
Replies hold only later frames, and an answer made without the frame that put the question gets 409.

**The socket**, `/api/races/{race_id}/live?seen=N`, takes the same `Authorization` header. It sends an
`Update` at once, at each change, and every 20 seconds. It takes no messages.

**A race on cardboard** has no frames. Its `seen` is in its view, which `/api/cardboard/{companion_id}/live`
sends whole.
"""
_REFUSALS = {
    "403": "Only someone else may do that.",
    "404": "There is no such race.",
    "408": "The body came too slowly.",
    "409": "The race has moved on. Catch up, and decide again.",
    "413": "The body is too large.",
    "422": "The request is malformed, or against the rules.",
    "429": "Too many requests.",
    "503": "The server is busy, or its database is out of reach.",
}
_RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}


def _content(model: str) -> Json:
    return {"application/json": {"schema": {"$ref": _REFERENCE.format(model=model)}}}


def _refusals() -> Json:
    return {
        status: {
            "description": meaning,
            "content": _content(Refusal.__name__),
            **({"headers": _RETRY_AFTER} if status in ("429", "503") else {}),
        }
        for status, meaning in _REFUSALS.items()
    }


@router.get("/api/openapi.json")
@cache
def document() -> Json:
    routes = [
        route
        for module in (races, lobby, playing, chances, away, webhooks, cardboard)
        for route in module.router.routes
        if isinstance(route, APIRoute) and route.include_in_schema
    ]
    api = get_openapi(
        title="Formulade", version=version("formulade"), description=_DESCRIPTION, routes=routes
    )
    shapes: dict[Any, JsonSchemaMode] = {Refusal: "serialization", Update: "serialization"}
    for route in routes:
        (method,) = route.methods or set[str]()
        operation = api["paths"][route.path][method.lower()]
        operation["operationId"] = route.name
        operation["responses"].update(_refusals())
        if route.endpoint.__annotations__["return"] is UpdateReply:
            operation["responses"]["200"]["content"] = _content(Update.__name__)
        for needed in route.dependant.dependencies:
            if isinstance(needed.call, BodyReader):
                shapes[needed.call.model] = "validation"
                operation["requestBody"] = {"required": True, "content": _content(needed.call.model.__name__)}
    wanted = [(shape, mode, TypeAdapter(shape)) for shape, mode in shapes.items()]
    _, schemas = TypeAdapter.json_schemas(wanted, ref_template=_REFERENCE)
    # FastAPI's own shapes for errors are never sent.
    replies = {
        name: shape for name, shape in api["components"]["schemas"].items() if "Validation" not in name
    }
    api["components"] = {
        "schemas": {**replies, **schemas["$defs"]},
        "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
    }
    return {**api, "security": [{"token": []}]}
