import { realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { readJson } from '@langbench/files';
import { InputError, verdict } from '@langbench/records';
import { z } from 'zod';
import type { Language } from '../language';
import { COMMON_NOTATION, parametersIn, typeIn, writing, type Notation } from '../notation';
import { trustedReport } from '../reports';
import { dialect } from './dialect';
import { checkAndRun, runCompiler } from './processes';

const notation: Notation = {
  ...COMMON_NOTATION,
  types: { int: 'number', float: 'number', bool: 'boolean', str: 'string' },
  listType: (element) => `${element}[]`,
  declaration: (name, parameters, returns) => `function ${name}(${parameters}): ${returns}`,
};

/** The main file of the `typescript` package: the one in `TYPESCRIPT_PATH`, or our own. */
function compilerFile(): string {
  const named = process.env['TYPESCRIPT_PATH'];
  try {
    return realpathSync(
      named
        ? resolve(named, 'lib/typescript.js')
        : createRequire(import.meta.url).resolve('typescript'),
    );
  } catch {
    throw new InputError(
      `TYPESCRIPT_PATH is "${named}", which is not the folder of a typescript package of version 5 or 6`,
    );
  }
}

/** The candidate, then a line that hands over its function, and checks its type if one is given. */
function exporting(code: string, name: string, type?: string): string {
  return `${code}\n;export const __answer${type ? `: ${type}` : ''} = ${name};\n`;
}

export const typescript: Language = {
  name: 'typescript',
  title: 'TypeScript',
  extension: '.ts',
  fences: ['typescript', 'ts'],
  dialect,
  batchSize: 600,
  controls: {
    good: 'function probe_twice(n: number): number { return n * 2; }',
    bad: 'function probe_twice(n: number): number { return n; }',
    tests: "declare var require: any;\nrequire('node:assert').deepEqual(probe_twice(21), 42);",
  },
  writer: writing(notation),

  variable: 'TYPESCRIPT_PATH',
  async locate() {
    const executable = realpathSync(process.execPath);
    const compiler = compilerFile();
    const { version } = readJson(
      join(compiler, '../../package.json'),
      z.object({ version: z.string() }),
    );
    return {
      executable,
      tools: { compiler },
      version: `${version} on Node ${process.versions.node}`,
      mounts: [executable, dirname(compiler)],
      files: [executable, compiler],
    };
  },

  read: async (sources, shell) =>
    trustedReport(
      await runCompiler(
        shell,
        'read',
        sources.map((code) => ({ code })),
      ),
    ),

  call(programs, shell) {
    const sources = programs.map(({ code, signature }) => {
      const type = `(${parametersIn(notation, signature)}) => ${typeIn(notation, signature.returns)}`;
      return { code: exporting(code, signature.name, type) };
    });
    return checkAndRun(
      sources,
      ({ js }, index) => ({ js, inputs: programs[index]!.inputs }),
      shell,
    );
  },

  async test(trials, shell) {
    const sources = trials.map(({ code, oracle }) => ({
      code: exporting(code, oracle.entryPoint),
      tests: oracle.tests,
    }));
    const outcomes = await checkAndRun(
      sources,
      (compiled, index) => ({ ...compiled, entryPoint: trials[index]!.oracle.entryPoint }),
      shell,
    );
    return outcomes.map((outcome) => ('values' in outcome ? verdict('pass') : outcome));
  },
};
