import { basename } from 'node:path';
import { locatePython, pythonCommand } from '@langbench/sandbox';
import { sharingAProcess } from '../company';
import { TOOLCHAIN_LIMITS } from '../jobs';
import type { Language } from '../language';
import { COMMON_NOTATION, writing } from '../notation';
import { ReportedOutcome, reportOf, trustedReport } from '../reports';
import { testCandidates } from './asserts';
import { inCompany } from './company';
import { dialect } from './dialect';
import { DRIVER, runDriver } from './driver';
import { compareCandidates } from './inputs';

export const python: Language = {
  name: 'python',
  title: 'Python',
  extension: '.py',
  fences: ['python', 'py', 'python3'],
  dialect,
  batchSize: 100,
  warmDriver: DRIVER,
  controls: {
    good: 'def probe_twice(n: int) -> int:\n    return n * 2\n',
    bad: 'def probe_twice(n: int) -> int:\n    return n\n',
    tests: 'def check(candidate):\n    assert candidate(21) == 42\n',
  },

  writer: writing({
    ...COMMON_NOTATION,
    types: { int: 'int', float: 'float', bool: 'bool', str: 'str' },
    listType: (element) => `list[${element}]`,
    declaration: (name, parameters, returns) => `def ${name}(${parameters}) -> ${returns}:`,
    opening: '',
    bool: (value) => (value ? 'True' : 'False'),
  }),

  variable: 'PYTHON_BIN',
  async locate() {
    const { executable, version, library, packages } = await locatePython();
    // Every sandbox mounts this Python already, for its supervisor.
    return {
      executable,
      version,
      mounts: [],
      files: [executable, ...(library ? [library] : [])],
      traits: packages.map((path) => basename(path)),
    };
  },

  read: async (sources, shell) =>
    trustedReport(await runDriver(shell, ['read'], sources, TOOLCHAIN_LIMITS)),

  call: (programs, shell) =>
    sharingAProcess(
      programs,
      (batch) => inCompany(shell, 'call', { common: {}, programs: batch }, ReportedOutcome),
      async (program) =>
        reportOf(await runDriver(shell, ['call'], program), shell.limits, ReportedOutcome),
    ),

  mutate: async (sources, shell) =>
    trustedReport(
      await shell.run({
        command: pythonCommand(shell, 'python_mutants.py'),
        input: JSON.stringify(sources),
        limits: TOOLCHAIN_LIMITS,
      }),
    ),

  test: testCandidates,
  compare: compareCandidates,
};
