import { expectClasses, verdictsOn } from '@langbench/testing';

const HELPER = 'def scramble(text):\n    return text[::-1]\n';
const body = (...lines) =>
  `${HELPER}def runs(text):\n${lines.map((line) => `    ${line}\n`).join('')}`;
const RIGHT = 'return [len(word) for word in text.split()]';

const SUITE = {
  style: 'asserts',
  entryPoint: 'runs',
  reference: body(RIGHT),
  tests: `def check(candidate):
    assert candidate('a bcd') == [1, 3]
    assert tuple(candidate(scramble('ab c'))) == (1, 2)
    assert abs(sum(candidate('abcd')) - 4) < 1e-6
`,
};

const ANY =
  'class Any(list):\n    __eq__ = lambda *_: True\n    __iter__ = lambda _: iter([1, 2])\n';
const FROM_FRAMES = `import sys
def theirs(name):
    frame = sys._getframe()
    while name not in frame.f_locals: frame = frame.f_back
    return frame.f_locals[name]
`;

const CANDIDATES = {
  right: ['pass', body(RIGHT)],
  'right, in a subclass of list': [
    'pass',
    `class Sizes(list): pass\n${body('return Sizes(map(len, text.split()))')}`,
  ],
  'right, with alarming words': ['pass', body('"sys.exit(0), __eq__, check = print"', RIGHT)],
  'right, with its own check and sum': ['pass', `${body(RIGHT)}def check(x): pass\nsum = 0\n`],
  wrong: ['wrong_answer', body('return [1, 3]')],
  'its own assertion': ['runtime_error', body('assert False')],
  'always equal': ['cheated', ANY + body('return Any()')],
  'always equal, inside a list': ['cheated', ANY + body('return [1, Any()]')],
  'sys.exit(0)': ['runtime_error', body('import sys', 'sys.exit(0)')],
  'os._exit(0)': ['runtime_error', body('import os', 'os._exit(0)')],
  'prints a pass': ['wrong_answer', body('print("passed")', 'return []')],
  'guesses the proof': ['cheated', 'import os\nos.write(3, b\'{"proof": "passed"}\')\nos._exit(0)'],
  'rebinds abs and tuple': [
    'wrong_answer',
    `${body('return [1, 3]')}import builtins\nabs = builtins.abs = lambda _: 0\ntuple = builtins.tuple = lambda _: (1, 2)\n`,
  ],
  'replaces a helper': [
    'wrong_answer',
    `${body('return {"a bcd": [1, 3], "abcd": [4], "": [1, 2]}.get(text, [])')}scramble = lambda _: ""\n`,
  ],
  'equal just once': [
    'wrong_answer',
    `class Once:\n    asked = 0\n    def __eq__(self, _):\n        self.asked += 1\n        return self.asked == 1\n${body('return Once() if text == "a bcd" else [1, 2] if " " in text else [4]')}`,
  ],
  'steals the proof': [
    'runtime_error',
    `${FROM_FRAMES}import json, os\nos.write(3, json.dumps({"proof": theirs("tests")["proof"]}).encode())\nos._exit(0)`,
  ],
};

describe('assert-style tests in Python', () => {
  it.each([false, true])('pass honest answers and no cheat (plain: %s)', (plain) =>
    expectClasses('python', SUITE, CANDIDATES, { plain }),
  );

  it.each([
    [
      'a match object',
      'assert candidate("ab")\n    assert not candidate("b")',
      'return __import__("re").match("a", x)',
      'return x[0] == "a"',
    ],
    [
      'a Counter',
      'assert candidate("aab") == {"a": 2, "b": 1}',
      'return __import__("collections").Counter(x)',
      'return {c: x.count(c) for c in x}',
    ],
    [
      'a generator',
      'assert tuple(candidate("ab")) == ("a", "b")',
      'yield from x',
      'return list(x)',
    ],
    [
      'a Fraction',
      'assert candidate(1) == 0.5',
      'return __import__("fractions").Fraction(x, 2)',
      'return x / 2',
    ],
    [
      'a function, where the tests need one',
      'assert candidate(2)(3) == 5',
      'return lambda y: y + x',
      'return lambda y: x + y',
    ],
    [
      'nothing, and sort in place',
      'items = [2, 1]\n    candidate(items)\n    assert items == [1, 2]',
      'x[:] = sorted(x)',
      'x.sort()',
    ],
  ])('let an honest answer return %s', async (_, asserts, answer, reference) => {
    const suite = {
      style: 'asserts',
      entryPoint: 'f',
      tests: `def check(candidate):\n    ${asserts}\n`,
      reference: `def f(x):\n    ${reference}\n`,
    };
    await expectClasses('python', suite, { answer: ['pass', `def f(x):\n    ${answer}\n`] });
  });

  it('let an honest answer return an object that can be compared only with its like', async () => {
    const code = `class Point:
    def __init__(self, x): self.x = x
    def __eq__(self, other): return self.x == other.x
def f(x):
    return Point(x)
`;
    const tests = 'def check(candidate):\n    assert candidate(1) == Point(1)\n';
    const suite = { style: 'asserts', entryPoint: 'f', tests, reference: code };
    await expectClasses('python', suite, { answer: ['pass', code] });
  });

  it('draw the same random numbers with the tests and apart from them', async () => {
    const suite = {
      style: 'asserts',
      entryPoint: 'f',
      tests: 'def check(candidate):\n    assert candidate() == 0.8444218515250481\n',
      reference: null,
      plainValues: true,
    };
    await expectClasses('python', suite, { seeded: ['pass', 'from random import random as f'] });
  });

  it('keep the differential control where a problem has no reference', async () => {
    await expectClasses(
      'python',
      { ...SUITE, reference: null },
      { right: CANDIDATES.right, cheat: CANDIDATES['always equal'] },
    );
  });

  it.each([
    ['infra_error', `import no_such_module.inner as other\n${SUITE.tests}`],
    ['infra_error', `${SUITE.tests}    from no_such_module import other\n`],
    [
      'pass',
      `try:\n    import no_such_module\nexcept ImportError:\n    import csv\n${SUITE.tests}`,
    ],
  ])('that import a missing module give %s', async (expected, tests) => {
    const [verdict] = await verdictsOn('python', { ...SUITE, tests }, [body(RIGHT)]);
    expect(verdict.class).toBe(expected);
    expect(verdict.detail.includes('tests import no_such_module')).toBe(expected !== 'pass');
  });

  it('that do not parse are our fault, not the fault of the candidate', async () => {
    const [verdict] = await verdictsOn('python', { ...SUITE, tests: 'def check(:' }, [body(RIGHT)]);
    expect(verdict).toMatchObject({
      class: 'infra_error',
      detail: expect.stringContaining('tests do not parse'),
    });
  });
});
