import { basename } from 'node:path';
import { readRows } from '@langbench/files';
import { Condition, Digest, Reply } from '@langbench/records';
import { z } from 'zod';
import type { Source } from './source';

/** One line of a recording. */
export const Recorded = z.strictObject({
  training_eligible: z.boolean(),
  problem: z.string(),
  language: z.string(),
  condition: Condition,
  index: z.int(),
  request_digest: Digest,
  reply: Reply,
});
export type Recorded = z.infer<typeof Recorded>;

/** Gives a recorded reply only to the very request that drew it. */
export function recordedSource(rows: readonly Recorded[], file: string): Source {
  const replies = new Map(rows.map(({ request_digest, reply }) => [request_digest, reply]));
  const error = `${basename(file)} has no reply to this prompt with these settings; sample it again`;
  return {
    fetch: async () => 0,
    answer({ request_digest }) {
      const reply = replies.get(request_digest);
      return reply ? { reply } : { error };
    },
  };
}

export function replaySource(recording: string): Source {
  const rows = Array.from(readRows(recording, Recorded), ({ value }) => value);
  const covered = new Set(rows.map((row) => [row.language, row.condition, row.problem].join()));
  return {
    ...recordedSource(rows, recording),
    covers: ({ language, condition }, problem) =>
      covered.has([language, condition, problem].join()),
  };
}
