/** A preregistration is signed before any reply is drawn. From then on it can only be superseded. */
import { existsSync } from 'node:fs';
import { join, parse } from 'node:path';
import { openYaml, readJson, readYaml, shown, writeJson } from '@langbench/files';
import {
  CheckFailure,
  digestOf,
  fieldsThatDiffer,
  Preregistration,
  publicKeyOf,
  sealFault,
  sign,
  SignedPreregistration,
  type Monitor,
  type Registration,
} from '@langbench/records';
import { listedKeys, signingKey, trustedKeys, type Store } from '@langbench/store';
import type { Bench } from '../bench';
import { outputs } from '../outputs';
import { withStore } from '../results/store';

/** What `langbench preregister` writes, to be committed. */
function sharedFile({ preregistration }: Bench): string {
  const { dir, name } = parse(preregistration);
  return join(dir, `${name}.signed.json`);
}

/** Where there is none, each machine signs for itself as it first samples. */
const ownFile = ({ state }: Bench): string => join(state, 'preregistration.signed.json');

function signedIn(file: string): SignedPreregistration | undefined {
  return existsSync(file) ? readJson(file, SignedPreregistration) : undefined;
}

function signInto(file: string, preregistration: Preregistration, key: string) {
  const content = { preregistration, signed_at: new Date().toISOString() };
  const signed = { ...content, signature: sign(content, key) };
  writeJson(file, signed);
  return signed;
}

const isOf = (signed: SignedPreregistration | undefined, plan: Preregistration): boolean =>
  signed !== undefined && digestOf(signed.preregistration) === digestOf(plan);

/** The plan must be the standing one, or name it. */
function assertFollows(bench: Bench, plan: Preregistration, standing: Preregistration): void {
  const digest = digestOf(standing);
  if (digestOf(plan) === digest || plan.supersedes === digest) return;
  const { placeOf } = openYaml(bench.preregistration, Preregistration);
  const faults = fieldsThatDiffer(standing, plan).map(
    (field) => `${placeOf(field.split('.'))}: ${field}: has changed since it was signed`,
  );
  const advice = `Change it back, or begin a new campaign by adding "supersedes: ${digest}"`;
  throw new CheckFailure([...faults, advice].join('\n'));
}

/** The one that was last sampled under, here or in any run of the store. */
async function lastUsed(
  bench: Bench,
  plan: Preregistration,
  store: Store,
): Promise<Preregistration | undefined> {
  const own = signedIn(ownFile(bench));
  const last = await store.latestCampaign();
  if (!last || (own && own.signed_at > last.published_at)) return own?.preregistration;
  if (last.preregistration_digest === digestOf(plan)) return plan;
  return (await store.scoredRun(last.run_id)).preregistration;
}

function assertTrusted(bench: Bench, { signature, ...content }: SignedPreregistration): void {
  const fault = sealFault(content, signature, trustedKeys(bench.trust), content.signed_at);
  if (fault) throw new CheckFailure(`${shown(sharedFile(bench))}: ${fault}`);
}

async function assertMayStand(bench: Bench, plan: Preregistration, store: Store): Promise<void> {
  const shared = signedIn(sharedFile(bench));
  if (shared) assertTrusted(bench, shared);
  const standing = shared?.preregistration ?? (await lastUsed(bench, plan, store));
  if (standing) assertFollows(bench, plan, standing);
}

/** Refuses a plan that was edited after it was signed. */
export async function assertUnedited(bench: Bench, store: Store): Promise<void> {
  const plan = outputs.preregistration.read(bench);
  const shared = signedIn(sharedFile(bench));
  await assertMayStand(bench, plan, store);
  if (!shared || isOf(shared, plan)) return;
  throw new CheckFailure(
    `${shown(bench.preregistration)}: supersedes the signed one, and is not signed itself. Run: langbench preregister`,
  );
}

/** The signature under which replies are about to be drawn. */
export function register(bench: Bench, { log }: Monitor): Registration {
  const plan = outputs.preregistration.read(bench);
  const { signed_at, signature } =
    [sharedFile(bench), ownFile(bench)].map(signedIn).find((signed) => isOf(signed, plan)) ??
    signInto(ownFile(bench), plan, signingKey(bench.trust, log));
  return { signed_at, signature };
}

/** Signs the plan for every machine that trusts this one's key. */
export async function preregister(bench: Bench, monitor: Monitor): Promise<void> {
  const plan = readYaml(bench.preregistration, Preregistration);
  const file = sharedFile(bench);
  await withStore(bench, monitor, (store) => assertMayStand(bench, plan, store));
  const named = `Preregistration ${digestOf(plan)}`;
  if (isOf(signedIn(file), plan)) return monitor.log(`${named} is already signed.`);
  const key = signingKey(bench.trust, monitor.log);
  if (!listedKeys(bench.trust).some((listed) => listed.key === publicKeyOf(key)))
    throw new CheckFailure(
      `${shown(bench.trust)}: lacks this machine's key, so no other would accept its signature. Run: langbench keygen NAME`,
    );
  signInto(file, plan, key);
  monitor.log(`${named} is signed in ${shown(file)}. Commit it.`);
}
