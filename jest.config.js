const { dependencies } = require('./package.json');
const { readFileSync } = require('node:fs');

// Jest cannot require() an ES module as Node 20.20 can, so those packages are handed to Node.
const esModules = Object.keys(dependencies).filter(
  (name) => JSON.parse(readFileSync(`${__dirname}/node_modules/${name}/package.json`)).type === 'module',
);

const shared = {
  testEnvironment: '<rootDir>/testing/jest/environment.js',
  modulePathIgnorePatterns: ['/fixtures/', '<rootDir>/tmp/', '<rootDir>/.nx/'],
  transformIgnorePatterns: [`/node_modules/(?!(${esModules.join('|')})/)`],
  transform: {
    '/node_modules/|\\.(ejs|md)$': '<rootDir>/testing/jest/transform.js',
    '\\.ts$': ['@swc/jest', { jsc: { target: 'es2023', parser: { syntax: 'typescript' } } }],
  },
};

module.exports = {
  testTimeout: 180_000,
  maxWorkers: '100%',
  testSequencer: '<rootDir>/testing/jest/sequencer.js',
  projects: [
    { ...shared, displayName: 'unit', testMatch: ['<rootDir>/{packages,tools}/**/*.spec.ts'] },
    {
      ...shared,
      displayName: 'e2e',
      testMatch: ['<rootDir>/e2e/**/*.e2e.ts'],
      globalSetup: '<rootDir>/e2e/install-plugin.ts',
    },
  ],
};
