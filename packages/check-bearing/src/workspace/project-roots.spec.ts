import { projectRoots } from './project-roots';

const paths = ['', 'packages/a/', 'packages/a/fixtures/', 'packages/old/', 'apps/web/'].map(
  (folder) => `${folder}package.json`,
);
const rootsWith = (files) => [
  ...projectRoots([...paths, 'tools/project.json'], (path) => files[path]).keys(),
];

test.each([
  [{ 'package.json': '{ "workspaces": ["./packages/*/", "!packages/old", "apps/web"] }' }],
  [{ 'package.json': '{ "workspaces": { "packages": ["packages/a", "apps/**"] } }' }],
  [
    {
      'pnpm-workspace.yaml':
        '# ours\r\npackages:\r\n- \'packages/*\' # all\r\n\r\n- apps/{web,api}\r\n- "!**/old"\r\nother:\r\n- packages/**\r\n',
    },
  ],
  [{ 'pnpm-workspace.yaml': 'catalog:\n  a: 1\npackages: [packages/a, "apps/*"]' }],
  [{ 'lerna.json': '{ "packages": ["packages/a", "apps/*"] }' }],
])('finds the projects that %j declares, and no fixture', (files) => {
  expect(rootsWith(files)).toEqual(['packages/a', 'apps/web', 'tools']);
});

test('the root is a project only when it says so', () => {
  expect(rootsWith({ 'package.json': '{ "nx": {} }' })).toEqual(['.', 'tools']);
  expect(rootsWith({ 'package.json': '{ broken' })).toEqual(['tools']);
});
