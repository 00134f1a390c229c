/** What the terminal, the Markdown and the page all say, so that they cannot disagree. */
import type { Claim, Estimand, Report } from '@langbench/records';
import { groupsOf } from '@langbench/records/groups';
import { counted, distinct, few, intervalNote, level, whole } from './words';

export interface Lead {
  headline: string;
  items: string[];
}

export function whatChanged({ previous_campaign_id: previous, changes }: Report): Lead {
  const items = changes.map(({ summary, names }) =>
    names.length > 0 ? `${summary.replace(/\.$/, '')}: ${few(names, 4)}.` : summary,
  );
  if (previous === null)
    return { headline: 'This is the first campaign. Later ones are compared with it.', items };
  const count = changes.length > 0 ? counted(changes.length, 'change') : 'Nothing has changed';
  return { headline: `${count} since campaign ${previous}.`, items };
}

export const estimandName = ({ id, descriptive }: Estimand): string =>
  descriptive ? `${id} (descriptive)` : id;

/** Only a resolved difference is a claim. What was withheld is named, so that silence is no result. */
export function whatCanBeClaimed({ estimands }: Report): Lead {
  const claims = estimands.flatMap((estimand) =>
    estimand.claims.map((claim) => ({ ...claim, name: estimandName(estimand) })),
  );
  const among = (test: (claim: Claim) => boolean) => claims.filter(test);
  const resolved = among(({ effect }) => effect !== null && effect.finding !== 'unresolved');
  const unresolved = among(({ effect }) => effect?.finding === 'unresolved').length;
  const withheld = among(({ effect }) => effect === null);
  const headline = [
    claims.length === 0
      ? 'Nothing: no preregistered comparison applies to these arms.'
      : `${resolved.length > 0 ? whole(resolved.length) : 'None'} of ${counted(claims.length, 'preregistered comparison')} resolved.`,
    unresolved > 0 && `${whole(unresolved)} unresolved, which does not mean equal.`,
    withheld.length > 0 && `${whole(withheld.length)} not computed.`,
  ];
  const said = resolved.map(({ name, label, statement, notes }) =>
    [`${name}, ${label}:`, statement, ...notes].join(' '),
  );
  return {
    headline: headline.filter(Boolean).join(' '),
    items: said.length > 0 ? said : distinct(withheld.map(({ statement }) => statement)),
  };
}

interface Notice {
  tone: 'note' | 'warning' | 'fault';
  text: string;
}

/** What a reader must know before trusting any figure. */
export function notices({ arms, caveats, not_run }: Report): Notice[] {
  const replayed = distinct(arms.flatMap(({ arm }) => (arm.replayed ? arm.model : [])));
  const incomplete = arms.flatMap(({ arm, incomplete_reasons }) =>
    incomplete_reasons.map((why) => `Incomplete: ${arm.id}: ${why}.`),
  );
  const skipped = groupsOf(not_run, ({ reason }) => reason).map(
    (group) => `Not run: ${group.map(({ id }) => id).join(', ')}. ${group[0].reason}.`,
  );
  const toned = (tone: Notice['tone'], texts: string[]): Notice[] =>
    distinct(texts).map((text) => ({ tone, text }));
  return [
    ...toned('fault', incomplete),
    ...toned('warning', [...skipped, ...caveats.map((caveat) => `${caveat}.`)]),
    ...toned(
      'note',
      replayed.length > 0
        ? [`Replies of ${replayed.join(' and ')} are replayed from recordings, and verified live.`]
        : [],
    ),
  ];
}

export function scope({ problems, n }: Report): string {
  return `${counted(problems, 'problem')}, ${counted(n, 'sample')} each`;
}

export function scoreNote({ confidence }: Report): string {
  return `${intervalNote(confidence)} Overlap is no test of a difference.`;
}

export function floorNote({ confidence, power }: Report): string {
  return (
    `Differences are points of pass@1 on shared problems, with ${level(confidence)} intervals. ` +
    `The floor is the least difference that those problems would detect ${level(power)} of the time.`
  );
}

export const FAULT_NOTE =
  'The compiler accepts each of these and then runs it wrongly. Samples that use one still count as failed, and may have failed for another cause.';
export const FEATURE_NOTE =
  'pass@1 on the problems whose references use a feature, and on the rest. It is not a test: those problems may be harder in other ways.';
