export * from './conformance';
export * from './corpus';
export { isOneProblem, sourcesIn } from './formats/folders';
export * from './formats/problem-file';
export * from './leakage/leaks';
export * from './problem';
export * from './results';
export * from './samples';
export { argumentsFault, resultFault } from './signature';
