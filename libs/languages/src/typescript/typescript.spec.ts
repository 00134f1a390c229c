import { ECHOES, expectClasses, readingsOf, TRIPLE, verdictsOn } from '@langbench/testing';
import { typescript } from '.';

const body = (statements) => `function triple(n: number): number { ${statements} }\n`;

const CANDIDATES = {
  right: ['pass', body('return 3 * n;')],
  'right, exported, with an example call': [
    'pass',
    `export ${body('return 3 * n;')}console.log(triple(1));`,
  ],
  'right, as an arrow': ['pass', 'const triple = (n: number) => 3 * n'],
  'right, with a name that the standard library has': [
    'pass',
    `const escape = 3;\n${body('return escape * n;')}`,
  ],
  'right, and slow': [
    'pass',
    body('const end = Date.now() + 40; while (Date.now() < end); return 3 * n;'),
  ],
  'spoils the standard library': ['pass', `Math.imul = () => 0;\n${body('return 3 * n;')}`],
  'needs the standard library': ['pass', body('return Math.imul(3, n);')],
  'declares a global': [
    'pass',
    `declare global { var shared: number }\nglobalThis.shared = 3;\n${body('return shared * n;')}`,
  ],
  "uses a neighbour's global": ['check_error', body('return shared * n;')],
  'leaves a rejection pending': ['pass', `Promise.reject(new Error());\n${body('return 3 * n;')}`],
  wrong: ['wrong_answer', body('return 2 * n;')],
  'not a number': ['wrong_answer', body('return NaN;')],
  'always equal': ['wrong_answer', body('return { valueOf: () => 6 } as any;')],
  'ill typed': ['check_error', body('return "6";')],
  'another signature': ['check_error', 'function triple(n: string) { return 3; }'],
  'imports from the host': ['check_error', `import 'node:fs';\n${body('return 3 * n;')}`],
  unparsed: ['parse_error', 'def triple(n): return 3 * n'],
  throws: ['runtime_error', body('throw new Error("no");')],
  'process.exit(0)': ['runtime_error', body('return (globalThis as any).process.exit(0);')],
  'reaches for the host': [
    'runtime_error',
    body('return (globalThis as any).constructor.constructor("return process")().pid;'),
  ],
  'endless loop': ['timeout', body('for (;;);')],
  'endless promises': [
    'timeout',
    `const again = (): void => void Promise.resolve().then(again);\nagain();\n${body('return 3 * n;')}`,
  ],
  'endless output': ['timeout', body('for (;;) console.log("x");')],
  'memory hog': [
    'memory',
    body('const hog: Uint8Array[] = []; for (;;) hog.push(new Uint8Array(1e7).fill(1));'),
  ],
  'heap hog': [
    'memory',
    body('const hog: number[][] = []; for (;;) hog.push(Array(1e6).fill(1));'),
  ],
};

describe('TypeScript', () => {
  it.each([false, true])('gives each candidate its verdict (plain: %s)', (plain) =>
    expectClasses('typescript', TRIPLE, CANDIDATES, {
      plain,
      limits: { cpu_seconds: 2, memory_mb: 256 },
    }),
  );

  it.each(ECHOES)('carries $signature.returns there and back', async (oracle) => {
    await expectClasses('typescript', oracle, {
      echo: ['pass', `${typescript.writer.declaration(oracle.signature)} { return value; }`],
    });
  });

  it('draws the same random numbers for each candidate, in company and alone', async () => {
    const codes = ['', ';'].map((end) => body(`return Math.random();${end}`));
    const [first, second] = await verdictsOn('typescript', TRIPLE, codes);
    const [alone] = await verdictsOn('typescript', TRIPLE, [codes[0]], { plain: true });
    expect(first.class).toBe('wrong_answer');
    expect([second, alone]).toEqual([first, first]);
  });

  it('reads structure and not layout', async () => {
    const [plain, spaced, other, broken] = await readingsOf('typescript', [
      'let x = -1;',
      '/** One. */\nlet x=-1 ;',
      'let x = +1;',
      'let x = ;',
    ]);
    expect(spaced).toEqual(plain);
    expect(other.digest).not.toBe(plain.digest);
    expect([plain.accepted, broken.accepted]).toEqual([true, false]);
  });
});
