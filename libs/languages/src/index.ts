export { carryOn, inTurn } from './batch';
export { isPutOff } from './company';
export * from './extraction';
export * from './language';
export { argumentsIn, stubFor, writerOf } from './notation';
export * from './registry';
export type { LanguageSettings } from './settings';
export { skeletonOf } from './skeleton';
export * from './toolchain';
