// No test may reach the store that the developer's own shell names.
delete process.env.VOX_DB_URL;

export default {
  extensionsToTreatAsEsm: ['.ts'],
  transform: {
    '\\.ts$': ['@swc/jest', { jsc: { parser: { syntax: 'typescript' }, target: 'es2022' } }],
  },
  moduleNameMapper: {
    '^@langbench/testing$': '<rootDir>/tools/testing/index.ts',
    '^@langbench/(\\w+)/(\\w+)$': '<rootDir>/libs/$1/src/$2.ts',
    '^@langbench/(.*)$': '<rootDir>/libs/$1/src/index.ts',
  },
  roots: ['<rootDir>/libs', '<rootDir>/tools'],
  testMatch: ['**/*.spec.ts'],
  testTimeout: 180_000,
};
