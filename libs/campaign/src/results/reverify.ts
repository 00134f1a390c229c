/** Runs a bundle's candidates again, on this machine's toolchains. */
import { closing, shown } from '@langbench/files';
import { findToolchain } from '@langbench/languages';
import { CheckFailure, type Monitor, type Run, type Verdict } from '@langbench/records';
import { counted } from '@langbench/report';
import { Verifier } from '@langbench/verify';
import type { Bench } from '../bench';
import { requireSandbox } from '../judging/trust';
import { surveyCorpus } from '../sources';

export interface Reverified {
  turns: number;
  changes: { place: string; was: Verdict; now: Verdict }[];
}

function candidatesOf({ arms }: Run, language: string) {
  return arms
    .filter(({ arm }) => arm.language === language)
    .flatMap(({ arm, samples, greedy }) =>
      [...samples, ...greedy].flatMap((sample, at) =>
        [sample, ...sample.repairs].flatMap(({ candidate, verdict: was }, turn) => {
          const draw = at < samples.length ? `#${sample.index}` : 'greedy';
          const place = `${arm.id} ${sample.problem} ${draw}${turn > 0 ? ` repair ${turn}` : ''}`;
          return candidate && was.class !== 'infra_error'
            ? [{ place, was, problem: sample.problem, code: candidate.code }]
            : [];
        }),
      ),
    );
}

/** The bench gives the cases, which no bundle holds. No cached verdict is used. */
export async function reverify(run: Run, bench: Bench, monitor: Monitor): Promise<Reverified> {
  requireSandbox();
  const digests = new Map(run.problems.map(({ id, digest }) => [id, digest]));
  const same = surveyCorpus(bench).problems.filter(({ id, digest }) => digests.get(id) === digest);
  const oracles = new Map(same.map(({ id, oracle }) => [id, oracle]));
  const gone = [...digests.keys()].filter((id) => !oracles.has(id));
  if (gone.length > 0)
    throw new CheckFailure(
      `${bench.problems.map(shown).join(', ')}: ${counted(gone.length, 'problem')} of the run, such as ${gone[0]}, changed or went. Check out the corpus as it was`,
    );

  const result: Reverified = { turns: 0, changes: [] };
  const { limits } = run.preregistration;
  await closing(new Verifier({ limits, signal: monitor.signal }), async (verifier) => {
    for (const { language, toolchain_version } of run.languages) {
      const candidates = candidatesOf(run, language);
      if (candidates.length === 0) continue;
      const settings = bench.languages.find(({ name }) => name === language);
      if (!settings) throw new CheckFailure(`The run has ${language}. Add it to bench.yaml`);
      const toolchain = await findToolchain(settings);
      monitor.log(`${language}: recorded on ${toolchain_version}, and now on ${toolchain.version}`);
      const verdicts = await verifier.verify(
        { toolchain, isolation: 'bubblewrap' },
        candidates.map(({ code, problem }) => ({ code, oracle: oracles.get(problem)! })),
        monitor.count(`Verifying ${language}`, candidates.length),
      );
      result.turns += candidates.length;
      for (const [index, { place, was }] of candidates.entries()) {
        const now = verdicts[index]!;
        if (now.class !== was.class) result.changes.push({ place, was, now });
      }
    }
  });
  return result;
}
