export { sandboxFault } from './bubblewrap';
export * from './job';
export * from './python';
export * from './sandbox';
