/** The estimands that may set an arm against itself in an earlier campaign. */
import { conformanceMoves, movedSince } from '../changes';
import { modelIn } from '../synopsis';
import { listOf } from '../words';
import type { Definition, Side } from './definition';
import { before, beside } from './sides';

/** The anchor control: why the model cannot be taken for the one that answered before. */
function driftFault({ model: now, cell }: Side, { model: then }: Side): string | undefined {
  if (now.identity_digest !== then.identity_digest) return `${now.id} is another model now`;
  if (now.anchors?.drifted) return `${now.id} has drifted, by its anchors`;
  // A recording that is the same file cannot have drifted.
  if (cell.arm.replayed && !now.anchors) return undefined;
  if (!now.anchors || !then.anchors)
    return `${now.id} has no anchors in both campaigns, so it may have drifted`;
  const wereCompared = now.anchors.score !== null || now.anchors.earlier_snapshots.length > 0;
  return wereCompared && now.anchors.same_since === then.anchors.same_since
    ? undefined
    : `the anchors do not show that ${now.id} has stayed the same model`;
}

export const E5: Definition = {
  title: 'Syntax-change effect',
  validity:
    'One model before and after a change of syntax, on problems whose statement and cases are ' +
    'unchanged, while its anchors show no drift. It is the effect of all that changed in the ' +
    'compiler and the context together, on a model that was not trained on either syntax.',
  tiers: ['T2'],
  conditions: ['C1', 'C3'],
  models: { noun: 'model that is not fine-tuned', fits: ({ tuned }) => !tuned },
  pair(a, evidence) {
    const b = before(a, evidence);
    const { model, language, condition } = a.cell.arm;
    if (!b) return `It needs an earlier campaign in which ${model} was complete.`;
    if (movedSince(b.campaign, language, evidence.history).length === 0)
      return `The syntax of ${language} has not moved since campaign ${b.campaign.campaign_id}.`;
    const moves = conformanceMoves(b.campaign, a.campaign, language);
    const notes = [
      moves.length > 0 && `Conformance results moved with the syntax: ${listOf(moves)}.`,
      a.model.anchors?.score === null && 'Only snapshots were compared, not anchor scores.',
    ].filter((note) => note !== false);
    const label = `${model}: ${language} ${condition}, new − old syntax`;
    return [{ a, b, label, withheld: driftFault(a, b), notes }];
  },
};

export const E6: Definition = {
  title: 'Drift cost',
  validity:
    "A model trained on an older syntax against its retrained successor, both on today's " +
    'syntax and on held-out problems that are fresh for both. Whatever else changed in the ' +
    'training is counted with the syntax.',
  fresh: true,
  tiers: ['T2', 'T3'],
  conditions: ['C0', 'C1', 'C2', 'C3'],
  models: {
    noun: "fine-tuned model that was trained on today's syntax",
    fits: ({ syntax_drift }) => syntax_drift === false,
  },
  pair(b, evidence) {
    const { model, language, condition } = b.cell.arm;
    const earlier = before(b, evidence);
    if (earlier?.model.syntax_drift) {
      const moved = movedSince(earlier.campaign, language, evidence.history).length > 0;
      const withheld = moved ? 'the syntax moved again between the two campaigns' : undefined;
      const label = `${model}: ${language} ${condition}, stale − retrained`;
      return [{ a: earlier, b, label, withheld }];
    }
    const isStaleKin = (id: string): boolean => {
      const { base, syntax_drift } = modelIn(b.campaign, id)!;
      return syntax_drift === true && base !== null && base === b.model.base;
    };
    const stale = beside(b, { model: isStaleKin });
    if (stale.length === 0)
      return `It needs ${model} as it was trained on an older syntax, in this campaign or its last.`;
    return stale.map((a) => ({
      a,
      b,
      label: `${a.model.id} − ${model}: ${language} ${condition}`,
    }));
  },
};
