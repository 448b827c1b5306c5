import { scopeTest } from '@skf/core/compass/scope';

/** Code that the repository holds but the team does not steer: fixtures, templates, examples, build output. */
export const isSample = (path: string) =>
  /(^|\/)(\w*fixtures\w*|__snapshots__|examples?|samples|templates|vendor|public|assets|third[_-]party|dist|\.yarn)\/|(^|\/)(generators|schematics)\/.*files[^/]*\/|\.min\.js$/.test(
    path,
  );

/** What runs only while a project is built or tested, as globs, so that a scope can leave out the same files. */
const toolingGlobs = [
  '**/*.{spec,test,cy,e2e,stories,config,conf,setup}.*',
  '**/{test-setup,setup-tests,setupTests}.*',
  '**/{__tests__,__mocks__,test,tests,mocks,e2e,scripts,tools,.storybook}/**',
];

export const isTooling = scopeTest(toolingGlobs);

export const withoutTooling = toolingGlobs.map((glob) => `!${glob}`);
