import json
from typing import Any


def transform(input: Any) -> str:
    totals: dict[str, int] = json.loads(input.tasks[0].transformerOutput)
    rows = sorted(totals.items(), key=lambda row: -row[1])
    rows.append(("Total", sum(totals.values())))
    return "\n".join(f"{name:<8}{cents / 100:>8.2f}" for name, cents in rows)
