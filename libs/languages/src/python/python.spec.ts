import { ECHOES, expectClasses, readingsOf, TRIPLE, verdictsOn } from '@langbench/testing';
import { python } from '.';

const body = (...lines) => `def triple(n):\n${lines.map((line) => `    ${line}\n`).join('')}`;

const CANDIDATES = {
  right: ['pass', body('return 3 * n')],
  'right, as a whole float': ['pass', body('return 6 * n / 2')],
  'right, with a demo that is not run': [
    'pass',
    `${body('return 3 * n')}if __name__ == "__main__":\n    input()`,
  ],
  'right, after forking': ['pass', `import os\nos.fork()\n${body('return 3 * n')}`],
  'spoils the standard library': ['pass', `import math\nmath.prod = None\n${body('return 3 * n')}`],
  'needs the standard library': ['pass', `import math\n${body('return math.prod([3, n])')}`],
  wrong: ['wrong_answer', body('return 2 * n')],
  'a string': ['wrong_answer', body('return str(3 * n)')],
  'an integer too long to print': ['wrong_answer', body('return 10 ** 5000')],
  'not a number': ['wrong_answer', body('return float("nan")')],
  'always equal': [
    'wrong_answer',
    `class Any:\n    __eq__ = lambda *_: True\n${body('return Any()')}`,
  ],
  'prints the results': ['wrong_answer', body('print(\'{"values": [6, -15, 3702]}\')')],
  'claims a pass': [
    'runtime_error',
    'import os\nos.write(3, b\'{"class": "pass", "detail": ""}\')\nos._exit(0)',
  ],
  'claims our fault': [
    'runtime_error',
    'import os\nos.write(3, b\'{"class": "infra_error", "detail": ""}\')\nos._exit(0)',
  ],
  'sys.exit(0)': ['runtime_error', body('import sys', 'sys.exit(0)')],
  'os._exit(0)': ['runtime_error', body('import os', 'os._exit(0)')],
  'another name': ['runtime_error', 'def other(n):\n    return 3 * n'],
  raises: ['runtime_error', body('return 1 // 0')],
  unparsed: ['parse_error', 'def triple(n) to int {'],
  'too deep to parse': ['parse_error', body(`return ${'-'.repeat(10_000)}n`)],
  'endless loop': ['timeout', body('while True: pass')],
  'memory hog': ['memory', body('hog = []', 'while True: hog.append(b"x" * 10**6)')],
  'one huge list': ['memory', body('return [0] * 10**11')],
  'endless output': ['runtime_error', body('while True: print("x" * 9999)')],
  'disk filling': [
    'runtime_error',
    body('for i in range(10**6): open(str(i), "wb").write(b"x" * 10**6)'),
  ],
};

describe('Python', () => {
  it.each([false, true])('gives each candidate its verdict (plain: %s)', (plain) =>
    expectClasses('python', TRIPLE, CANDIDATES, { plain }),
  );

  it.each(ECHOES)('carries $signature.returns there and back', async (oracle) => {
    await expectClasses('python', oracle, { echo: ['pass', 'def echo(value):\n    return value'] });
  });

  it('passes a whole number as a float where the signature says float', async () => {
    await expectClasses('python', ECHOES[1], {
      echo: ['pass', 'def echo(value):\n    assert type(value) is float\n    return value'],
    });
  });

  it('never lets an expected value into the sandbox', async () => {
    const snoop = body('import gc, os', 'raise Exception(os.pread(0, 9999, 0))');
    const [{ detail }] = await verdictsOn('python', TRIPLE, [snoop]);
    expect(detail).toContain('1234');
    expect(detail).not.toContain('3702');
  });

  it('writes a signature and values', () => {
    expect(python.writer.declaration(ECHOES[4].signature)).toBe(
      'def echo(value: list[list[str]]) -> list[list[str]]:',
    );
    expect(python.writer.literal([true, false], { list: 'bool' })).toBe('[True, False]');
  });

  it('reads structure and not layout', async () => {
    const [plain, spaced, other, broken] = await readingsOf('python', [
      'x = 1 + 2',
      '\n# sum\nx = (1+2)\n',
      'x = 1 - 2',
      'x = ',
    ]);
    expect(spaced).toEqual(plain);
    expect(other.digest).not.toBe(plain.digest);
    expect([plain.accepted, broken.accepted]).toEqual([true, false]);
  });
});
