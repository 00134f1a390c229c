/** From replies to verdicts. */
import type { Problem } from '@langbench/corpus';
import { languageOf, type Language } from '@langbench/languages';
import { verdict, type Advance, type Draw, type Turn } from '@langbench/records';
import { confidenceIn } from '@langbench/sampling';
import type { Venue, Verifier } from '@langbench/verify';
import { problemsIn } from '../sources';
import { candidateIn } from './candidates';

export interface Judging {
  venue: Venue;
  verifier: Verifier;
  corpus: readonly Problem[];
  askedConfidence: boolean;
  count?(total: number): Advance;
}

/** Those that the venue's language can answer, by id. */
export function problemsById({ venue, corpus }: Judging): Map<string, Problem> {
  const problems = problemsIn(languageOf(venue.toolchain.settings), corpus);
  return new Map(problems.map((problem) => [problem.id, problem]));
}

/** One with a candidate has no true verdict yet: that takes a run. */
function turnOf(draw: Draw, problem: Problem, language: Language, askedConfidence: boolean): Turn {
  const blank = { request_digest: draw.request_digest, candidate: null, confidence: null };
  if ('error' in draw)
    return { ...blank, reply: null, verdict: verdict('infra_error', draw.error) };
  const { reply } = draw;
  if (reply.truncated) return { ...blank, reply, verdict: verdict('truncated') };
  const { confidence, rest } = askedConfidence
    ? confidenceIn(reply.text)
    : { confidence: null, rest: reply.text };
  const candidate = candidateIn(rest, problem, language);
  return { ...blank, reply, candidate, confidence, verdict: verdict('no_code') };
}

/** The groups go to the verifier together, so that a program that two of them hold runs once. */
export async function judge(
  groups: readonly (readonly Draw[])[],
  judging: Judging,
): Promise<Turn[][]> {
  const language = languageOf(judging.venue.toolchain.settings);
  const problems = problemsById(judging);
  const judged = groups.map((draws) =>
    draws.map((draw) => {
      const problem = problems.get(draw.problem)!;
      return { problem, turn: turnOf(draw, problem, language, judging.askedConfidence) };
    }),
  );
  const toRun = judged.flat().filter(({ turn }) => turn.candidate);
  const verdicts = await judging.verifier.verify(
    judging.venue,
    toRun.map(({ turn, problem }) => ({ code: turn.candidate!.code, oracle: problem.oracle })),
    judging.count?.(toRun.length),
  );
  for (const [index, { turn }] of toRun.entries()) turn.verdict = verdicts[index]!;
  return judged.map((group) => group.map(({ turn }) => turn));
}
