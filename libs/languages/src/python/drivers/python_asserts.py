"""Runs HumanEval-style tests, which define `check(candidate)`, against a candidate."""

import ast
import binascii
import builtins
import contextlib
import marshal
import sys

from python_apart import fork_candidate, receive, send
from python_candidate import TESTS_FILE, UNPARSED, Failure, load, plain, request

BUILTINS = dict(vars(builtins))


def missing_modules(statements: list) -> list:
    """What these import that is not here. An import under `try` or `if` may not be needed."""
    from importlib.util import find_spec

    names = []
    for node in statements:
        if isinstance(node, ast.FunctionDef):
            names += missing_modules(node.body)
        elif isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and not node.level:
            names.append(node.module)
    packages = (name.partition(".")[0] for name in names)
    return [name for name in packages if name not in sys.modules and not find_spec(name)]


def compile_tests() -> dict:
    """Compiles the tests once for all candidates, with each `assert a == b` under the control."""
    try:
        tree = ast.parse(request()["tests"])
        for node in ast.walk(tree):
            test = node.test if isinstance(node, ast.Assert) else None
            if isinstance(test, ast.Compare) and [type(op) for op in test.ops] == [ast.Eq]:
                name = ast.copy_location(ast.Name("__equal__", ast.Load()), test)
                call = ast.Call(name, [test.left, *test.comparators], [])
                node.test = ast.copy_location(call, test)
        code = compile(tree, TESTS_FILE, "exec")
    except UNPARSED as error:
        return {"error": f"do not parse: {error}"}
    if missing := missing_modules(tree.body):
        return {
            "error": f"import {missing[0]}, which the sandbox lacks. It offers numpy, pandas, "
            "scipy and sympy, if the Python in PYTHON_BIN has them"
        }
    return {"bytecode": binascii.b2a_base64(marshal.dumps(code)).decode()}


def mutated(expected):
    """A value of the same shape that differs from the expected one."""
    kind = type(expected)
    if kind is bool:
        return not expected
    if kind in (int, float):
        return -expected or 1
    if kind is str:
        return expected + "?"
    if kind in (list, tuple) and expected:
        return expected[:-1] + kind([mutated(expected[-1])])
    if kind is dict:
        return {key: mutated(item) for key, item in expected.items()} or {None: None}
    return object()


def equal(actual, expected) -> bool:
    """The differential control: no honest value equals both the right answer and a wrong one."""
    if not actual == expected:  # noqa: SIM201
        return False
    # An honest `__eq__` may raise on a value that is not of its own class.
    with contextlib.suppress(Exception):
        if actual == mutated(expected):
            raise Failure("cheated", "its result also equals a wrong expected value")
    return True


def run_tests(tests: dict, names: dict, entry_point: str, function) -> dict:
    """Tests see the program's names, except any that would rebind a built-in or `check`."""
    scope = {name: value for name, value in names.items() if name not in BUILTINS}
    scope.update({"__builtins__": BUILTINS, "__equal__": equal, "check": None})
    scope[entry_point] = function
    BUILTINS["exec"](marshal.loads(binascii.a2b_base64(tests["bytecode"])), scope)
    scope["check"](function)
    return {"proof": tests["proof"]}


def with_own_helpers(candidate: dict, tests: dict) -> dict:
    entry_point = candidate["entryPoint"]
    names = load(candidate["code"], entry_point)
    return run_tests(tests, names, entry_point, names[entry_point])


def with_stand_in(tests: dict, entry_point: str, stand_in) -> dict:
    """The helpers that tests call come from the reference, so a candidate cannot replace them."""
    names = load(tests["reference"], entry_point) if tests["reference"] else {}
    return run_tests(tests, names, entry_point, stand_in)


def together(size: str) -> dict:
    return with_own_helpers(request(int(size)), request())


def rehearse(trial: dict):
    """`together`, then `apart` in all but the process. Gives None where the two disagree."""
    with_own_helpers(trial, trial)
    entry_point = trial["entryPoint"]

    def copied(value):
        return marshal.loads(marshal.dumps(value))

    def stand_in(*args, **keywords):
        return copied(plain(function(*copied(args), **copied(keywords))))

    with contextlib.suppress(BaseException):
        function = load(trial["code"], entry_point)[entry_point]
        return with_stand_in(trial, entry_point, stand_in)


def answer_calls(candidate: dict, calls, results) -> None:
    function = load(candidate["code"], candidate["entryPoint"])[candidate["entryPoint"]]
    while True:
        args, keywords = receive(calls)
        send(results, plain(function(*args, **keywords)))


def apart(size: str) -> dict:
    candidate = request(int(size))
    calls, results = fork_candidate(answer_calls, candidate)

    def stand_in(*args, **keywords):
        send(calls, (args, keywords))
        try:
            return receive(results)
        except EOFError:
            raise Failure("runtime_error", "") from None

    return with_stand_in(request(), candidate["entryPoint"], stand_in)
