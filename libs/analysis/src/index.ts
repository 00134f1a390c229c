export { isSameStratum } from './cells';
export { historyAfter } from './history';
export { metricsOf, talliesByProblem, type Metrics } from './metrics';
export { ArmOutcomes, outcomesOf } from './outcomes';
export * from './pairs';
export * from './power-table';
export * from './score';
export type { Circumstances } from './synopsis';
