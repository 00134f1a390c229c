import { readFileSync } from 'node:fs';
import { checkVerdict, runOutcome, testVerdict } from './output';
import { canonicalTree } from './tree';

/** What the real compiler printed for each source. The file names the version. */
const { runs } = JSON.parse(readFileSync(new URL('captured/may.json', import.meta.url), 'utf8'));

describe("Vox's captured output", () => {
  it('tells parse errors from check errors', () => {
    expect(checkVerdict(runs.checks)).toBeUndefined();
    expect(checkVerdict(runs.unparsed)).toEqual({
      class: 'parse_error',
      compiled: false,
      detail: 'line 1: E0001: Expected identifier',
    });
    expect(checkVerdict(runs.illTyped)).toMatchObject({
      class: 'check_error',
      detail: expect.stringContaining('Cannot unify'),
    });
  });

  it('gives the values that main returned, and not those printed before', () => {
    expect(runOutcome(runs.values)).toEqual({
      values: [[-6, Number.MAX_SAFE_INTEGER], 1e-7, true, 'a"\n(é) Int(1)', []],
    });
  });

  it.each([
    ['record', 'wrong_answer'],
    ['displaced', 'runtime_error'],
    ['unknownName', 'runtime_error'],
    ['panic', 'runtime_error'],
    ['steps', 'timeout'],
  ])('of %s is a %s', (name, expected) => {
    expect(runOutcome(runs[name]).class).toBe(expected);
  });

  it('of a panic loses the thread number, which differs each time', () => {
    expect(runOutcome(runs.panic).detail).toMatch(/^thread 'main' panicked/);
  });

  it('gives one tree whatever the version of the compiler or of its dump', () => {
    const bumped = runs.tree.dump.replaceAll(/"(\d\.\d\.0|V0_1)"/g, '"9"');
    expect(bumped.match(/"9"/g)).toHaveLength(3);
    expect(canonicalTree(bumped)).toEqual(canonicalTree(runs.tree.dump));
  });

  it('gives one tree whatever the layout and the time, and keeps all 64 bits of an integer', () => {
    expect(canonicalTree(runs.treeSpaced.dump)).toEqual(canonicalTree(runs.tree.dump));
    expect(canonicalTree(runs.treeOther.dump)).not.toEqual(canonicalTree(runs.tree.dump));
  });
});

it.each(['[Str("\\u{ffffffff}")]', `[${'"\\'.repeat(1e6)}`])(
  'takes a forged last line as a wrong answer (%#)',
  (stdout) => {
    expect(runOutcome({ code: 0, stderr: '', stdout }).class).toBe('wrong_answer');
  },
);
describe('the exits that later compilers document', () => {
  const exit = (code, stdout, stderr = '') => ({ code, stdout, stderr });
  it.each([
    ['pass', exit(1, 'proof\n', 'assertion failed: no')],
    ['cheated', exit(0, 'proof\n')],
    ['runtime_error', exit(0, '')],
    ['wrong_answer', exit(1, '', 'assertion failed: no')],
    ['runtime_error', exit(1, '', 'Eval failed: AssertionFailed("no such method")')],
    ['runtime_error', exit(77, 'proof\n')],
    ['timeout', exit(78, '')],
  ])('give %s for %j', (expected, result) => {
    expect(testVerdict(result, 'proof').class).toBe(expected);
  });
});
