import type { Hypothesis } from '@langbench/records';
import { isLive, type Model } from '@langbench/sampling';

/** Says before any reply is drawn what the report would say only after: that claims lack a date. */
export async function cutoffWarning(
  hypotheses: readonly Hypothesis[],
  models: readonly Model[],
): Promise<string | undefined> {
  const undated = models.filter((model) => isLive(model) && !model.released).map(({ id }) => id);
  if (undated.length === 0 || hypotheses.length === 0) return undefined;
  const { listOf, needsFreshProblems } = await import('@langbench/analysis');
  const estimands = hypotheses.map(({ estimand }) => estimand).filter(needsFreshProblems);
  if (estimands.length === 0) return undefined;
  return (
    `No cutoff is known for ${listOf(undated)}, and without one no claim of ${listOf(estimands, 'or')} is computed. ` +
    "Add `released: { date: YYYY-MM-DD, source: WHERE }` in bench.yaml; an adapter takes its base's."
  );
}
