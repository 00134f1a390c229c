export { assertCapped, costOf, SPEND_CAP_HIT, worstCost } from './budget';
export {
  cardBeside,
  cardOf,
  cardOfRecording,
  digestsOf,
  type Card,
  type TrainingFiles,
  type TrainingSyntax,
} from './card';
export { Catalogue, fetchCatalogue } from './catalogue';
export * from './context';
export * from './conversation';
export * from './facts';
export * from './handover';
export * from './journal';
export * from './model';
export { PanelRules } from './panel';
export { fenced } from './prompt';
export * from './reach';
export * from './replay';
export * from './request';
export * from './roster';
export * from './sampler';
export * from './seeds';
export * from './source';
