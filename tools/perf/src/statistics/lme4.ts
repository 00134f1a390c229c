import { join } from 'node:path';
import { packageFile, readText, writeText } from '@langbench/files';
import { fitMixedModel, type Counts } from '@langbench/stats';
import { parse } from 'csv-parse/sync';
import { execa } from 'execa';
import { DESIGNS } from './designs';
import { multiplEArms } from './multipl-e';

type Arms = ReadonlyMap<string, Counts>;
type Tolerance = 'default' | 'tight';

/** The other columns are weights, by arm. */
type Coefficient = Record<'seconds' | 'sigma' | 'estimate' | 'error', number>;

async function lme4(arms: Arms, tolerance: Tolerance, folder: string): Promise<Coefficient[]> {
  const cells = join(folder, 'cells.csv');
  const out = join(folder, 'coefficients.csv');
  const rows = [...arms].flatMap(([arm, counts]) =>
    [...counts].map(([problem, { n, passed }]) => [arm, ...arm.split('.'), problem, n, passed]),
  );
  writeText(cells, ['arm,model,lang,variation,problem,n,passed', ...rows, ''].join('\n'));
  await execa('Rscript', [packageFile('tools/perf/src/statistics/lme4.R'), cells, out, tolerance]);
  return parse<Coefficient>(readText(out), { columns: true, cast: true });
}

/** Both sides are timed from data in memory to every coefficient with its error. */
function compareWith(arms: Arms, theirs: Coefficient[]): string {
  const started = performance.now();
  const model = fitMixedModel(arms);
  const gaps = theirs.map(({ seconds: _seconds, sigma: _sigma, estimate, error, ...weights }) => {
    const ours = model.contrast(weights, 0.95);
    if (!ours.estimable) throw new Error(ours.why);
    return { estimate: ours.logOdds.point - estimate, error: ours.modelError / error - 1 };
  });
  const ours = (performance.now() - started) / 1000;
  const { seconds, sigma } = theirs[0]!;
  const worst = (of: 'estimate' | 'error'): number =>
    Math.max(...gaps.map((gap) => Math.abs(gap[of])));
  return (
    `lme4 ${seconds.toFixed(2)} s, langbench ${ours.toFixed(3)} s, ${(seconds / ours).toFixed(0)}x faster. ` +
    `Estimates within ${worst('estimate').toExponential(1)}, errors within ${(100 * worst('error')).toFixed(3)}%, ` +
    `σ within ${Math.abs(model.sigma! - sigma).toExponential(1)}.`
  );
}

/** At its defaults lme4 can stop short of the maximum, so small designs get tight tolerances too. */
export async function againstLme4(csv: string | undefined, folder: string): Promise<void> {
  async function report(title: string, arms: Arms, tolerances: Tolerance[]): Promise<void> {
    console.log(`${title}: ${arms.size} coefficients`);
    for (const tolerance of tolerances)
      console.log(`  ${tolerance}: ${compareWith(arms, await lme4(arms, tolerance, folder))}`);
  }
  if (csv) await report('MultiPL-E', multiplEArms(csv), ['default']);
  for (const [title, design] of Object.entries(DESIGNS))
    await report(title, design(), ['default', 'tight']);
}
