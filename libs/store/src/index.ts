export { bundleBytes, openBundle, seal, type Sealed } from './bundle';
export * from './git-branch';
export * from './history';
export * from './keygen';
export * from './keys';
export { libsqlStore, URL_VARIABLE } from './libsql';
export type { SharedStore } from './shared';
export * from './store';
export * from './trust';
