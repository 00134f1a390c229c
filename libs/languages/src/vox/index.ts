import { inTurn } from '../batch';
import type { Language } from '../language';
import { writing } from '../notation';
import type { BuiltInSettings } from '../settings';
import { commandsWith } from './commands';
import { dialect } from './dialect';
import { documentationIn } from './documentation';
import { locateVox } from './locate';
import { notationWith } from './notation';
import { patternOf } from './outline';
import { matcherFor } from './patterns';
import { templatesWith } from './templates';
import { trialsWith } from './trials';

export function vox(settings: BuiltInSettings): Language {
  const { templates, fill } = templatesWith(settings.templates);
  for (const pattern of Object.values(settings.features ?? {})) patternOf(pattern);
  const commands = commandsWith(settings);
  const writer = writing(notationWith(fill));

  return {
    name: 'vox',
    title: 'Vox',
    extension: '.vox',
    fences: ['vox'],
    dialect,
    documentationIn,
    batchSize: 50,
    controls: {
      good: fill('good'),
      bad: fill('bad'),
      tests: fill('tests'),
      pattern: fill('pattern'),
    },
    templates,
    writer,
    variable: 'VOX_BIN',
    locate: locateVox,
    matcherFor,
    read: (sources, shell) => inTurn(sources, (source) => commands.read(source, shell)),
    ...trialsWith(commands, fill, writer),
    inspect: (trials, shell) => inTurn(trials, (trial) => commands.inspect(trial, shell)),
  };
}
