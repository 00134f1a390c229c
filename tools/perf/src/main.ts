import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { addCorpus } from './corpus';
import { addGraph } from './graph';
import { addMarginal } from './marginal';
import { addPeers } from './peers';
import { addPublishing } from './publishing';
import { addSampling } from './sampling';
import { addScoring } from './scoring';
import { addStage } from './stage';
import { addStatistics } from './statistics';
import { addTour } from './tour';

const folder = mkdtempSync(join(tmpdir(), 'langbench-perf-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));

const program = new Command('npm run perf --')
  .description('Times langbench and a peer on the same input. Peers run samples with no sandbox.')
  .hook('preAction', () =>
    console.log(
      `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}\n`,
    ),
  );

addPeers(program, folder);
addCorpus(program, folder);
addGraph(program, folder);
addTour(program, folder);
addStatistics(program, folder);
addSampling(program, folder);
addScoring(program, folder);
addPublishing(program, folder);
addStage(program);
addMarginal(program, folder);

await program.parseAsync();
