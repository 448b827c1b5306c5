import { scopeTest } from '@skf/core/compass/scope';

/** Code that the repository holds but the team does not steer: fixtures, templates, examples, build output. */
export const isSample = (path: string) =>
  /(^|\/)(\w*fixtures\w*|__snapshots__|examples?|samples|templates|vendor|public|assets|third[_-]party|dist|\.yarn)\/|(^|\/)(generators|schematics)\/.*files[^/]*\/|\.min\.js$/.test(
    path,
  );

/** What is no part of a project's own bundle, such as its tests and build scripts, as globs, so that a scope can leave out the same files. */
const toolingGlobs = [
  '**/*.{spec,test,cy,e2e,stories,config,conf,setup}.*',
  '**/{test-setup,setup-tests,setupTests}.*',
  '**/{__tests__,__mocks__,test,tests,mocks,e2e,scripts,tools,public,assets,.storybook}/**',
];

export const isTooling = scopeTest(toolingGlobs);

export const withoutTooling = toolingGlobs.map((glob) => `!${glob}`);
