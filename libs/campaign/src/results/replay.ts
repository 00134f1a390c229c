import { existsSync } from 'node:fs';
import { harness, shown } from '@langbench/files';
import {
  CheckFailure,
  digestOf,
  InputError,
  isIntact,
  Key,
  type Bundle,
  type TrustedKey,
} from '@langbench/records';
import { bundleBytes, listedKeys, openBundle, trustedKeys } from '@langbench/store';
import { benchIfAny } from '../workspace/find-bench';
import { scorecardOf } from './scorecards';
import { reportOf } from './scoring';

function keyIn(given: string): string {
  const { data } = Key.safeParse(given);
  if (data) return data;
  throw new InputError(`--trust: "${given}" is no file, and no key of 64 hexadecimal digits`);
}

/** Each key's name says why it is trusted. */
function keysFor(trust: readonly string[], config: string | undefined): TrustedKey[] {
  const bench = benchIfAny(config);
  const lists = [...trust.filter(existsSync), ...(bench ? [bench.trust] : [])];
  return [
    ...lists.flatMap((list) =>
      listedKeys(list).map((one) => ({ ...one, name: `${one.name} (${shown(list)})` })),
    ),
    ...trust
      .filter((given) => !existsSync(given))
      .map((given) => ({
        name: 'a key of --trust',
        key: keyIn(given),
      })),
    ...trustedKeys(),
  ];
}

/** The run in a bundle, once its signature is checked and its verdicts give its report again. */
export function replay(
  file: string,
  trust: readonly string[],
  config?: string,
): Bundle['run'] & { signer: string } {
  const keys = keysFor(trust, config);
  const { run, signature } = openBundle(bundleBytes(file), shown(file), keys);
  const signer = keys.find(({ key }) => key === signature.public_key)!.name;
  if ('faults' in run) return { ...run, signer };
  for (const { arm, registration } of run.arms) {
    const content = { preregistration: run.preregistration, signed_at: registration.signed_at };
    if (!isIntact(content, registration.signature))
      throw new CheckFailure(`${shown(file)}: ${arm.id} was sampled under another preregistration`);
  }
  const scorecards = run.arms.map((arm) => scorecardOf(arm, run.conformance));
  const report = reportOf(run, scorecards, run.report);
  if (digestOf(report) === digestOf(run.report)) return { ...run, signer };
  const advice =
    run.harness_version === harness().version
      ? ''
      : `. Try langbench ${run.harness_version}, which scored it`;
  throw new CheckFailure(
    `${shown(file)}: its verdicts do not give the report that it holds${advice}`,
  );
}
