import { parseYaml, understood } from '@langbench/files';
import { keyVariables } from '@langbench/sampling';
import { benchSchema } from '../bench';

interface Needs {
  project: string;
  build: string | undefined;
  /** The variables that only a job that samples may be given. */
  providerKeys: string[];
}

/** What a workflow must know of a bench, from the text of a file that may not be written yet. */
export function needsOf(text: string, config: string): Needs {
  const { value, placeOf } = parseYaml(text, config);
  const bench = understood(benchSchema('.'), value, placeOf);
  return { project: bench.name ?? 'bench', build: bench.build, providerKeys: keyVariables(bench) };
}
