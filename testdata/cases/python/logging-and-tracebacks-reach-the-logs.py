# logs: return 1 / 0
# oracle: none
import logging


def transform(input):
    try:
        return 1 / 0
    except ZeroDivisionError:
        logging.exception("no result")
    return "carried on"
