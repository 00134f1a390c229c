/** What scoring needs of an arm. It holds no prompt, reply or program. */
import { ArmRun, Reply, Sample, Verdict } from '@langbench/records';
import { z } from 'zod';

const LONGEST_MESSAGE = 200;

const Ruling = Verdict.omit({ detail: true });
export type Ruling = z.infer<typeof Ruling>;

const Outcome = Sample.pick({
  problem: true,
  index: true,
  tier: true,
  contaminated: true,
  fresh: true,
  confidence: true,
}).extend({
  /** In and out together. */
  tokens: Reply.shape.input_tokens,
  cost_usd: Reply.shape.cost_usd,
  verdict: Ruling,
  /** The first error, where the compiler refused the candidate. */
  error: z.string().nullable(),
  repairs: z.array(Ruling),
});
export type Outcome = z.infer<typeof Outcome>;

export const ArmOutcomes = ArmRun.omit({ prompts: true }).extend({
  samples: z.array(Outcome),
  greedy: z.array(Outcome),
});
export type ArmOutcomes = z.infer<typeof ArmOutcomes>;

/** The first error, without its place. What it quotes stays, since that shows what models try. */
function firstError(detail: string): string {
  const message = /.*/
    .exec(detail.trimStart())![0]
    .replace(/^(?:line \d+|\S*:\d+:\d+):\s*/, '')
    .replace(/\s*\([^()]*\bline \d+\)$/, '')
    .replaceAll(/\b(line|column) \d+/g, '$1 N');
  return message.slice(0, LONGEST_MESSAGE).toWellFormed() || 'no message';
}

function tokensOf({ input_tokens, output_tokens }: Reply): number | null {
  return input_tokens === null || output_tokens === null ? null : input_tokens + output_tokens;
}

function rulingOn({ verdict }: { verdict: Verdict }): Ruling {
  return { class: verdict.class, compiled: verdict.compiled };
}

function outcomeOf(sample: Sample): Outcome {
  const { problem, index, tier, contaminated, fresh, confidence, reply, verdict } = sample;
  const refused = verdict.class === 'parse_error' || verdict.class === 'check_error';
  return {
    problem,
    index,
    tier,
    contaminated,
    fresh,
    confidence,
    tokens: reply && tokensOf(reply),
    cost_usd: reply && reply.cost_usd,
    verdict: rulingOn(sample),
    error: refused ? firstError(verdict.detail) : null,
    repairs: sample.repairs.map(rulingOn),
  };
}

export function outcomesOf(run: ArmRun): ArmOutcomes {
  const { prompts: _, samples, greedy, ...facts } = run;
  return { ...facts, samples: samples.map(outcomeOf), greedy: greedy.map(outcomeOf) };
}
