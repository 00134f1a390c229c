/** The shape of the campaign. The Nx plugin loads this on every command, so it imports nothing. */

export const STATE_FOLDER = '.langbench';
export const OUTPUT_FOLDER = `${STATE_FOLDER}/stages`;

export type StageName =
  | 'identity'
  | 'fingerprint'
  | 'validate-refs'
  | 'sample'
  | 'verify'
  | 'feedback'
  | 'score'
  | 'publish'
  | 'marginal';

interface StageNode {
  description: string;
  after: StageName | null;
  /** The earlier outputs on which its own depend, or null for a stage that always runs. */
  reads: string[] | null;
}

const identity = (...names: string[]): string[] =>
  ['harness', ...names].map((name) => `identity/${name}.json`);

export const GRAPH: Record<StageName, StageNode> = {
  identity: {
    description:
      'Digest the toolchains, models, problems and preregistration, and name the campaign.',
    after: null,
    reads: null,
  },
  fingerprint: {
    description: 'Hash how each toolchain reads the probes.',
    after: 'identity',
    reads: identity('toolchains', 'probes'),
  },
  'validate-refs': {
    description:
      'Check the references and the integrity of the corpus, before any model is called.',
    after: 'fingerprint',
    reads: identity(
      'toolchains',
      'corpus',
      'documents',
      'probes',
      'conformance',
      'preregistration',
    ),
  },
  sample: {
    description: 'Draw n replies to each problem in each arm.',
    after: 'validate-refs',
    reads: identity('arms', 'campaign', 'corpus', 'preregistration', 'retry-sample'),
  },
  verify: {
    description: 'Give each reply its verdict, in the sandbox.',
    after: 'sample',
    reads: [
      ...identity(
        'toolchains',
        'probes',
        'conformance',
        'arms',
        'corpus',
        'preregistration',
        'retry-verify',
      ),
      'sample/*',
    ],
  },
  feedback: {
    description: "Let each model answer the compiler's diagnostics, if that is preregistered.",
    after: 'verify',
    reads: [
      ...identity(
        'toolchains',
        'conformance',
        'arms',
        'corpus',
        'preregistration',
        'retry-feedback',
      ),
      'verify/*',
    ],
  },
  score: {
    description: 'Compute the metrics, and test the preregistered claims.',
    after: 'feedback',
    reads: [
      ...identity('preregistration', 'campaign', 'history'),
      'fingerprint/*',
      'validate-refs/*',
      'sample/arms.json',
      'verify/*.scorecard.json',
      'feedback/*.scorecard.json',
    ],
  },
  publish: {
    description: 'Sign the bundle, store its rows and print the summary.',
    after: 'score',
    reads: null,
  },
  // A branch that `campaign` does not take.
  marginal: {
    description: 'Find which cheaper checks catch wrong candidates, on held-out problems.',
    after: 'verify',
    reads: [...identity('toolchains', 'corpus', 'preregistration'), 'verify/*'],
  },
};

/** What a share does for its arms, in one process. `join` then stands in for these stages. */
export const ARM_STAGES = ['sample', 'verify', 'feedback'] as const;
export type ArmStage = (typeof ARM_STAGES)[number];

export const isArmStage = (name: string | null | undefined): boolean =>
  ARM_STAGES.some((stage) => stage === name);

/** The most jobs that a GitHub Actions matrix may have. */
export const MOST_SHARES = 256;

/** All that those stages read, besides each other's outputs. */
export const SHARE_READS = [
  ...new Set(ARM_STAGES.flatMap((stage) => GRAPH[stage].reads ?? [])),
].filter((file) => !isArmStage(file.split('/')[0]));

/** Both a share's target and its folder among the outputs. */
export const shareName = (number: number): string => `share-${number}`;
