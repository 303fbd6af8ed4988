def halve(number: int, by: int = 2) -> float:
    return number / by
