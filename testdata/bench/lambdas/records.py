import json


def transform(input: "dict[str, list[dict[str, str]]]") -> str:
    rows = json.loads(input["tasks"][0]["transformerOutput"])
    for row in rows:
        if row["score"] > 50:
            row["seen"] += 1
    return json.dumps(rows, separators=(",", ":"), ensure_ascii=False)
