"""The input: dicts that also read by attribute, and that notice which fields are read."""

from __future__ import annotations

from .channel import channel, decode
from .hooks import after_import
from .usage import DURATION, EXECUTION_ID, usage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_TEXTS = ("workerOutput", "transformerOutput")
_WATCHED = {"duration": DURATION, "executionId": EXECUTION_ID}
_FIELDS = frozenset(
    "tasks meta transformerId lambdaName dependencyCount executionId taskId taskTitle taskType status "
    "duration workerOutput agentRole qcResult transformerOutput passed score feedback issues requiredFixes "
    "swarm all_results dependencies prodigy item item_id item_index map pforge variables".split()
)


class Record(dict):  # type: ignore[type-arg]
    """A dict whose keys are also attributes."""

    __slots__ = ()

    def __getattr__(self, name: str) -> Any:
        if name in self or name in _FIELDS:
            return self.get(name)
        raise AttributeError(f"there is no field {name!r}, only {', '.join(map(str, self))}")

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value

    def __delattr__(self, name: str) -> None:
        del self[name]

    def copy(self) -> Record:
        return Record(self.items())


class _Text:
    """A long output that stays with the host until it is read."""

    def __init__(self, index: int) -> None:
        self._index = index
        self._text: str | None = None

    def read(self) -> str:
        if self._text is None:
            self._text = channel.ask("text", offset=self._index)[1].decode(errors="replace")
        return self._text


class Watched(Record):
    """A task, or meta. Every way to a value leads through _read."""

    __slots__ = ()

    def _read(self, key: Any) -> None:
        value = dict.get(self, key)
        if value is not None and key in _WATCHED:
            usage.note(_WATCHED[key])
        elif type(value) is _Text:
            self[key] = value.read()

    def __iter__(self) -> Iterator[Any]:
        # With an __iter__ of its own, dict(x) and {**x} call __getitem__ and do not copy in C.
        return dict.__iter__(self)


_watched: list[Watched] = []


def _reading_key(method: Any) -> Any:
    def read(self: Watched, key: Any, *default: Any) -> Any:
        self._read(key)
        return method(self, key, *default)

    return read


def _reading_all(method: Any) -> Any:
    def read(*records: Any) -> Any:
        for record in records:
            if isinstance(record, Watched):
                for key in (*_WATCHED, *_TEXTS):
                    record._read(key)
        return method(*records)

    return read


for _name in ("__getitem__", "get", "pop", "setdefault"):
    setattr(Watched, _name, _reading_key(getattr(dict, _name)))
for _name in ("items", "values", "popitem", "__repr__", "__eq__", "__ne__", "__or__", "__ror__"):
    setattr(Watched, _name, _reading_all(getattr(dict, _name)))


def _calls_dict_directly(source: str) -> bool:
    """Looks for dict's own methods, as in dict.get(task, key), and for another name being given to dict."""
    pieces = source.split("dict")
    for before, after in zip(pieces, pieces[1:]):
        if before and f"_{before[-1]}".isidentifier():
            continue
        if after[:1] == "." and after[1:2].isidentifier() and not after.startswith(".fromkeys"):
            return True
        ends_statement = after.lstrip(" \t")[:1] in ("", "\r", "\n", ";", "#")
        if (before.endswith((" = ", "=")) and ends_statement) or before.endswith("getattr("):
            return True
    return False


def note_bypass(source: str) -> None:
    """Takes a source that could read a field unseen to read them all."""
    if _calls_dict_directly(source):
        for record in _watched:
            record.items()


def _adjust_pprint(module: Any) -> None:
    """Has pprint lay a task out as a dict: it tells types apart by their __repr__."""
    layouts = module.PrettyPrinter._dispatch
    layouts[Watched.__repr__] = layouts[dict.__repr__]


def _adjust_yaml(module: Any) -> None:
    """Has PyYAML write the input as plain mappings: it knows dict, and none of its subclasses."""
    for representer in (module.SafeRepresenter, module.Representer):
        representer.add_multi_representer(Record, representer.represent_dict)


def install() -> None:
    after_import("yaml.representer", _adjust_yaml)
    after_import("pprint", _adjust_pprint)


def _as_records(value: Any) -> Any:
    if type(value) is dict:
        return Record({key: _as_records(item) for key, item in value.items()})
    if type(value) is list:
        return [_as_records(item) for item in value]
    return value


def read_input(encoded: bytes, sent: list[bytes], whole: bool) -> Record:
    """Returns the LambdaInput. With whole, no text is left for later, as C extensions need."""
    given: Record = _as_records(decode(encoded.decode()))
    texts: dict[int, str | _Text] = {i: text.decode(errors="replace") for i, text in enumerate(sent)}
    tasks = given.get("tasks") or []
    for task in tasks:
        for key in _TEXTS:
            if key in task:
                text = texts.setdefault(task[key], _Text(task[key]))
                task[key] = text.read() if whole and isinstance(text, _Text) else text
    given["tasks"] = [Watched(task) for task in tasks]
    given["meta"] = Watched(given.get("meta") or {})
    _watched.extend([*given["tasks"], given["meta"]])
    return given
