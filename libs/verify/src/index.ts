export { UnsoundToolchain } from './controls';
export { matches } from './oracle';
export * from './verifier';
