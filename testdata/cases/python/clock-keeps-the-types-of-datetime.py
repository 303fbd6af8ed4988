import logging
import time
from datetime import date, datetime, timezone


class Stamp(datetime):
    pass


now = datetime.now(timezone.utc)
record = logging.makeLogRecord({"created": 0})
return [
    [repr(type(now)), type(Stamp.now()).__name__, type(date.today()).__name__, datetime.now(tz=None).tzinfo],
    [abs(now.timestamp() - time.time()) < 5, time.monotonic() <= time.monotonic(), len(time.strftime("%Y"))],
    logging.Formatter().formatTime(record, "%Y-%m-%d"),
]
