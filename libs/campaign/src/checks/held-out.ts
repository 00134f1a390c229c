/** A problem's own file, or its manifest, says whether it is held out. All else must agree. */
import {
  markingIn,
  describeLeak,
  HeldOutIndex,
  MARKER,
  miscounts,
  type Problem,
} from '@langbench/corpus';
import { readBytes, readRows, shown } from '@langbench/files';
import { counted } from '@langbench/report';
import { z } from 'zod';
import { outputs } from '../outputs';
import { documentsOf, recordingsOf } from '../sources';
import type { Check } from './review';

export const disagreeingMarkings: Check = ({ bench, problems, narrowed }) => [
  ...problems.flatMap(({ id, trainingEligible, authorship }) =>
    (authorship?.markings ?? [])
      .filter((marking) => marking.trainingEligible !== trainingEligible)
      .map(({ place }) =>
        trainingEligible
          ? `${place}: says "${MARKER}", and ${authorship!.placeOf('training_eligible')} says that "${id}" may be trained on; make them agree`
          : `${place}: must say "${MARKER}", since ${authorship!.placeOf('training_eligible')} holds "${id}" out`,
      ),
  ),
  ...(narrowed ? [] : bench.problems.flatMap(miscounts)),
];

const RecordedRow = z.object({ problem: z.string(), training_eligible: z.boolean().optional() });

export const unmarkedRecordings: Check = ({ bench, problems }) => {
  const heldOut = new Set(problems.filter((one) => !one.trainingEligible).map(({ id }) => id));
  return recordingsOf(bench).flatMap((file) => {
    const [first, ...rest] = [...readRows(file, RecordedRow)].filter(
      ({ value }) => heldOut.has(value.problem) && value.training_eligible !== false,
    );
    const others = rest.length > 0 ? `, and in ${counted(rest.length, 'more row')}` : '';
    return first
      ? [
          `${first.place}: answers held-out problem "${first.value.problem}"; set training_eligible to false here${others}`,
        ]
      : [];
  });
};

/** Names of one word, such as `add`, turn up in prose by chance. */
function namesOf({ id, oracle }: Problem): string[] {
  const name = 'entryPoint' in oracle ? oracle.entryPoint : id;
  const words = name.split(/[-_]/).filter(Boolean);
  return words.length > 1 ? [words.join('-'), words.join('_')] : [];
}

/** A page that offers itself for training may not even name a problem, since prose can solve one. */
function mentions(file: string, text: string, problems: readonly Problem[]): string[] {
  const names = new Map(problems.flatMap((one) => namesOf(one).map((name) => [name, one.id])));
  return text
    .split('\n')
    .flatMap((line, index) =>
      (line.match(/[a-z]\w*(?:-\w+)*/gi) ?? [])
        .filter((word) => names.has(word))
        .map((word) => `${file}:${index + 1}: names held-out problem "${names.get(word)}"`),
    );
}

export const unmarkedDocuments: Check = async ({ bench, problems, corpus }) => {
  const heldOut = problems.filter((one) => one.authorship && !one.trainingEligible);
  const files = documentsOf(bench);
  if (heldOut.length === 0 || files.length === 0) return [];
  const index = new HeldOutIndex(
    [...heldOut, ...corpus().filter(({ trainingEligible }) => trainingEligible)],
    outputs.preregistration.read(bench).leakage,
  );
  const faults: string[] = [];
  for (const file of files) {
    // Pictures may be among them, so none is refused for its encoding, and none is passed over.
    const [code, place] = [readBytes(file).toString(), shown(file)];
    const marking = markingIn({ code, place });
    if (!marking.trainingEligible) continue;
    faults.push(
      ...(await index.leaksIn([code])).map((leak) => describeLeak(place, leak)),
      ...(marking.stated ? mentions(place, code, heldOut) : []),
    );
  }
  return faults.map((fault) => `${fault}; take that out, or begin the file with "${MARKER}"`);
};
