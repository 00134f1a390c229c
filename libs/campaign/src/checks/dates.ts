/** An `added_at` that is too late would let an old problem pass for fresh. An early one is harmless. */
import { existsSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { folderOf, type Authorship, type Problem } from '@langbench/corpus';
import { packageFile, shown } from '@langbench/files';
import { counted, oneLine } from '@langbench/report';
import type { Check } from './review';

/** A date begins first at UTC+14, and its author may live there. */
const EARLIEST_ZONE_MS = 14 * 3_600_000;

/** Up to this day, the dates of the problems that come with langbench have been checked. */
const CHECKED_UP_TO = '2027-01-04';

/** A user's clock and history say nothing of when we wrote a problem, so neither may overrule its date. */
function isCheckedAlready({ id, authorship }: Problem): boolean {
  return (
    authorship !== null &&
    authorship.addedAt <= CHECKED_UP_TO &&
    existsSync(packageFile('fixtures', 'problems', id, 'problem.yaml'))
  );
}

interface Commit {
  hash: string;
  time: number;
  /** The edge of a shallow clone, which seems to add every file. */
  grafted: boolean;
}

/** The commit that first added each file under the folder, through renames, or why git cannot say. */
async function firstCommits(folder: string): Promise<Map<string, Commit> | string> {
  const { execa } = await import('execa');
  const { stdout, stderr, failed, code } = await execa({ cwd: folder, reject: false })`
    git log --reverse --no-show-signature --decorate --relative --diff-filter=AR -M90% --name-status -z ${'--format=%x01%h %at %ct %D'} -- .`;
  if (failed) return code === 'ENOENT' ? 'git is not installed' : `git says "${oneLine(stderr)}"`;

  const commits = new Map<string, Commit>();
  for (const entry of stdout.split('\x01').slice(1)) {
    const [hash = '', authored, committed, ...decorations] = entry.split('\0', 1)[0]!.split(/,? /);
    // A squashed commit keeps the author date of its oldest part.
    const time = 1000 * Math.max(Number(authored), Number(committed));
    const commit = { hash, time, grafted: decorations.includes('grafted') };
    for (const [, from, path] of entry.matchAll(/\0\n?(?:A|R\d+\0([^\0]+))\0([^\0]+)/g)) {
      const file = join(folder, path!);
      if (!commits.has(file))
        commits.set(file, (from && commits.get(join(folder, from))) || commit);
    }
  }
  return commits;
}

function lateness({ addedAt, placeOf }: Authorship, commit: Commit | undefined): string[] {
  const time = commit?.time ?? Date.now();
  if (Date.parse(addedAt) <= time + EARLIEST_ZONE_MS) return [];
  const date = new Date(time).toISOString().slice(0, 10);
  const cause = commit
    ? `is later than commit ${commit.hash}, which has the problem`
    : 'is in the future';
  return [`${placeOf('added_at')}: added_at ${addedAt} ${cause}; write ${date} or earlier`];
}

export const lateDates: Check = async ({ bench, problems, monitor }) => {
  const unchecked = new Set(
    problems
      .filter((problem) => !isCheckedAlready(problem))
      .flatMap(({ authorship }) => authorship ?? []),
  );
  const faults: string[] = [];
  // What a manifest keeps outside its own folder is left for last, as uncommitted.
  for (const folder of bench.problems.map(folderOf)) {
    const own = [...unchecked].filter(({ file }) => !relative(folder, file).startsWith(`..${sep}`));
    if (own.length === 0) continue;
    const history = await firstCommits(folder);
    const commits = own.map(({ file }) =>
      typeof history === 'string' ? undefined : history.get(file),
    );
    faults.push(...own.flatMap((authorship, index) => lateness(authorship, commits[index])));
    for (const authorship of own) unchecked.delete(authorship);

    const cut = commits.filter((commit) => commit?.grafted).length;
    const shallow = `this is a shallow clone, which lacks the first commit of ${counted(cut, 'problem')}. Run \`git fetch --unshallow\``;
    if (typeof history === 'string' || cut > 0)
      monitor.log(
        `${shown(folder)}: added_at cannot be checked against history: ${cut > 0 ? shallow : history}.`,
      );
  }
  return [...faults, ...[...unchecked].flatMap((authorship) => lateness(authorship, undefined))];
};
