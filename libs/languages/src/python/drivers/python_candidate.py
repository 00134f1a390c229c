"""Loads a candidate, and says in plain terms what it returned or how it failed."""

import json
import numbers
import os
import sys
import types
from collections.abc import Iterable, Mapping, Set

TESTS_FILE = "<tests>"
SCALARS = (type(None), bool, int, float, complex, str, bytes)
# The last two are how the parser and the compiler say that their own stacks are full.
UNPARSED = (SyntaxError, ValueError, MemoryError, RecursionError)


class Failure(BaseException):
    """Ends a run with a verdict. Not an Exception, so that tests do not catch it by accident."""

    def __init__(self, verdict: str, detail: str):
        self.report = {"class": verdict, "detail": detail[:2000]}

    @staticmethod
    def of(error: BaseException, named: bool) -> "Failure":
        if isinstance(error, Failure):
            return error
        if isinstance(error, MemoryError):
            return Failure("memory", "was refused more memory")
        trace = error.__traceback__
        while trace.tb_next:
            trace = trace.tb_next
        in_tests = trace.tb_frame.f_code.co_filename == TESTS_FILE
        detail = f"{type(error).__name__}: {error}" if named else str(error)
        return Failure("wrong_answer" if in_tests else "runtime_error", detail)


def request(size: int = -1):
    """The next `size` bytes of input, or the rest. Unbuffered: what is not asked for stays out."""
    return json.loads(os.read(0, os.fstat(0).st_size if size < 0 else size))


def load(code: str, entry_point: str) -> dict:
    """Runs the candidate as an imported module, so a `__main__` block stays out of it."""
    try:
        compiled = compile(code, "<string>", "exec")
    except UNPARSED as error:
        raise Failure("parse_error", str(error) or "is nested too deeply") from None
    module = sys.modules["candidate"] = types.ModuleType("candidate")
    exec(compiled, vars(module))
    if entry_point not in vars(module):
        raise Failure("runtime_error", f"name '{entry_point}' is not defined")
    return vars(module)


def plain(value):
    """The value in built-in types alone, which have no behaviour of the candidate's making."""
    if type(value) in SCALARS:
        return value
    if type(value) is list and set(map(type, value)).issubset(SCALARS):
        return value
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, (bytes, bytearray)):
        return bytes(value)
    if isinstance(value, numbers.Number):
        return int(value) if value % 1 == 0 else float(value)
    if isinstance(value, Mapping):
        return {plain(key): plain(item) for key, item in value.items()}
    if isinstance(value, Iterable):
        kind = tuple if isinstance(value, tuple) else frozenset if isinstance(value, Set) else list
        return kind(map(plain, value))
    # Equal to nothing that a test expects, and as true or false as the original.
    return Ellipsis if value else None
