/** A bundle as rows. They follow from the bundle alone, so any index can be built again. */
import {
  canonicalJson,
  digestOf,
  statusOf,
  type ArmRun,
  type Bundle,
  type Run,
  type Sample,
  type Turn,
} from '@langbench/records';
import { once, type Sql, type Statement } from './sql';

/** The rows travel as one JSON array, and not as a statement each. Objects are stored as JSON. */
function insert(table: string, rows: object[], condition = 'true'): Statement[] {
  const columns = Object.keys(rows[0] ?? {});
  if (columns.length === 0) return [];
  const cells = columns.map((_, index) => `value ->> ${index}`);
  return [
    {
      sql: `INSERT INTO ${table} (${columns}) SELECT ${cells} FROM json_each(?) WHERE ${condition}`,
      args: [canonicalJson(rows.map(Object.values))],
    },
  ];
}

function turnRow({ reply, verdict }: Turn): object {
  return {
    class: verdict.class,
    compiled: verdict.compiled,
    snapshot: reply?.snapshot,
    request_date: reply?.date,
    input_tokens: reply?.input_tokens,
    output_tokens: reply?.output_tokens,
    latency_ms: reply?.latency_ms,
    cost_usd: reply?.cost_usd,
  };
}

function sampleRow(sample: Sample): object {
  return {
    problem: sample.problem,
    sample_index: sample.index,
    tier: sample.tier,
    contaminated: sample.contaminated,
    repairs: sample.repairs.length,
    class_after_repairs: (sample.repairs.at(-1) ?? sample).verdict.class,
    ...turnRow(sample),
  };
}

/** The problems that each arm was given, and its feedback turns. */
export function detailRows({ run_id, problems, arms }: Run): Statement[] {
  return arms.flatMap(({ arm: { id: arm_id }, samples }) => {
    const freshness = new Map(samples.map(({ problem, fresh }) => [problem, fresh]));
    const given = problems
      .filter(({ id }) => freshness.has(id))
      .map(({ id, digest, training_eligible, anchor }) => ({
        run_id,
        arm_id,
        problem: id,
        digest,
        held_out: !training_eligible,
        anchor,
        fresh: freshness.get(id),
      }));
    const turns = samples.flatMap(({ problem, index: sample_index, repairs }) =>
      repairs.map((repair, at) => ({
        run_id,
        arm_id,
        problem,
        sample_index,
        turn: at + 1,
        ...turnRow(repair),
      })),
    );
    return [...insert('problem', given), ...insert('repair', turns)];
  });
}

function armRows(run_id: string, run: ArmRun): Statement[] {
  const { id: arm_id, ...factors } = run.arm;
  const arm = {
    run_id,
    arm_id,
    ...factors,
    provider: run.model_identity['provider'],
    model_identity: run.model_identity,
    lineage: run.lineage,
    syntax_drift: run.syntax_drift,
    host: run.host,
    prompt_template_hash: run.prompt_template_hash,
    context_hash: run.context_hash,
    config_digest: run.config_digest,
    runner: run.runner.name,
    platform: run.runner.platform,
    workspace_commit: run.runner.workspace_commit,
    isolation: run.isolation,
    infra_errors: run.samples.filter(({ verdict }) => verdict.class === 'infra_error').length,
  };
  const rowsOf = (samples: Sample[], greedy: boolean): object[] =>
    samples.map((sample) => ({ run_id, arm_id, greedy, ...sampleRow(sample) }));
  return [
    ...insert('arm', [arm]),
    ...insert('sample', [...rowsOf(run.samples, false), ...rowsOf(run.greedy, true)]),
  ];
}

function statementsOf({ run, signature }: Bundle): Statement[] {
  const { run_id, campaign_id, published_at, harness_version, preregistration } = run;
  const scored = 'report' in run ? run : undefined;
  const { status, reasons } = statusOf(run);
  return [
    ...insert(
      'campaign',
      [{ campaign_id, preregistration_digest: digestOf(preregistration) }],
      'value ->> 0 NOT IN (SELECT campaign_id FROM campaign)',
    ),
    ...insert('run', [
      {
        run_id,
        campaign_id,
        published_at,
        status,
        run_complete: status === 'complete',
        harness_version,
        public_key: signature.public_key,
        reasons,
        preregistration,
        problem_set_hash: scored?.problem_set_hash,
        report: scored?.report,
      },
    ]),
    ...insert(
      'fingerprint',
      run.languages.map((language) => ({ run_id, ...language })),
    ),
    ...(scored?.arms.flatMap((arm) => armRows(run_id, arm)) ?? []),
    ...(scored ? detailRows(scored) : []),
  ];
}

export async function hasRows(sql: Sql, runId: string): Promise<boolean> {
  return (await sql.all('SELECT 1 FROM run WHERE run_id = ?', runId)).length > 0;
}

/** Adds a run's rows in one transaction unless they are there, and says whether this call did. */
export function addRows(sql: Sql, bundle: Bundle, ...more: Statement[]): Promise<boolean> {
  return once(sql, [...statementsOf(bundle), ...more], () => hasRows(sql, bundle.run.run_id));
}
