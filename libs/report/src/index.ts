export * from './comparison';
export * from './history';
export * from './html';
export * from './markdown';
export * from './monitor';
export * from './run-summary';
export * from './terminal';
export { counted, stratumName } from './words';
