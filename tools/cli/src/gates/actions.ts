import { assertWritable, checked, writeText } from '@langbench/files';
import {
  additionsSummary,
  addOne,
  audit,
  auditMarkdown,
  AuditReport,
  auditSummary,
  benchmark,
  BenchmarkReport,
  benchmarkSummary,
  Bootstrap,
  Choice,
  MarginalReport,
  readConfig,
  readMatrix,
  reportText,
} from '@langbench/marginal';
import { isExpected } from '@langbench/records';
import { EXIT } from '@langbench/report';

export interface ReportFlags {
  out?: string;
  pretty?: boolean;
}

interface MatrixFlags extends ReportFlags {
  bootstrap?: boolean;
  bootstrapReplicates: string;
  bootstrapSeed: string;
  bootstrapConfidenceLevel: number;
}

export type AuditFlags = MatrixFlags & { markdown?: string };
export type MarginalFlags = MatrixFlags & { current: string[]; candidate?: string[] };

/** The summary goes to standard error, so that standard output holds the JSON alone. */
function run(work: () => { json: string; summary: string }, { out }: ReportFlags): void {
  try {
    const { json, summary } = work();
    if (out === undefined) process.stdout.write(json);
    else writeText(out, json);
    console.error(summary);
  } catch (error) {
    if (!isExpected(error)) throw error;
    // As in IDKMesh, a report that cannot be written counts as bad usage.
    console.error(`error: ${error.message}`);
    process.exitCode = EXIT.badInput;
  }
}

function bootstrapOf(flags: MatrixFlags): Bootstrap | null {
  const given = {
    replicates: BigInt(flags.bootstrapReplicates),
    seed: BigInt(flags.bootstrapSeed),
    confidence_level: flags.bootstrapConfidenceLevel,
  };
  const flagOf = ([key]: PropertyKey[]): string => `--bootstrap-${String(key).replace('_', '-')}`;
  return flags.bootstrap ? checked(Bootstrap, given, flagOf) : null;
}

export function auditCommand(file: string, flags: AuditFlags): void {
  run(() => {
    const { out, markdown } = flags;
    const matrix = readMatrix(file);
    assertWritable({ out, markdown }, { matrix: file });
    const report = audit(matrix, bootstrapOf(flags));
    if (markdown !== undefined) writeText(markdown, auditMarkdown(report));
    return { json: reportText(AuditReport, report, flags.pretty), summary: auditSummary(report) };
  }, flags);
}

export function marginalCommand(file: string, flags: MarginalFlags): void {
  run(() => {
    const { out, current, candidate } = flags;
    const matrix = readMatrix(file);
    assertWritable({ out }, { matrix: file });
    const others = matrix.verifiers.map(({ id }) => id).filter((id) => !current.includes(id));
    const choice = checked(
      Choice,
      { current_verifier_ids: current, candidate_verifier_ids: candidate ?? others },
      ([key]) => (key === 'current_verifier_ids' ? '--current' : '--candidate'),
    );
    const report = addOne(matrix, { ...choice, bootstrap: bootstrapOf(flags) });
    const json = reportText(MarginalReport, report, flags.pretty);
    return { json, summary: additionsSummary(report) };
  }, flags);
}

export function benchmarkCommand(file: string, flags: ReportFlags): void {
  run(() => {
    const config = readConfig(file);
    const { design, holdout } = config.files;
    assertWritable(
      { out: flags.out },
      { config: file, 'design matrix': design, 'holdout matrix': holdout },
    );
    const result = benchmark(config);
    const json = reportText(BenchmarkReport, result.report, flags.pretty);
    return { json, summary: benchmarkSummary(result) };
  }, flags);
}
