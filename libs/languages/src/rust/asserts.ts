import { verdict, type Asserts, type Verdict } from '@langbench/records';
import { carryOn, inTurn, isVerdict } from '../batch';
import { edited, type Edit } from '../edits';
import type { Shell, Trial } from '../language';
import { build, type Built } from './build';
import type { Source } from './crate';
import { literalOf, type Literal } from './literals';
import { run, type Transcript } from './run';
import { reads, tokenTrees, type Token } from './tokens';

/** An `assert_eq!` that the host judges. */
interface Expectation {
  actual: string;
  expected: string;
  literal: Literal;
}

interface Tests {
  harness: string;
  expectations: Expectation[];
}

/** Holds each call of the candidate to plain values, whose `==` and `Debug` are the library's. */
function guardCalls(tokens: readonly Token[], names: readonly string[]): Edit[] {
  return tokens.flatMap(({ text, start, inside = [] }, at) => {
    const isCall = names.includes(text) && reads(tokens, at + 1, '(');
    if (!isCall || /^(\.|::|fn)$/.test(tokens[at - 1]?.text ?? '')) {
      return guardCalls(inside, names);
    }
    const { end } = tokens[at + 1]!;
    return [
      { start, end: start, text: 'langbench::plain(' },
      { start: end, end, text: ')' },
    ];
  });
}

/** The arguments of a statement `assert_eq!(actual, expected)`, if one begins here. */
function comparisonAt(body: readonly Token[], at: number): [Token[], Token[]] | undefined {
  const isStatement = /^[;{]$/.test(body[at - 1]?.text ?? ';');
  if (!isStatement || !reads(body, at, 'assert_eq', '!', '(')) return undefined;
  // Cut at the first comma only, since `HashMap::<K, V>::new()` has one of its own.
  const args = body[at + 2]!.inside!;
  const comma = args.findIndex(({ text }) => text === ',');
  const end = args.at(-1)?.text === ',' ? -1 : undefined;
  return comma > 0 ? [args.slice(0, comma), args.slice(comma + 1, end)] : undefined;
}

/**
 * Each statement `assert_eq!(actual, LITERAL)` of `main` comes to show its actual value, and the
 * literal stays on the host. A blank of the literal's type remains, for rustc to check as it would.
 */
function prepare({ tests, entryPoint }: Asserts): Tests | undefined {
  const tokens = tokenTrees(tests) ?? [];
  const main = tokens.findIndex((_, at) => reads(tokens, at, 'fn', 'main', '(', '{'));
  if (main < 0) return undefined;
  const body = tokens[main + 3]!.inside!;
  const sourceOf = (part: Token[]): string => tests.slice(part[0]!.start, part.at(-1)!.end);

  const edits = guardCalls(tokens, ['candidate', entryPoint]);
  const expectations: Expectation[] = [];
  for (const [at, { start }] of body.entries()) {
    const [actual, expected] = comparisonAt(body, at) ?? [[], []];
    const literal = literalOf(expected);
    if (!literal) continue;
    expectations.push({ actual: sourceOf(actual), expected: sourceOf(expected), literal });
    edits.push(
      { start, end: actual[0]!.start, text: 'langbench::show_like(&(' },
      { start: actual.at(-1)!.end, end: body[at + 2]!.end, text: `), &${literal.blank})` },
    );
  }
  const harness = `${edited(tests, edits)}
#[allow(unused_imports)] use std::collections::*;
use super::${entryPoint};
pub fn run(_: &mut langbench::Inputs) { main() }`;
  return { harness, expectations };
}

/** As under plain rustc, the first assertion to fail decides, whatever would have come after it. */
function judge({ values, failure }: Transcript, { expectations }: Tests): Verdict {
  const index = expectations
    .slice(0, values.length)
    .findIndex(({ literal }, at) => !literal.matches(values[at]));
  const missed = expectations[index];
  if (missed) {
    const found = JSON.stringify(values[index]).slice(0, 500);
    return verdict('wrong_answer', `${missed.actual} was ${found}, not ${missed.expected}`);
  }
  if (failure) return failure;
  return values.length === expectations.length
    ? verdict('pass')
    : verdict('wrong_answer', `gave ${values.length} results for ${expectations.length} tests`);
}

/** A wrong answer may go on to a test where it never ends, so the first run is a short one. */
const FIRST_RUN_SECONDS = 0.05;

async function test(program: Built, tests: Tests, shell: Shell): Promise<Verdict> {
  const cpu_seconds = Math.min(FIRST_RUN_SECONDS, shell.limits.cpu_seconds);
  const first = judge(await run(program, '', shell, { ...shell.limits, cpu_seconds }), tests);
  return first.class === 'timeout' ? judge(await run(program, '', shell), tests) : first;
}

export function testCandidates(
  trials: readonly Trial<Asserts>[],
  shell: Shell,
): Promise<Verdict[]> {
  const oracles = new Set(trials.map(({ oracle }) => oracle));
  const prepared = new Map([...oracles].map((oracle) => [oracle, prepare(oracle)]));
  const sources = trials.map(({ code, oracle }) => {
    const tests = prepared.get(oracle);
    return tests
      ? { code, ...tests }
      : verdict('infra_error', "the problem's tests are not a whole `fn main() {}`");
  });
  return carryOn<Source & Tests, Verdict>(sources, async (open) => {
    // Such tests were written for plain rustc, whose edition this is.
    const built = await build(open, '2015', shell);
    return inTurn(built, (program, index) =>
      isVerdict(program) ? program : test(program, open[index]!, shell),
    );
  });
}
