import { readText } from '@langbench/files';
import type { Count } from '@langbench/stats';
import { parse } from 'csv-parse/sync';

type Row = Record<'dataset' | 'lang' | 'problem' | 'model' | 'variation', string> &
  Record<'pass@1' | 'n(t=0.2)', string>;

const LANGUAGES = new Set(['py', 'ts', 'rs', 'go']);

/** The HumanEval rows of four languages at temperature 0.2, by `model.lang.variation`. */
export function multiplEArms(csv: string): Map<string, Map<string, Count>> {
  const arms = new Map<string, Map<string, Count>>();
  for (const row of parse<Row>(readText(csv), { columns: true })) {
    if (row.dataset !== 'humaneval' || !LANGUAGES.has(row.lang)) continue;
    const arm = `${row.model}.${row.lang}.${row.variation}`;
    const n = Number(row['n(t=0.2)']);
    const count = { n, passed: Math.round(n * Number(row['pass@1'])) };
    arms.set(arm, (arms.get(arm) ?? new Map()).set(row.problem, count));
  }
  return arms;
}
