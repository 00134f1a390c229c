import type { Language } from '../language';
import { writing } from '../notation';
import { testCandidates } from './asserts';
import { callCandidates } from './cases';
import { dialect } from './dialect';
import { locateRust } from './locate';
import { notation } from './notation';
import { readProbes } from './read';

export const rust: Language = {
  name: 'rust',
  title: 'Rust',
  extension: '.rs',
  fences: ['rust', 'rs'],
  dialect,
  batchSize: 250,
  controls: {
    good: 'fn probe_twice(n: i64) -> i64 { n * 2 }',
    bad: 'fn probe_twice(n: i64) -> i64 { n }',
    tests: 'fn main() { let candidate = probe_twice; assert_eq!(candidate(21), 42); }',
  },

  writer: writing(notation),
  variable: 'RUSTC_BIN',
  locate: locateRust,
  read: readProbes,
  call: callCandidates,
  test: testCandidates,
};
