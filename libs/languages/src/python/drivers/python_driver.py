"""Does one task for the host: the request is on standard input, the report goes to descriptor 3."""

# Answers import most of these. Loaded here, they cost nothing in each fork of a warm sandbox.
import ast
import collections  # noqa: F401
import functools
import itertools  # noqa: F401
import json
import math  # noqa: F401
import os
import random
import re  # noqa: F401
import string  # noqa: F401
import sys
import typing  # noqa: F401

import python_asserts
import python_inputs
from python_candidate import UNPARSED, Failure, load, plain, request
from python_company import in_company


def typed(value, kind):
    """JSON writes 2.0 as 2, so the signature says which numbers are floats."""
    if isinstance(kind, dict):
        return [typed(item, kind["list"]) for item in value]
    return float(value) if kind == "float" else value


def as_json(value):
    value = plain(value)
    if isinstance(value, (list, tuple)):
        return [as_json(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return {"other": repr(value)}
    if isinstance(value, int) and abs(value) > sys.float_info.max:
        return {"other": "a huge integer"}
    if value is None or isinstance(value, (int, float, str)):
        return value
    return {"other": type(value).__name__}


def call(program: dict) -> dict:
    signature = program["signature"]
    function = load(program["code"], signature["name"])[signature["name"]]
    kinds = [parameter["type"] for parameter in signature["parameters"]]
    return {"values": [as_json(function(*map(typed, args, kinds))) for args in program["inputs"]]}


def read() -> list:
    def tree(node):
        if isinstance(node, list):
            return [tree(item) for item in node]
        if not isinstance(node, ast.AST):
            return ascii(node)
        # Without empty fields, a release that adds one moves only the probes that use it.
        fields = {k: tree(v) for k, v in ast.iter_fields(node) if v is not None and v != []}
        return [type(node).__name__, fields]

    def reading(source: str) -> dict:
        try:
            compile(source, "<probe>", "exec")
            return {"tree": tree(ast.parse(source))}
        except UNPARSED as error:
            return {"codes": [type(error).__name__]}

    return [reading(source) for source in request()]


OWN_TASKS = {"read": read, "compile_tests": python_asserts.compile_tests}
CANDIDATE_TASKS = {
    "call": lambda program=None: call(program or request()),
    "rehearse": python_asserts.rehearse,
    "together": python_asserts.together,
    "apart": python_asserts.apart,
    "tabulate": python_inputs.tabulate,
    "compare": python_inputs.compare,
}


def attempt(task: str, *args) -> dict:
    try:
        return CANDIDATE_TASKS[task](*args)
    except BaseException as error:
        return Failure.of(error, named=task in ("call", "tabulate")).report


def main(task: str, *args: str) -> None:
    dumps, write, leave, whoami, me = json.dumps, os.write, os._exit, os.getpid, os.getpid()
    sys.argv = ["candidate"]
    if task == "company":
        in_company(functools.partial(attempt, *args), **request())
        leave(0)
    random.seed(0)
    report = dumps(OWN_TASKS[task]() if task in OWN_TASKS else attempt(task, *args))
    # A candidate that forks comes back here in every copy.
    if whoami() == me:
        write(3, report.encode())
    leave(0)


if __name__ == "__main__":
    del sys.path[0]
    main(*sys.argv[1:])
