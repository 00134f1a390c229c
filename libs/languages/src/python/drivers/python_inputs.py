"""Holds a candidate to what the reference returns on one suite of inputs, by EvalPlus's rules.

Expected values can be huge, so none is kept. `tabulate` runs the reference once for all candidates
and keeps a fingerprint of each result. `compare` accepts a result with that fingerprint, and for
any other calls the reference again and compares the two values.
"""

import binascii
import contextlib
import functools
import json
import marshal
import math
import os
import reprlib
import signal
import time

from python_apart import fork_candidate, receive, send
from python_candidate import Failure, load, plain, request

FLOAT_ATOL = 1e-6
RTOL = 1e-7
LONGEST_UNHASHED = 512
# Later versions of marshal write one value in several ways, by what else refers to it.
STABLE_MARSHAL = 2

# How a result stands to its plain form: that very type, another that equals it, or neither.
BUILT_IN, EQUAL, FOREIGN = range(3)


def described(result) -> tuple:
    """`plain` makes a list of any iterable, but a generator or a range does not equal a list."""
    value = plain(result)
    # numpy raises this for the truth of an array.
    with contextlib.suppress(ValueError):
        if value is result or result == value:
            return BUILT_IN if type(value) is type(result) else EQUAL, value
    return FOREIGN, type(result).__name__


def fingerprint(encoded: bytes):
    if len(encoded) <= LONGEST_UNHASHED:
        return encoded
    import hashlib

    return hashlib.sha256(encoded).hexdigest()


def is_floats(value) -> bool:
    items = value if isinstance(value, (list, tuple)) and value else [value]
    return all(isinstance(item, float) for item in items)


def close(actual, expected, atol: float) -> bool:
    """As numpy's allclose, for numbers and for sequences of one shape."""
    if isinstance(expected, (list, tuple)):
        return (
            isinstance(actual, (list, tuple))
            and len(actual) == len(expected)
            and all(close(*pair, atol) for pair in zip(actual, expected))
        )
    try:
        if math.isinf(expected):
            return actual == expected
        return abs(actual - expected) <= atol + RTOL * abs(expected)
    except (TypeError, OverflowError):
        return False


def is_zero(residual, args: list, result, atol: float) -> bool:
    try:
        return abs(residual(*args, result)) <= atol
    except (TypeError, ValueError, ArithmeticError):
        return False


def show(value) -> str:
    try:
        return reprlib.repr(value)
    except ValueError:
        return "an integer too long to print"


def discard_prints() -> None:
    """A thousand calls can print more than a job may, and EvalPlus does not mind."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    os.dup2(nowhere, 2)


def tabulate(suite: str) -> dict:
    oracle = request()
    problem = json.loads(oracle["row"])
    discard_prints()
    names = load(oracle["reference"], oracle["entryPoint"])
    function = names[oracle["entryPoint"]]
    residual = names[oracle["residual"]] if "residual" in oracle else None
    rows, atol, total, largest = [], problem["atol"], 0.0, 0
    for args in problem[f"{suite}_input"]:
        # Each call gets its own copy of these bytes, so what it does to its arguments is lost.
        packed = marshal.dumps(args)
        started = time.process_time()
        result = function(*marshal.loads(packed))
        seconds = time.process_time() - started
        form, value = described(result)
        encoded = marshal.dumps((form, value), STABLE_MARSHAL)
        if form == FOREIGN:
            raise Failure("wrong_answer", f"its {value} is not a plain value")
        if residual and not is_zero(residual, args, result, atol):
            raise Failure("wrong_answer", f"{show(result)} is no solution for {show(args)}")
        # As in EvalPlus, the first float result sets the tolerance for the rest of the suite.
        if atol == 0 and is_floats(result):
            atol = FLOAT_ATOL
        rows.append((packed, fingerprint(encoded), atol, seconds))
        total, largest = total + seconds, max(largest, len(encoded))
    text = binascii.b2a_base64(marshal.dumps(rows), newline=False).decode()
    return {"rows": text, "seconds": total, "largestBytes": largest}


def answer_inputs(candidate: dict, calls, results) -> None:
    """The candidate's process. It sends bytes for each step that it takes, or else its failure."""
    me = os.getpid()
    # Unhandled, this timer's signal ends the process, even in the middle of a built-in.
    allow = functools.partial(signal.setitimer, signal.ITIMER_PROF)

    def reply(message) -> None:
        # A candidate that forks comes back here in every copy.
        if os.getpid() != me:
            os._exit(0)
        send(results, message)

    try:
        allow(candidate["loadSeconds"])
        function = load(candidate["code"], candidate["entryPoint"])[candidate["entryPoint"]]
        reply(b"")
        while True:
            packed, seconds = receive(calls)
            args = marshal.loads(packed)
            allow(seconds)
            result = function(*args)
            # Sending the result is not part of the call.
            allow(seconds)
            reply(marshal.dumps(described(result), STABLE_MARSHAL))
    except BaseException as error:
        reply(Failure.of(error, named=True).report)


class Overran(Exception):
    """The candidate's timer ended its process."""


def next_reply(results) -> bytes:
    try:
        message = receive(results)
    except EOFError:
        if os.waitstatus_to_exitcode(os.wait()[1]) == -signal.SIGPROF:
            raise Overran from None
        raise Failure("runtime_error", "ended before it was done") from None
    if type(message) is not bytes:
        raise Failure(message["class"], message["detail"])
    return message


def fault_in(encoded: bytes, args: list, atol: float, oracle: dict, names: dict):
    """What is wrong with a result, or None. `names` are the reference's."""
    form, actual = marshal.loads(encoded)
    if form == FOREIGN:
        return f"its {actual} is not a plain value"
    if "residual" in oracle:
        right = is_zero(names[oracle["residual"]], args, actual, atol)
        return None if right else f"returned {show(actual)}, which is no solution"
    expected = plain(names[oracle["entryPoint"]](*args))
    tolerated = atol and form == BUILT_IN and type(actual) is type(expected)
    if actual == expected or (tolerated and close(actual, expected, atol)):
        return None
    return f"returned {show(actual)}, not {show(expected)}"


def compare(suite: str, size: str) -> dict:
    """The judge. It sends one input at a time, so nothing runs on after the first failure."""
    candidate = request(int(size))
    discard_prints()
    calls, results = fork_candidate(answer_inputs, candidate)
    oracle = request()
    reference = functools.cache(lambda: load(oracle["reference"], oracle["entryPoint"]))
    packed, seconds = None, candidate["loadSeconds"]

    def step() -> str:
        if packed is None:
            return ""
        args = ", ".join(map(show, marshal.loads(packed)))
        return f"{suite} input {oracle['entryPoint']}({args}): "

    try:
        next_reply(results)
        for packed, expected, atol, taken in marshal.loads(binascii.a2b_base64(oracle["rows"])):
            seconds = max(oracle["floor"], oracle["slower"] * taken)
            send(calls, (packed, seconds))
            encoded = next_reply(results)
            if fingerprint(encoded) == expected:
                continue
            if fault := fault_in(encoded, marshal.loads(packed), atol, oracle, reference()):
                raise Failure("wrong_answer", fault)
    except Overran:
        return {"overran": f"{step()}used over {seconds:.2g} s of CPU time"}
    except Failure as failure:
        return {**failure.report, "detail": step() + failure.report["detail"]}
    return {"passed": True}
