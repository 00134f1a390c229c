/** How one campaign differs from another. */
import { fieldsThatDiffer, type Change, type History, type Synopsis } from '@langbench/records';
import { languageIn, modelIn } from './synopsis';

/** The probes of an earlier campaign that today's toolchain reads differently. */
export function movedSince(earlier: Synopsis, language: string, { moved }: History): string[] {
  const fingerprint = languageIn(earlier, language)?.syntax_fingerprint;
  return (fingerprint && moved[fingerprint]) || [];
}

export function conformanceMoves(earlier: Synopsis, today: Synopsis, language: string): string[] {
  const resultsOf = ({ conformance }: Synopsis) =>
    conformance.filter((result) => result.language === language);
  const before = new Map(resultsOf(earlier).map((result) => [result.construct, result.class]));
  return resultsOf(today).flatMap(({ construct, class: now }) => {
    const then = before.get(construct) ?? now;
    return then === now ? [] : `${construct} (${then}, now ${now})`;
  });
}

/** The problems whose statement and cases are the same in both. */
export function unchangedProblems(earlier: Synopsis, today: Synopsis): Set<string> {
  const before = new Map(earlier.problems);
  return new Set(today.problems.flatMap(([id, digest]) => (before.get(id) === digest ? id : [])));
}

function change(kind: Change['kind'], summary: string, names: string[]): Change[] {
  return names.length > 0 ? [{ kind, summary, names }] : [];
}

function languageChanges(earlier: Synopsis, today: Synopsis, history: History): Change[] {
  return today.languages.flatMap(({ language, toolchain_digest, toolchain_version }) => {
    const then = languageIn(earlier, language);
    if (!then) return change('toolchain', `${language} was added.`, [toolchain_version]);
    const versions = new Set([then.toolchain_version, toolchain_version]);
    return [
      change('syntax', `The syntax of ${language} moved.`, movedSince(earlier, language, history)),
      change(
        'toolchain',
        `The toolchain of ${language} changed.`,
        then.toolchain_digest === toolchain_digest ? [] : [[...versions].join(', now ')],
      ),
      change(
        'conformance',
        `Conformance results of ${language} moved.`,
        conformanceMoves(earlier, today, language),
      ),
    ].flat();
  });
}

function problemChanges(earlier: Synopsis, today: Synopsis): Change[] {
  const before = new Map(earlier.problems);
  const now = new Map(today.problems);
  const unchanged = unchangedProblems(earlier, today);
  const added = [...now.keys()].filter((id) => !before.has(id));
  const edited = [...now.keys()].filter((id) => before.has(id) && !unchanged.has(id));
  const removed = [...before.keys()].filter((id) => !now.has(id));
  return [
    ...change('problems', 'Problems were added.', added),
    ...change('problems', 'Problems have another statement or other cases.', edited),
    ...change('problems', 'Problems were removed.', removed),
  ];
}

function modelChanges(earlier: Synopsis, today: Synopsis): Change[] {
  const absentFrom = (other: Synopsis, { models }: Synopsis): string[] =>
    models.filter(({ id }) => !modelIn(other, id)).map(({ id }) => id);
  const replaced = today.models.flatMap(({ id, identity_digest: now }) =>
    (modelIn(earlier, id)?.identity_digest ?? now) === now ? [] : id,
  );
  const drifted = today.models.flatMap(({ id, anchors }) => (anchors?.drifted ? id : []));
  return [
    ...change('model', 'Models were added.', absentFrom(earlier, today)),
    ...change('model', 'Other models go by these names.', replaced),
    ...change('model', 'Models have drifted.', drifted),
    ...change('model', 'Models were removed.', absentFrom(today, earlier)),
  ];
}

export function changesOf(today: Synopsis, history: History): Change[] {
  const earlier = history.campaigns.at(-1);
  if (!earlier) return [];
  const fields = fieldsThatDiffer(earlier.preregistration, today.preregistration).filter(
    (field) => field !== 'supersedes',
  );
  return [
    ...languageChanges(earlier, today, history),
    ...change('preregistration', 'The preregistration was superseded.', fields),
    ...problemChanges(earlier, today),
    ...modelChanges(earlier, today),
  ];
}
