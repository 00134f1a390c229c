/** Tries all that a campaign needs of this machine, without asking a model anything. */
import { closing, openShelf, readYaml, shown } from '@langbench/files';
import { BUILT_IN_NAMES, findToolchain, type Toolchain } from '@langbench/languages';
import {
  CheckFailure,
  isInService,
  messageOf,
  Preregistration,
  publicKeyOf,
  type Limits,
  type Monitor,
} from '@langbench/records';
import { counted } from '@langbench/report';
import {
  assertCapped,
  assertReachable,
  assertServes,
  catalogueUrl,
  factsOf,
  fetchCatalogue,
  isLive,
  needsCatalogue,
  rosterOf,
  type Model,
} from '@langbench/sampling';
import { locatePython } from '@langbench/sandbox';
import { findSigningKey, KEY_VARIABLE, listedKeys } from '@langbench/store';
import { Verifier } from '@langbench/verify';
import { loadBench, type Bench } from '../bench';
import { findToolchainFor } from '../judging/built';
import { canDoWithout } from '../judging/machine';
import { isolationHere, requireSandbox } from '../judging/trust';
import { cutoffWarning } from '../plan/cutoffs';
import { howToShare, withStore } from '../results/store';
import { surveyCorpus } from '../sources';

export interface Finding {
  subject: string;
  /** A `note` is something missing that the campaign can do without. */
  status: 'ok' | 'note' | 'fault';
  /** What was found, or what is wrong and how to mend it. */
  detail: string;
}

const LIMITS: Limits = { cpu_seconds: 10, memory_mb: 512 };

async function finding(
  subject: string,
  attempt: () => string | Promise<string>,
  isOptional: (error: unknown) => boolean = () => false,
): Promise<Finding> {
  try {
    return { subject, status: 'ok', detail: await attempt() };
  } catch (error) {
    return { subject, status: isOptional(error) ? 'note' : 'fault', detail: messageOf(error) };
  }
}

function machineFindings(): Promise<Finding>[] {
  return [
    finding('SQLite', () => {
      try {
        openShelf(':memory:').close();
        return `loads in Node ${process.versions.node}`;
      } catch (error) {
        const [cause] = messageOf(error).split('\n');
        throw new CheckFailure(`${cause} Build it: npm rebuild better-sqlite3`);
      }
    }),
    finding('sandbox', async () => {
      requireSandbox();
      return `bubblewrap, with Python ${(await locatePython()).version}`;
    }),
  ];
}

async function tryToolchain(toolchain: Toolchain, { signal }: Monitor): Promise<string> {
  await closing(new Verifier({ limits: LIMITS, signal }), (verifier) =>
    verifier.prove({ toolchain, isolation: isolationHere() }),
  ).catch((error: unknown) => {
    // Not a CheckFailure: a campaign does without a missing toolchain, and never with a broken one.
    throw new Error(`${messageOf(error)}\nCorrect its settings, or install another version`);
  });
  return `${toolchain.version}, which judges a good and a bad program rightly`;
}

async function tryModel(model: Model, { trust }: Bench): Promise<string> {
  await factsOf(model, listedKeys(trust));
  if (!isLive(model)) return 'its replies are on file';
  await assertReachable(model);
  await assertServes(model);
  return `${model.baseUrl} answers`;
}

function tryProblems(bench: Bench): string {
  const { problems, faults } = surveyCorpus(bench);
  if (faults.length > 0) throw new CheckFailure(faults.join('\n'));
  const heldOut = problems.filter(({ trainingEligible }) => !trainingEligible);
  return `${problems.length}, with ${heldOut.length} held out`;
}

function tryKey({ trust }: Bench): string {
  const secret = findSigningKey();
  if (!secret)
    throw new CheckFailure(
      `there is none yet. Make one with \`langbench keygen NAME\`, or set ${KEY_VARIABLE}`,
    );
  const listed = listedKeys(trust).find(({ key }) => key === publicKeyOf(secret));
  if (listed && isInService(listed)) return `${listed.name}, in ${shown(trust)}`;
  throw new CheckFailure(
    `${publicKeyOf(secret)} is ${listed ? 'retired' : 'not'} in ${shown(trust)}, so only this machine trusts its runs. List a key that is in service`,
  );
}

class LeftBehind extends CheckFailure {}

function tryStore(bench: Bench, monitor: Monitor): Promise<string> {
  return withStore(bench, monitor, async (store) => {
    const unshared = await store.unshared();
    if (unshared.length > 0) {
      throw new LeftBehind(
        `${store.sharedName} lacks ${counted(unshared.length, 'run')} of this machine's. ${howToShare(bench)}`,
      );
    }
    const last = await store.latestCampaign();
    const place = store.sharedName ? `shared in ${store.sharedName}` : 'on this machine alone';
    return `${place}, ${last ? `at campaign ${last.campaign_id}` : 'with no run yet'}`;
  });
}

async function benchFindings(config: string, monitor: Monitor): Promise<Finding[]> {
  let bench: Bench | undefined;
  let models: Model[] = [];
  let undated: string | undefined;
  const reading = await finding(shown(config), async () => {
    bench = loadBench(config);
    models = bench.models;
    const { hypotheses } = readYaml(bench.preregistration, Preregistration);
    const catalogue = needsCatalogue(bench) ? await fetchCatalogue(catalogueUrl(bench)) : undefined;
    ({ models } = rosterOf(bench, catalogue));
    undated = await cutoffWarning(hypotheses, models);
    assertCapped(models.filter(isLive), bench.maxSpendUsd);
    return `${counted(bench.languages.length, 'language')}, ${counted(models.length, 'model')}`;
  });
  const read = bench;
  if (!read) return [reading];
  const findings = [
    finding('problems', () => tryProblems(read)),
    ...read.languages.map((settings) =>
      finding(
        settings.name,
        async () => tryToolchain(await findToolchainFor(read, settings), monitor),
        (error) => canDoWithout(read, error),
      ),
    ),
    finding(
      'signing key',
      () => tryKey(read),
      () => !process.env['CI'],
    ),
    finding(
      'store',
      () => tryStore(read, monitor),
      (error) => error instanceof LeftBehind,
    ),
    ...models.map((model) => finding(`model ${model.id}`, () => tryModel(model, read))),
  ];
  const notes: Finding[] = undated ? [{ subject: 'claims', status: 'note', detail: undated }] : [];
  return [reading, ...(await Promise.all(findings)), ...notes];
}

/** With no bench, it tries the built-in toolchains, of which none is required. */
export async function doctor(configs: readonly string[], monitor: Monitor): Promise<Finding[]> {
  const toolchains = (configs.length > 0 ? [] : BUILT_IN_NAMES).map((name) =>
    finding(
      name,
      async () => tryToolchain(await findToolchain({ name }), monitor),
      (error) => error instanceof CheckFailure,
    ),
  );
  const benches = configs.map((config) => benchFindings(config, monitor));
  return (await Promise.all([...machineFindings(), ...toolchains, ...benches])).flat();
}
