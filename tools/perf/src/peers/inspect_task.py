"""Stored HumanEval samples as a task of Inspect AI: SAMPLES PROBLEMS OUT LOG_FOLDER.

Each is scored as inspect_evals scores it, by one `python -c`, here in the `local` sandbox, which
isolates nothing. The timeout is human-eval's 3 s, in place of its 30.
"""

import json
import sys
from pathlib import Path

import inspect_ai
from inspect_ai.dataset import Sample
from inspect_ai.scorer import CORRECT, INCORRECT, Score, accuracy, scorer
from inspect_ai.solver import solver
from inspect_ai.util import sandbox

samples, problems, out, logs = sys.argv[1:]


def rows(file):
    return [json.loads(line) for line in Path(file).read_text(encoding="utf-8").splitlines()]


@solver
def stored():
    async def solve(state, _generate):
        state.output.completion = state.metadata["completion"]
        return state

    return solve


@scorer(metrics=[accuracy()])
def passes():
    async def score(state, _target):
        program = "{prompt}{completion}\n{test}\ncheck({entry_point})".format(**state.metadata)
        try:
            passed = (await sandbox().exec([sys.executable, "-c", program], timeout=3)).success
        except TimeoutError:
            passed = False
        return Score(value=CORRECT if passed else INCORRECT)

    return score


by_id = {problem["task_id"]: problem for problem in rows(problems)}
dataset = [
    Sample(by_id[row["task_id"]]["prompt"], id=at + 1, metadata={**by_id[row["task_id"]], **row})
    for at, row in enumerate(rows(samples))
]
task = inspect_ai.Task(dataset, solver=stored(), scorer=passes(), sandbox="local")
[log] = inspect_ai.eval(task, model="mockllm/model", log_dir=logs, display="none")
verdicts = (one.scores["passes"].value == CORRECT for one in log.samples)
Path(out).write_text("".join(json.dumps({"passed": passed}) + "\n" for passed in verdicts))
