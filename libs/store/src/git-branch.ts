/** A branch that holds nothing but bundles, one commit each. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { withoutCredentials } from '@langbench/files';
import { CheckFailure, InputError, type Bundle } from '@langbench/records';
import type { Options } from 'execa';
import type { Listing, SharedStore } from './shared';

interface Branch {
  /** A remote of the workspace's repository. */
  remote: string;
  branch: string;
}

type Git = (args: string[], input?: string | Uint8Array) => Promise<Buffer>;

const AUTHOR = { 'user.name': 'langbench', 'user.email': 'langbench@localhost' };
/** Pushes that fail although nobody else's went through. */
const MOST_REFUSALS = 4;
/** GitHub warns of a larger file, and refuses one of twice the size. */
const LARGEST_PART = 50 * 2 ** 20;

/** Windows allows no colon in a file's name. */
const fileOf = ({ published_at, campaign_id, run_id }: Listing): string =>
  `${published_at.replaceAll(':', '_')}.${campaign_id}.${run_id}.json.gz`;

/** A large bundle goes on in files that end in .1, .2 and so on. */
const partOf = (listing: Listing, index: number): string =>
  index === 0 ? fileOf(listing) : `${fileOf(listing)}.${index}`;

function listingOf(treeEntry: string): Listing[] {
  const [, time, campaign_id = '', run_id = ''] =
    /\t(\S+Z)\.([\w-]+)\.([\w-]+)\.json\.gz$/.exec(treeEntry) ?? [];
  return time ? [{ published_at: time.replaceAll('_', ':'), campaign_id, run_id }] : [];
}

async function gitWith({ cwd, env }: Pick<Options, 'cwd' | 'env'>, name: string): Promise<Git> {
  const { execa } = await import('execa');
  return async (args, input = '') => {
    const { failed, stdout, stderr, originalMessage } = await execa('git', args, {
      cwd: cwd!,
      env: { ...env, LC_ALL: 'C', GIT_TERMINAL_PROMPT: '0' },
      input,
      encoding: 'buffer',
      stripFinalNewline: false,
      maxBuffer: 2 ** 30,
      reject: false,
    });
    if (!failed) return Buffer.from(stdout);
    const cause = Buffer.from(stderr ?? '').toString() || originalMessage || '';
    throw new CheckFailure(`${name}: git ${args[0]} failed: ${withoutCredentials(cause.trim())}`);
  };
}

const text = async (output: Promise<Buffer>): Promise<string> => String(await output).trim();

/**
 * Works in a scratch repository, so that the workspace's is never changed and a crash leaves no
 * lock. It takes the newest tree alone, and each bundle only when it is wanted.
 */
class GitBranch implements SharedStore {
  readonly name: string;
  readonly #git: Git;
  readonly #ref: string;
  readonly #scratch: string;
  #tip: string | undefined;
  #tree: string[] = [];

  constructor(name: string, git: Git, branch: string, scratch: string) {
    this.name = name;
    this.#git = git;
    this.#ref = `refs/heads/${branch}`;
    this.#scratch = scratch;
  }

  async list(): Promise<Listing[]> {
    try {
      await this.#git([
        'fetch',
        '--depth=1',
        '--filter=blob:none',
        '--no-tags',
        'store',
        this.#ref,
      ]);
    } catch (error) {
      if (String(error).includes("couldn't find remote ref")) return [];
      throw error;
    }
    this.#tip = await text(this.#git(['rev-parse', 'FETCH_HEAD']));
    this.#tree = (await text(this.#git(['ls-tree', this.#tip]))).split('\n').filter(Boolean);
    const listings = this.#tree.flatMap(listingOf);
    if (listings.length > 0 || this.#tree.length === 0) return listings;
    throw new InputError(
      `${this.name}: holds files and no bundle. Name a new branch for the store`,
    );
  }

  async fetch(listing: Listing): Promise<Uint8Array> {
    const parts: Buffer[] = [];
    const next = (): string => partOf(listing, parts.length);
    while (this.#tree.some((entry) => entry.endsWith(`\t${next()}`)))
      parts.push(await this.#git(['cat-file', 'blob', `${this.#tip}:${next()}`]));
    return Buffer.concat(parts);
  }

  /** A push goes through only on top of the tip that it was made from, so none is ever lost. */
  async add({ run }: Bundle, gzipped: Uint8Array): Promise<boolean> {
    const added: string[] = [];
    for (let start = 0; start < gzipped.length; start += LARGEST_PART) {
      const part = gzipped.subarray(start, start + LARGEST_PART);
      const blob = await text(this.#git(['hash-object', '-w', '--stdin'], part));
      added.push(`100644 blob ${blob}\t${partOf(run, added.length)}`);
    }
    for (let refusals = 0; ;) {
      if (this.#tree.flatMap(listingOf).some(({ run_id }) => run_id === run.run_id)) return false;
      const tip = this.#tip;
      try {
        await this.#push(added, `Add run ${run.run_id}`);
        return true;
      } catch (error) {
        await setTimeout(Math.random() * 100 * 2 ** refusals);
        await this.list();
        if (this.#tip === tip && ++refusals === MOST_REFUSALS) throw error;
      }
    }
  }

  close(): void {
    rmSync(this.#scratch, { recursive: true, force: true });
  }

  async #push(added: string[], message: string): Promise<void> {
    const entries = [...this.#tree, ...added];
    const tree = await text(this.#git(['mktree', '--missing'], `${entries.join('\n')}\n`));
    const parent = this.#tip ? ['-p', this.#tip] : [];
    const commit = await text(this.#git(['commit-tree', tree, ...parent], message));
    await this.#git(['push', '--no-thin', '--no-verify', 'store', `${commit}:${this.#ref}`]);
    [this.#tip, this.#tree] = [commit, entries];
  }
}

/** Undefined where `folder` is in no repository that has this remote. */
export async function gitBranchStore(
  folder: string,
  { remote, branch }: Branch,
): Promise<SharedStore | undefined> {
  const name = `${remote}/${branch}`;
  const workspace = await gitWith({ cwd: folder }, name);
  const url = await text(workspace(['remote', 'get-url', '--', remote])).catch(() => '');
  if (!url) return undefined;

  // A CI checkout keeps its credentials in the repository's own settings.
  const access = String(await workspace(['config', '--local', '--includes', '--list', '--null']))
    .split('\0')
    .filter((entry) => /^(http\.|credential\.|core\.sshcommand\n)/.test(entry))
    .map((entry) => entry.split(/\n(.*)/s));
  const settings = [...access, ...Object.entries({ ...AUTHOR, 'remote.store.url': url })];
  const first = Number(process.env['GIT_CONFIG_COUNT'] ?? 0);
  const cwd = await text(workspace(['rev-parse', '--show-toplevel']));
  const scratch = mkdtempSync(join(tmpdir(), 'langbench-store-'));
  const env = {
    GIT_DIR: scratch,
    GIT_CONFIG_COUNT: String(first + settings.length),
    ...Object.fromEntries(
      settings.flatMap(([key, value = 'true'], index) => [
        [`GIT_CONFIG_KEY_${first + index}`, key],
        [`GIT_CONFIG_VALUE_${first + index}`, value],
      ]),
    ),
  };
  const git = await gitWith({ cwd, env }, name);
  await git(['init', '--bare', '--template=']);
  return new GitBranch(name, git, branch, scratch);
}
