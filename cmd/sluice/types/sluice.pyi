"""What a lambda is given, as printed by `sluice types --python`.

There is no such module at run time, so import it under `if TYPE_CHECKING:`.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal

class Record(dict[str, Any]):
    """A dict whose keys are also attributes."""

class LambdaInput(Record):
    tasks: list[TaskResult]
    meta: LambdaMeta
    swarm: SwarmContext | None  # each of these is set in a workflow of its format
    prodigy: ProdigyContext | None
    pforge: PforgeContext | None

class TaskResult(Record):
    taskId: str
    taskTitle: str
    taskType: Literal["agent", "transformer"]
    status: Literal["success", "failure"]
    duration: float  # in milliseconds
    workerOutput: str | None
    agentRole: str | None
    qcResult: QCResult | None
    transformerOutput: str | None
    lambdaName: str | None

class QCResult(Record):
    passed: bool
    score: float
    feedback: str
    issues: list[str]
    requiredFixes: list[str]

class LambdaMeta(Record):
    transformerId: str
    lambdaName: str
    dependencyCount: int
    executionId: str

class SwarmContext(Record):
    event: Literal["input", "output"]
    node: str
    original_prompt: str
    content: str | None  # None on the input of a node that has two or more dependencies
    all_results: dict[str, SwarmResult] | None
    dependencies: list[str] | None  # on input only

class SwarmResult(Record):
    content: str
    agent: str
    duration: float  # in seconds
    success: bool

class ProdigyContext(Record):
    phase: Literal["steps", "setup", "map", "reduce"]
    vars: dict[str, Any]
    item: Any  # this and the next two are set in the map
    item_id: str | None
    item_index: int | None
    map: ProdigyMap | None  # in reduce

class ProdigyMap(Record):
    total: int
    successful: int
    failed: int
    results: list[ProdigyResult]

class ProdigyResult(Record):
    item_id: str
    item: Any
    success: bool
    status: Literal["Success", "Failed", "Timeout"]
    output: str
    error: str | None
    commits: list[str]

class PforgeContext(Record):
    tool: str
    params: dict[str, Any]
    variables: dict[str, Any] | None  # in a step of a pipeline

class Response(Record):
    ok: bool
    status: int
    headers: dict[str, str]
    text: str
    url: str
    content: bytes
    def json(self, **options: Any) -> Any: ...

class LambdaHost:
    """The functions of a Go program that embeds sluice."""

    def __getattr__(self, name: str) -> Callable[..., Any]: ...

def fetch(
    url: str,
    method: str = "GET",
    headers: Mapping[str, object] | Iterable[tuple[str, object]] | None = None,
    body: object = None,
) -> Response: ...

host: LambdaHost

# In a plain body.
input: LambdaInput  # noqa: A001
tasks: list[TaskResult]
meta: LambdaMeta
