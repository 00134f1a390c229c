export * from './comparison';
export * from './history';
export * from './html';
export * from './markdown';
export * from './monitor';
export * from './run-summary';
export * from './terminal';
export { bracket, counted, few, level, points, signed, stratumName, UNMEASURED } from './words';
