import { openStore } from '@skf/skill-store/settings';
import { readFiles, tempFolder, writeFiles } from '@skf/testing/folders';
import { quickSkill } from '../quick-skill';
import { planStoring, writePlanned } from '../store-skills';
import { auditSkill } from './audit-skill';
import { auditText } from './audit-text';

const before = `
export function kept(a: string): number { return 1; }
export function gone(): void {}
export function grows(a: string): void {}
export function aging(): void {}
class Base { save(): void {} load(): void {} }
export class Store extends Base { size(): number { return 0; } }`;

async function audit(changed) {
  const root = tempFolder({
    'lib/package.json': { name: 'lib', main: 'index.ts' },
    'lib/index.ts': before,
    'app/a.ts': "// gone\nimport { gone as g, kept, Store } from 'lib';\n\ng(kept(''));",
    'tool.js': "const lib = require('lib');\nlib.gone();",
    'app/b.ts': "import { kept } from 'lib';\nopen().load();",
    'app/other.ts': "import { gone } from 'library';\ngone();",
  });
  const workspace = {
    store: await openStore(root),
    cwd: root,
    offline: true,
    projects: { lib: 'lib', app: 'app' },
  };
  const batch = await quickSkill(workspace, { target: 'lib' });
  await writePlanned(workspace.store, () => planStoring(workspace, batch));
  writeFiles(root, changed);
  return auditSkill(workspace, 'lib', undefined, Object.keys(readFiles(root)));
}

it('lists each kind of change, with the imports that it touches', async () => {
  const report = await audit({
    'lib/index.ts': before
      .replace('gone', 'fresh')
      .replace('grows(a: string', 'grows(a: string, b?: 1')
      .replace('export function aging', '/** @deprecated Use kept. */ $&')
      .replace('load(): void {}', ''),
  });
  expect(report.overall).toBe('CRITICAL');
  expect(
    report.changes
      .map(({ severity, change, name, member = '' }) => `${severity} ${change} ${name} ${member}`.trim())
      .sort(),
  ).toEqual([
    'CRITICAL removed Store load',
    'CRITICAL removed gone',
    'HIGH deprecated aging',
    'MEDIUM added fresh',
    'MEDIUM changed grows',
  ]);
  expect(report.changes.find(({ name }) => name === 'gone').imports).toEqual([
    { project: 'app', file: 'app/a.ts', line: 2, uses: [4] },
    { project: null, file: 'tool.js', line: 1, uses: [2] },
  ]);
  expect(report.changes.find(({ member }) => member === 'load').imports).toEqual([
    { project: 'app', file: 'app/b.ts', line: 1, uses: [2] },
  ]);
  expect(auditText(report)).toContain('CRITICAL gone (lib): removed\n    app: app/a.ts:2 (used on line 4)');
});

it('finds no change in another layout, format or body, only moved citations', async () => {
  const report = await audit({
    'lib/index.ts': "export * from './moved';",
    'lib/moved.ts': before
      .replace('a: string', '\n  a:string, // why\n')
      .replace('return 1', 'return 2')
      .replace('load(): void {}', '')
      .replace('size()', 'load(): void {} size()'),
  });
  expect(report).toMatchObject({ overall: 'CLEAN', changes: [] });
  expect(report.citations.wrong).toContainEqual({
    module: 'lib',
    name: 'kept',
    cited: 'index.ts:2',
    declared: 'moved.ts:2',
  });
});
