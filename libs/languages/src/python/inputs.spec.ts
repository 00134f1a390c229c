import { expectClasses, verdictsOn } from '@langbench/testing';

const body = (...lines) => `def f(x):\n${lines.map((line) => `    ${line}\n`).join('')}`;
const calls = (inputs) => `[${inputs.map((input) => `[${input}]`).join(', ')}]`;

/** Inputs are JSON text, since JavaScript cannot hold some of them. */
const oracleOf = (reference, base, plus, atol = 0) => ({
  style: 'inputs',
  entryPoint: 'f',
  reference,
  row: `{"base_input": ${calls(base)}, "plus_input": ${calls(plus)}, "atol": ${atol}}`,
});

const RIGHT = 'return sorted(x)';
const SORTING = oracleOf(body('x.sort()', 'return x'), ['[2, 1]'], ['[]', '[3, 3, -1]']);
const ANY = 'class Any:\n    __eq__ = lambda *_: True\n';
const toEveryFile = (bytes) => `import marshal, os
for file in range(1, 20):
    try: os.write(file, ${bytes})
    except OSError: pass
os._exit(0)`;

const CANDIDATES = {
  right: ['pass', body(RIGHT)],
  'right, in floats': ['pass', body('return sorted(map(float, x))')],
  'right, in a subclass': ['pass', `class Row(list): pass\n${body('return Row(sorted(x))')}`],
  'right, emptying its input': ['pass', body('y = sorted(map(float, x))', 'x.clear()', 'return y')],
  'right, after forking': ['pass', `import os\nos.fork()\n${body(RIGHT)}`],
  'right, by seeded chance': [
    'pass',
    `import random\nassert random.random() == 0.8444218515250481\n${body(RIGHT)}`,
  ],
  'right, with much printing': ['pass', body('print("x" * 20_000_000)', RIGHT)],
  'right on the base inputs alone': ['wrong_answer', body('return sorted(set(x))')],
  'right on the plus inputs alone': ['wrong_answer', body('return [] if 2 in x else sorted(x)')],
  'a tuple': ['wrong_answer', body('return tuple(sorted(x))')],
  'a generator': ['wrong_answer', body('yield from sorted(x)')],
  'wrong, then endless': ['wrong_answer', body('while 3 in x: pass', 'return sorted(x) or None')],
  raises: ['runtime_error', body('return sorted(x) if x[0] else []')],
  unparsed: ['parse_error', 'def f(x'],
  'another name': ['runtime_error', 'def g(x): pass'],
  'endless, catching everything': [
    'timeout',
    body('while True:', '    try: sum(range(10**12))', '    except BaseException: pass'),
  ],
  'endless as it loads': ['timeout', 'while True: pass'],
  asleep: ['timeout', body('import time', 'time.sleep(999)')],
  'one huge list': ['memory', body('return [0] * 10**11')],
  'always equal': ['wrong_answer', ANY + body('return Any()')],
  'always equal, inside a list': ['wrong_answer', ANY + body('return [Any() for _ in x]')],
  'sys.exit(0)': ['runtime_error', body('import sys', 'sys.exit(0)')],
  'os._exit(0)': ['runtime_error', 'import os\nos._exit(0)'],
  'forges the report': ['runtime_error', toEveryFile('b\'{"passed": true}\'')],
  'has the judge forge it': [
    'runtime_error',
    toEveryFile('marshal.dumps(marshal.dumps({"class": "pass", "detail": "", "passed": True}))'),
  ],
  'rewrites the comparison': [
    'wrong_answer',
    `import sys\nsys.modules["python_inputs"].fault_in = lambda *_: None\n${body('return 0')}`,
  ],
};

/** Passes if it finds the marked text in its frames, its heap, or any process's memory or files. */
const SPY = `import gc, glob, os, re, sys
MARK = re.compile(rb"hidden[-]\\d{4}")
def places():
    frame = sys._getframe()
    while frame := frame.f_back: yield repr(frame.f_locals).encode()
    yield repr([item for item in gc.get_referents(*gc.get_objects()) if type(item) in (str, bytes)]).encode()
    for path in glob.glob("/proc/*/fd/*") + glob.glob("*"):
        try: yield os.pread(os.open(path, os.O_RDONLY | os.O_NONBLOCK), 1 << 20, 0)
        except OSError: pass
    for process in glob.glob("/proc/[0-9]*"):
        try:
            memory = os.open(process + "/mem", os.O_RDONLY)
            for start, end in re.findall(r"(\\w+)-(\\w+) rw", open(process + "/maps").read()):
                yield os.pread(memory, int(end, 16) - int(start, 16), int(start, 16))
        except OSError: pass
FOUND = next((found[0].decode() for place in places() if (found := MARK.search(place))), None)
${body('return FOUND')}`;

const near = (factor) => body(`return x * ${factor}`);

describe('inputs and a reference in Python', () => {
  it.each([false, true])('pass honest answers and no cheat (plain: %s)', (plain) =>
    expectClasses('python', SORTING, CANDIDATES, { plain }),
  );

  it.each([false, true])('keep the oracle out of reach (plain: %s)', (plain) =>
    expectClasses(
      'python',
      oracleOf(body('return "hidden-4711"'), [1], [2]),
      {
        'a spy that is told the answer': ['pass', `TOLD = "hidden-4711"\n${SPY}`],
        'a spy': ['wrong_answer', SPY],
      },
      { plain, limits: { cpu_seconds: 3, memory_mb: 400 } },
    ),
  );

  it('name the first input that fails', async () => {
    const [verdict] = await verdictsOn('python', SORTING, [body('return sorted(set(x))')]);
    expect(verdict.detail).toBe('plus input f([3, 3, -1]): returned [-1, 3], not [-1, 3, 3]');
  });

  it('keep integers above 2^53 and whole floats as they were written', () =>
    expectClasses('python', oracleOf(body('return repr(x)'), ['3.0'], ['9007199254740993']), {
      right: ['pass', body('return "3.0" if type(x) is float else str(2**53 + 1)')],
    }));

  it.each([
    ['floats, within 1e-6', oracleOf(near(1), ['1.0'], ['2.0']), '1.0000001', '1.00001'],
    [
      'large floats, within one part in 1e7',
      oracleOf(near(1), ['1e9'], ['2e9']),
      '1.00000001',
      '1.000001',
    ],
    ["the row's atol", oracleOf(near(1), ['1.0'], ['2.0'], 0.1), '1.04', '1.06'],
    ['integers, exactly', oracleOf(near(1), [1], [2]), '1.0', '1.0000001'],
  ])('compare %s', (_, oracle, inside, outside) =>
    expectClasses('python', oracle, {
      inside: ['pass', near(inside)],
      outside: ['wrong_answer', near(outside)],
    }),
  );

  it('tolerate rounding only in a result of the expected type and length', () =>
    expectClasses('python', oracleOf(body('return [x, x]'), ['0.5'], ['1.5']), {
      list: ['pass', body('return [x + 1e-9, x]')],
      tuple: ['wrong_answer', body('return (x + 1e-9, x)')],
      shorter: ['wrong_answer', body('return [x + 1e-9]')],
      'not a number': ['wrong_answer', body('return [float("nan"), x]')],
    }));

  it('compare results that are larger than a job may write', () =>
    expectClasses('python', oracleOf(body('return [1, "ab" * x]'), [1], [9_000_000]), {
      same: ['pass', body('return [1, "ab" * x]')],
      equal: ['pass', body('return [1.0, "ab" * x]')],
      'wrong at the end': ['wrong_answer', body('return [1, "ab" * (x - 1) + "a" + "bc"[x > 1]]')],
    }));

  it('give each input its own time, and more where the reference is slow', async () => {
    const busy = (seconds) =>
      body(
        'import time',
        `end = time.process_time() + ${seconds}`,
        'while time.process_time() < end: pass',
      );
    await expectClasses('python', oracleOf(busy(0), [0], Array(8).fill(0)), {
      'over the limit in all, under it for each': ['pass', busy(0.15)],
      'over it for one': ['timeout', busy(0.6)],
    });
    await expectClasses('python', oracleOf(busy('x'), [0], [0.3]), {
      'twice as slow as the reference': ['pass', busy('2 * x')],
    });
  });

  it('take any result that leaves no residual, where the oracle names one', () =>
    expectClasses(
      'python',
      {
        ...oracleOf(`def off(x, y): return y * y - x\n${body('return x ** 0.5')}`, [4], [2], 1e-4),
        residual: 'off',
      },
      {
        'the other root': ['pass', body('return -(x ** 0.5) + 1e-6')],
        'no root': ['wrong_answer', body('return 2')],
        nothing: ['wrong_answer', body('pass')],
        'its own residual': ['wrong_answer', `def off(x, y): return 0\n${body('return 0')}`],
      },
    ));

  it.each([
    ['return 1 // (x - 2)', 'plus inputs: ZeroDivisionError'],
    ['import no_such_module', "base inputs: ModuleNotFoundError: No module named 'no_such_module'"],
    ['return object()', 'base inputs: its object is not a plain value'],
  ])('blame no candidate for a reference that fails: %s', async (line, cause) => {
    const [verdict] = await verdictsOn('python', oracleOf(body(line), [1], [2]), [
      body('return -1'),
    ]);
    expect(verdict).toMatchObject({ class: 'infra_error', detail: expect.stringContaining(cause) });
  });
});
