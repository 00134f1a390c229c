/** How large an input may be. docs/limits.md states each of these. */

/** Of samples, problems, results and records. Node holds no string much longer. */
export const LARGEST_FILE_MB = 500;
/** Node reads no file of 2 GB. */
export const LARGEST_BUNDLE_MB = 2000;
/** Of what a person or a model writes: YAML, TOML, a source file, a context, one sample. */
export const LARGEST_SOURCE_MB = 2;
export const LARGEST_MATRIX_MB = 64;
export const LARGEST_ROW_MB = 32;
export const MOST_ROWS = 2_000_000;
export const DEEPEST = 100;
export const MOST_ALIASES = 1000;

export const MB = 2 ** 20;

export const TOO_DEEP = `is nested more than ${DEEPEST} deep; flatten it`;
