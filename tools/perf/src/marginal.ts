/** Times the held-out benchmark on made-up verdicts, at one size and at ten times the rows. */
import { join } from 'node:path';
import { writeBenchmark, type Judged } from '@langbench/marginal';
import { seeded } from '@langbench/stats';
import type { Command } from 'commander';
import { measureCommand, shownAs } from './measure';

const CURRENT = 5;
const CANDIDATES = 15;
const REPLICATES = 2000;
const IDS = Array.from({ length: CURRENT + CANDIDATES }, (_, index) => `verifier-${index}`);

/** One row in five is hard for every verifier, which correlates their errors. */
function rowsOf(split: string, length: number, random: () => number): Judged[] {
  return Array.from({ length }, (_, row) => {
    const good = random() < 0.5;
    const errorRate = random() < 0.2 ? 0.45 : 0.15;
    const accepted = IDS.filter((_id, at) => good === random() > errorRate + at / 200);
    return { id: `${split}-${row}`, good, acceptedBy: new Set(accepted) };
  });
}

export function addMarginal(program: Command, folder: string): void {
  program
    .command('marginal')
    .description('time langbench gate-marginal-benchmark, as a whole process')
    .option('--rows <count>', 'in each split', Number, 2000)
    .action(async ({ rows }: { rows: number }) => {
      console.log(`${CURRENT} + ${CANDIDATES} verifiers, ${REPLICATES} replicates; median of 3`);
      for (const size of [rows, 10 * rows]) {
        const random = seeded(1);
        const config = writeBenchmark(join(folder, 'marginal'), {
          name: 'speed',
          evidence_class: 'synthetic',
          quorum: 0.5,
          families: new Map(IDS.map((id, at) => [id, `family-${at % 7}`])),
          current: IDS.slice(0, CURRENT),
          bootstrap: { replicates: REPLICATES, seed: 1, confidence_level: 0.95 },
          design: rowsOf('design', size, random),
          holdout: rowsOf('holdout', size, random),
        });
        const args = ['gate-marginal-benchmark', config];
        const runs = [];
        for (let run = 0; run < 3; run++) runs.push(await measureCommand(args));
        const median = runs.toSorted((a, b) => a.seconds - b.seconds)[1]!;
        console.log(`${size} + ${size} rows: ${shownAs(median)}`);
      }
    });
}
