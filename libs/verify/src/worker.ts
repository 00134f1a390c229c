/** One thread of the pool. It keeps a warm sandbox for each toolchain that it has met. */
import {
  inTurn,
  languageOf,
  type Language,
  type Outcome,
  type Program,
  type Reading,
  type Shell,
  type Toolchain,
  type Trial,
} from '@langbench/languages';
import { messageOf, verdict, type Isolation, type Limits, type Verdict } from '@langbench/records';
import { Sandbox, type PythonInstallation } from '@langbench/sandbox';
import { byStyle } from './styles';

export interface Setting {
  toolchain: Toolchain;
  python: PythonInstallation;
  isolation: Isolation;
  limits: Limits;
  /** A new sandbox, and no driver kept loaded. */
  plain: boolean;
}

/** A plain sandbox stays here too, but starts anew for each batch. */
const sandboxes = new Map<string, Sandbox>();
let isEnding = false;

async function withShell<T>(
  setting: Setting,
  work: (language: Language, shell: Shell) => Promise<T>,
): Promise<T> {
  const { toolchain, python, isolation, limits, plain } = setting;
  const language = languageOf(toolchain.settings);
  const key = `${isolation} ${plain} ${toolchain.digest}`;
  const warmDriver = plain ? undefined : language.warmDriver;
  const sandbox =
    sandboxes.get(key) ?? new Sandbox({ isolation, python, mounts: toolchain.mounts, warmDriver });
  sandboxes.set(key, sandbox);
  const run: Shell['run'] = (job) =>
    isEnding ? Promise.reject(new Error('the pool is closing')) : sandbox.run(job);
  try {
    return await work(language, { ...toolchain, limits, run });
  } finally {
    if (plain) await sandbox.close();
  }
}

/** Only this thread can reap its sandboxes, so it ends them before it is itself ended. */
export async function teardown(): Promise<void> {
  isEnding = true;
  await Promise.all([...sandboxes.values()].map((sandbox) => sandbox.close()));
}

/** A thread's function takes one argument. */
interface Request<Item> {
  setting: Setting;
  batch: readonly Item[];
}

/** Where the sandbox or the toolchain fails, each is tried alone, so that only the cause is lost. */
export async function verify({ setting, batch }: Request<Trial>): Promise<Verdict[]> {
  try {
    return await withShell(setting, (language, shell) => byStyle(batch, language, shell));
  } catch (error) {
    if (batch.length === 1) return [verdict('infra_error', messageOf(error))];
    return (await inTurn(batch, (trial) => verify({ setting, batch: [trial] }))).flat();
  }
}

export function read({ setting, batch }: Request<string>): Promise<Reading[]> {
  return withShell(setting, (language, shell) => language.read(batch, shell));
}

export function mutate({ setting, batch }: Request<string>): Promise<string[][]> {
  return withShell(setting, (language, shell) => language.mutate!(batch, shell));
}

export function call({ setting, batch }: Request<Program>): Promise<Outcome[]> {
  return withShell(setting, (language, shell) => language.call!(batch, shell));
}
