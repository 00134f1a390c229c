"""Puts a candidate in a process of its own, and carries plain values to it and back."""

import ctypes
import marshal
import os
import random
import sys

PR_SET_DUMPABLE = 4
# Elsewhere only trusted code runs, which need not be kept from tracing its tests.
prctl = ctypes.CDLL(None).prctl if sys.platform == "linux" else lambda *_: 0


def send(pipe, value) -> None:
    pipe.write(marshal.dumps(marshal.dumps(value)))
    pipe.flush()


def receive(pipe):
    return marshal.loads(marshal.load(pipe))


def fork_candidate(answer, candidate: dict):
    """Starts the candidate's process, which can neither report, read the request nor see into this
    one. It inherits this one's memory, so the oracle is read afterwards. Gives the pipes to it."""
    prctl(PR_SET_DUMPABLE, 0)
    (calls_out, calls_in), (results_out, results_in) = os.pipe(), os.pipe()
    if os.fork() == 0:
        try:
            os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
            os.close(3)
            # `random` seeds itself anew in every fork.
            random.seed(0)
            answer(candidate, open(calls_out, "rb"), open(results_in, "wb"))  # noqa: SIM115
        finally:
            os._exit(1)
    os.close(results_in)
    return open(calls_in, "wb"), open(results_out, "rb")  # noqa: SIM115
