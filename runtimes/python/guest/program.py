"""Compiles a script, whichever entry style it has."""

from __future__ import annotations

import _ast as ast
from types import CodeType

from . import errors
from .compiler import compile_source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

ENTRY = "transform"
# The names by which a wrapped body and its runner know each other. No script can spell them.
BODY, IMPORT_ALL, NO_RETURN = "<body>", "<import *>", "<no return>"

_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)
_NAMING_FIELDS = ("id", "name", "asname", "rest")
_SCOPE_VIEWS = {"locals": "globals()", "vars": "globals()", "dir": "sorted(globals())"}


class Program:
    def __init__(self, name: str, source: str) -> None:
        self.source = errors.sources[name] = source.removeprefix("\ufeff")
        self.returns = False
        if "\0" in source:
            line = len(errors.split_lines(source.partition("\0")[0]))
            raise SyntaxError("source code cannot contain null bytes", (name, line, 0, ""))
        try:
            self.code = compile_source(self.source, name, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        except SyntaxError as error:
            if "'return'" not in error.msg:
                raise
            self.returns = True
        if self.returns:
            self.code = compile_source(_wrap(compile_source(self.source, name, ast.PyCF_ONLY_AST), name), name)

    def names_entry(self) -> bool:
        return ENTRY in self.code.co_names

    def may_have_result(self) -> bool:
        """Is false only where running the script could not change the answer."""
        return self.returns or _mentions(self.code, ENTRY) or ("*",) in self.code.co_consts

    def may_need_event_loop(self) -> bool:
        """Reports whether asyncio is named, or could come in with an import that has yet to run."""
        lines = self.source.splitlines()
        late = (line for line in lines if self.returns or line[:1].isspace())
        return "asyncio" in self.source or any("import " in line for line in late)


def _mentions(code: CodeType, name: str) -> bool:
    return name in code.co_names or any(_mentions(c, name) for c in code.co_consts if isinstance(c, CodeType))


def _own_nodes(body: list[Any]) -> Iterator[Any]:
    """Yields the nodes that run in the scope of body, not those inside its functions and classes."""
    stack = list(body)
    while stack:
        node = stack.pop()
        yield node
        for field in node._fields:
            if field != "body" or not isinstance(node, _SCOPES):
                value = getattr(node, field, None)
                stack += [v for v in (value if isinstance(value, list) else [value]) if isinstance(v, ast.AST)]


def _statement(source: str, at: Any, name: str = "") -> Any:
    """Parses one statement, puts it at the place of another, and lets name stand for its `_`."""
    module: Any = compile(source, "", "exec", ast.PyCF_ONLY_AST)
    for node in _own_nodes(module.body):
        for attribute in node._attributes:
            setattr(node, attribute, getattr(at, attribute))
        if getattr(node, "id", "") == "_":
            node.id = name
    return module.body[0]


def _show_globals(nodes: list[Any]) -> None:
    """Makes locals(), vars() and dir() see the body's variables, which its function does not hold."""
    bound = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    bound.update(n.name for n in nodes if isinstance(n, ast.FunctionDef))
    for node in nodes:
        if isinstance(node, ast.Call) and not (node.args or node.keywords):
            name = getattr(node.func, "id", "")
            if name in _SCOPE_VIEWS and name not in bound:
                vars(node).update(vars(_statement(_SCOPE_VIEWS[name], node).value))


def _wrap(module: Any, file: str) -> Any:
    """Moves a plain body into a function whose variables are all global, so that it keeps module scope."""
    last = module.body[-1]
    # A docstring and __future__ imports work only at the top of a module.
    head: list[Any] = [n for n in module.body[:1] if isinstance(n, ast.Expr) and isinstance(n.value, ast.Constant)]
    head += [n for n in module.body if isinstance(n, ast.ImportFrom) and n.module == "__future__"]
    body = [n for n in module.body if n not in head]
    nodes = list(_own_nodes(body))
    _show_globals(nodes)
    names, awaits = {BODY}, False
    for node in nodes:
        for field in _NAMING_FIELDS:
            if isinstance(name := getattr(node, field, None), str):
                names.add(name.partition(".")[0])
        if isinstance(node, (ast.Await, ast.AsyncFor, ast.AsyncWith)) or getattr(node, "is_async", False):
            awaits = True
        elif isinstance(node, (ast.Yield, ast.YieldFrom)):
            raise SyntaxError("'yield' outside function", (file, node.lineno, node.col_offset + 1, ""))
        elif isinstance(node, ast.AnnAssign):
            node.simple = 0  # as in "(x): int = 1", which a global may be
        elif isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
            call = _statement(f"_({node.module or ''!r}, {node.level})", node, IMPORT_ALL)
            node.__class__, node.__dict__ = type(call), vars(call)
    declaration = _statement("global _", body[0])
    declaration.names = sorted(names)
    function = _statement("async def _(): pass" if awaits else "def _(): pass", body[0])
    function.name = BODY
    function.body = [declaration, *body, _statement("return _", last, NO_RETURN)]
    module.body = [*head, function]
    return module
