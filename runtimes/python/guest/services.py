"""The globals fetch and host."""

from __future__ import annotations

import json

from .channel import channel, utf8
from .records import Record
from .results import to_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping
    from typing import Any


class Headers(dict):  # type: ignore[type-arg]
    """Names are kept in lower case, and found in any."""

    def __getitem__(self, name: str) -> Any:
        return super().__getitem__(name.lower())

    def __contains__(self, name: object) -> bool:
        return super().__contains__(str(name).lower())

    def get(self, name: str, default: Any = None) -> Any:
        return super().get(name.lower(), default)


class Response(Record):
    """Its items are ok, status, headers, text and url, so that it can be returned as it is."""

    __slots__ = ("content",)

    def __missing__(self, key: str) -> Any:
        if key in ("json", "content"):
            return getattr(self, key)
        raise KeyError(key)

    def json(self, **options: Any) -> Any:
        return json.loads(self["text"].removeprefix("\ufeff"), **options)


def _decode(data: bytes, content_type: str) -> str:
    charset = content_type.lower().partition("charset=")[2].partition(";")[0].strip("\"' ")
    try:
        return data.decode(charset or "utf-8", "replace")
    except LookupError:
        return data.decode(errors="replace")


def _text(value: object) -> str:
    """Takes bytes too, such as base64.b64encode gives for an Authorization header."""
    return value.decode("latin-1") if isinstance(value, bytes) else str(value)


def fetch(
    url: str,
    method: str = "GET",
    headers: Mapping[str, object] | Iterable[tuple[str, object]] | None = None,
    body: object = None,
) -> Response:
    if not isinstance(method, str):
        raise TypeError('fetch takes its options by name: fetch(url, method="POST", headers={...}, body="...")')
    sent = [(_text(name), _text(value)) for name, value in dict(headers or {}).items()]
    if isinstance(body, (dict, list)):
        body = to_json(body)
        if not any(name.lower() == "content-type" for name, _ in sent):
            sent.append(("content-type", "application/json"))
    if isinstance(body, str):
        body = utf8(body)
    if not (body is None or isinstance(body, (bytes, bytearray, memoryview))):
        raise TypeError(f"the body of a fetch is str, bytes, a dict or a list, not {type(body).__name__}")
    reply, data = channel.ask("fetch", bytes(body or b""), name=str(url), method=method.upper(), headers=sent)
    received = Headers()
    for name, value in reply.get("headers", []):
        received[name] = f"{received[name]}, {value}" if name in received else value
    response = Response(
        ok=200 <= reply["status"] < 300,
        status=reply["status"],
        headers=received,
        text=_decode(data, received.get("content-type", "")),
        url=reply.get("name", url),
    )
    object.__setattr__(response, "content", data)
    return response


class Host:
    """The embedder's functions, as attributes."""

    def __init__(self, names: list[str]) -> None:
        vars(self).update({name: _function(name) for name in names})


def _function(name: str) -> Callable[..., Any]:
    def call(*arguments: object) -> Any:
        return json.loads(channel.ask("func", utf8(to_json(arguments)), name=name)[1] or b"null")

    call.__qualname__ = f"host.{name}"
    return call
