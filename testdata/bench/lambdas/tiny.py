def transform(input: "dict[str, list[dict[str, str]]]") -> str:
    return str(int(input["tasks"][0]["transformerOutput"]) + 1)
