"""Stands between `--dask` and its cluster. src/lab/run/cluster.cpp is the other end."""

import json
import sys
import threading
from contextlib import closing

from kibitz._cluster import spread
from kibitz._core import InputError


def main() -> None:
    address, job, deals = (sys.stdin.buffer.readline().decode() for _ in range(3))
    dismissed = threading.Event()

    def await_end_of_input() -> None:
        with open(0, "rb", buffering=0, closefd=False) as rest:
            rest.read()
        dismissed.set()

    threading.Thread(target=await_end_of_input, daemon=True).start()
    try:
        with closing(spread(json.loads(address), job, deals)) as batches:
            for rows, seconds_left in batches:
                if dismissed.is_set():
                    break
                if rows != "[]":
                    news = json.dumps({"seconds_left": seconds_left})
                    sys.stdout.buffer.write(f"{news}\n{rows}\n".encode())
                    sys.stdout.buffer.flush()
    except Exception as error:
        message = str(error) or type(error).__name__
        print(json.dumps({"error": message, "input": isinstance(error, InputError)}), flush=True)
