/** A benchmark's config, and the two matrices that it names. */
import { realpathSync } from 'node:fs';
import { dirname, isAbsolute, relative, sep } from 'node:path';
import { causeOf, shown } from '@langbench/files';
import { InputError } from '@langbench/records';
import { z } from 'zod';
import { Bootstrap } from './bootstrap';
import { readDocument } from './document';
import { Integer, keyed, Name } from './fields';
import { absent, objector, ONCE_WELL_FORMED, repeated } from './ids';

const Ids = z
  .array(Name)
  .min(1, 'needs at least one verifier')
  .superRefine((ids, context) => objector(context)([], 'repeats an id', repeated(ids)))
  .meta({ uniqueItems: true });

/** A panel, and the verifiers that might join it. */
export const Choice = z
  .strictObject({ current_verifier_ids: Ids, candidate_verifier_ids: Ids })
  .superRefine(({ current_verifier_ids: current, candidate_verifier_ids: candidates }, context) => {
    const both = candidates.filter((id) => current.includes(id));
    objector(context)(['candidate_verifier_ids'], 'names verifiers that are already current', both);
  }, ONCE_WELL_FORMED);

const MatrixPath = Name.refine((path) => !isAbsolute(path), {
  error: "must be relative to the config's folder",
}).describe("Relative to the config's folder, and inside it once links are resolved.");

export const CONFIG_SCHEMA = 'marginal-evidence-benchmark-config-v0.1';

export const ConfigFile = Choice.safeExtend({
  schema: z.literal(CONFIG_SCHEMA),
  benchmark_id: Name,
  design_matrix: MatrixPath,
  holdout_matrix: MatrixPath,
  verifier_families: keyed(Name).describe('One for each current and candidate verifier.'),
  random_seed: Integer,
  bootstrap: Bootstrap,
}).superRefine((config, context) => {
  const object = objector(context);
  const families = config.verifier_families;
  const ids = new Set([...config.current_verifier_ids, ...config.candidate_verifier_ids]);
  object(['verifier_families'], 'gives no family to these verifiers', absent(ids, families));
  object(
    ['verifier_families'],
    'names verifiers that are neither current nor candidates',
    absent(families.keys(), ids),
  );
}, ONCE_WELL_FORMED);

/** All of a config that may shape the plan. There is no path here by which to reach the holdout. */
export type Rules = Omit<z.infer<typeof ConfigFile>, `${string}_matrix`>;

export interface Config extends z.infer<typeof ConfigFile> {
  digest: string;
  /** Real paths. */
  files: { design: string; holdout: string };
}

export function readConfig(file: string): Config {
  const content = readDocument(file, ConfigFile);
  const folder = dirname(realpathSync.native(file));

  function located(key: 'design_matrix' | 'holdout_matrix'): string {
    const fault = (cause: string): InputError =>
      new InputError(`${shown(file)}: ${key}: ${JSON.stringify(content[key])} ${cause}`);
    let real: string;
    try {
      // Not `join`, which would cancel a link against a `..` that follows it.
      real = realpathSync.native(folder + sep + content[key]);
    } catch (error) {
      throw fault(`cannot be read: ${causeOf(error)}`);
    }
    if (relative(folder, real).split(sep)[0] === '..')
      throw fault(`leads outside the config's folder; move the matrix into ${shown(folder)}`);
    return real;
  }

  const design = located('design_matrix');
  const holdout = located('holdout_matrix');
  if (design === holdout)
    throw new InputError(
      `${shown(file)}: design_matrix and holdout_matrix are the same file; give each its own rows`,
    );
  return { ...content, files: { design, holdout } };
}
