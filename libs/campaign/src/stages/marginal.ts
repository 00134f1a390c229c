import { join } from 'node:path';
import { shown, writeText } from '@langbench/files';
import {
  benchmark,
  BenchmarkReport,
  benchmarkSummary,
  readConfig,
  reportText,
  writeBenchmark,
} from '@langbench/marginal';
import { CheckFailure, type Monitor, type Preregistration } from '@langbench/records';
import { counted } from '@langbench/report';
import type { Bench } from '../bench';
import { familiesOf, subjectsOf, type Split, type Subject } from '../evidence/design';
import { candidatesIn, probesFor, rowsOf, type Row } from '../evidence/rows';
import { worthSummary } from '../evidence/worth';
import { bestIsolation, toolchainsOf, withVerifier } from '../judging/machine';
import { assertMayRun } from '../judging/trust';
import { outputPath, outputs } from '../outputs';
import { problemsOf } from '../sources';
import type { Stage } from './stage';

async function observe(
  bench: Bench,
  subjects: ReadonlyMap<string, Subject>,
  preregistration: Preregistration,
  monitor: Monitor,
): Promise<Row[]> {
  const { sampled } = outputs.sampledArms.read(bench);
  assertMayRun(sampled);
  const toolchains = await toolchainsOf(bench);
  return withVerifier(bench, monitor, async (verifier) => {
    const byLanguage = toolchains.map(async (toolchain) => {
      const venue = { toolchain, isolation: bestIsolation(bench) };
      const samples = sampled
        .filter(({ arm }) => arm.language === toolchain.settings.name)
        .flatMap(({ arm }) => outputs.armRun(arm).read(bench).samples);
      const candidates = candidatesIn(samples, subjects);
      const answered = [...new Set(candidates.map(({ subject }) => subject))];
      const probes = await probesFor(answered, verifier, venue, preregistration);
      return rowsOf([...candidates, ...probes], verifier, venue, monitor);
    });
    return (await Promise.all(byLanguage)).flat();
  });
}

function rowsIn(split: Split, all: readonly Row[], monitor: Monitor): Row[] {
  const rows = all.filter(({ subject }) => subject.split === split);
  const candidates = rows.filter(({ probe_kind }) => !probe_kind);
  const problems = new Set(rows.map(({ subject }) => subject));
  const census = `The ${split} split has ${counted(candidates.length, 'distinct candidate')} for ${counted(problems.size, 'problem')}`;
  if (candidates.length < 2)
    throw new CheckFailure(
      `${census}, and needs two. Sample more parallel problems that have as many hidden cases as marginal.case_groups adds up to`,
    );
  monitor.log(`${census}; right on all cases: ${rows.filter(({ good }) => good).length}.`);
  return rows;
}

export const marginal: Stage = async (bench, monitor) => {
  const preregistration = outputs.preregistration.read(bench);
  const { current } = preregistration.marginal;
  const { confidence, bootstrap_replicates, seed } = preregistration.analysis;
  const subjects = subjectsOf(problemsOf(bench), preregistration);

  const rows = await observe(bench, subjects, preregistration, monitor);
  const folder = outputPath(bench, 'marginal');
  const config = writeBenchmark(folder, {
    name: 'cheaper-checks',
    evidence_class: 'observed',
    // Every check must pass, with or without the one that is added.
    quorum: current.length / (current.length + 1),
    families: familiesOf(preregistration),
    current,
    bootstrap: { replicates: bootstrap_replicates, seed, confidence_level: confidence },
    design: rowsIn('design', rows, monitor),
    holdout: rowsIn('holdout', rows, monitor),
  });

  const result = benchmark(readConfig(config));
  const report = join(folder, 'report.json');
  writeText(report, reportText(BenchmarkReport, result.report, true));
  const summaries = [benchmarkSummary(result), worthSummary(rows, preregistration)];
  monitor.log(`\n${summaries.join('\n\n')}\n\nReport: ${shown(report)}`);
};
