def transform(input):
    return "from transform"


if __name__ == "__main__":
    raise SystemExit("from the guard")
