import { seal } from '@langbench/store';

/** The file that would be published for this run, under this key. */
export const signedBundle = (run, key) => Buffer.concat(seal(run, key).pieces);
