/** Runs checked programs, each in a fresh context. Only strings cross a context's edge. */
import assert from 'node:assert';
import { readFileSync, writeFileSync } from 'node:fs';
import { compileFunction, createContext, Script } from 'node:vm';
import type { Runnable, RunnerRequest } from '../protocol';
import { decode, encode } from '../values';

/** Runs inside the context, from its source text, so it can refer to nothing but its parameters. */
function answerer(
  js: string,
  pack: typeof encode,
  unpack: typeof decode,
): (calls: string) => string {
  const { parse, stringify } = JSON;
  const exports: { __answer?: (...args: unknown[]) => unknown } = {};
  const ignore = (): undefined => undefined;
  Object.assign(globalThis, { console: new Proxy({}, { get: () => ignore }) });
  return (calls) => {
    try {
      if (!exports.__answer) new Function('exports', js)(exports);
      // Each value is written down at once, in case a later call changes it.
      return stringify({
        values: (unpack(parse(calls)) as unknown[][]).map((args) =>
          pack(exports.__answer!(...args)),
        ),
      });
    } catch (error) {
      return stringify({ thrown: String(error) });
    }
  };
}

const { programs, shareMs } = JSON.parse(readFileSync(0, 'utf8')) as RunnerRequest;
const script = new Script(
  `'use strict'; (globalThis.answer ??= (${answerer})(js, ${encode}, ${decode}))(calls)`,
);

/** The candidate threw, where a test may have meant it to. */
class Thrown extends Error {}
/** The candidate ran past its share of time, or broke the driver in its context. */
class GivenUp extends Error {}

/** The candidate as a function of ours, from argument lists to results. */
function load(js: string): (calls: unknown[][]) => unknown[] {
  const globals = Object.assign(Object.create(null) as object, { js, calls: '' });
  const context = createContext(globals, {
    microtaskMode: 'afterEvaluate',
    codeGeneration: { strings: true },
  });
  const deadline = shareMs && performance.now() + shareMs;
  return (calls) => {
    globals.calls = JSON.stringify(encode(calls));
    let thrown: unknown;
    try {
      const timeout = deadline && Math.max(1, Math.ceil(deadline - performance.now()));
      const text: unknown = script.runInContext(context, { timeout, displayErrors: false });
      const reply = JSON.parse(typeof text === 'string' ? text : '') as {
        values?: unknown[];
        thrown?: unknown;
      };
      if (reply.values) return reply.values.map(decode);
      thrown = String(reply.thrown);
    } catch {
      throw new GivenUp();
    }
    throw new Thrown(thrown as string);
  };
}

/** JSON would write these as null, which says less than their names. */
function shown(_key: string, value: unknown): unknown {
  const lost =
    value === undefined ||
    typeof value === 'bigint' ||
    (typeof value === 'number' && !Number.isFinite(value));
  return lost ? { other: String(value) } : value;
}

/** Tests run out here, so a candidate can neither read them, end them nor return a value that acts. */
function outcomeOf(program: Runnable): object | null {
  try {
    const call = load(program.js);
    if ('inputs' in program) return { values: call(program.inputs) };
    const require = (name: string): unknown => (name.endsWith('/strict') ? assert.strict : assert);
    const tests = compileFunction(program.tests, ['require', 'exports', program.entryPoint]);
    tests(require, {}, (...args: unknown[]) => call([args])[0]);
    return { values: [] };
  } catch (error) {
    if (error instanceof GivenUp) return null;
    const detail = (error as Error).message;
    if (!(error instanceof Thrown)) return { class: 'wrong_answer', detail };
    return { class: /allocation failed/.test(detail) ? 'memory' : 'runtime_error', detail };
  }
}

writeFileSync(3, JSON.stringify(programs.map(outcomeOf), shown));
// Nothing that a program left pending may run.
process.exit(0);
