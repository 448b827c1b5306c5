import { readFiles, tempFolder } from '@skf/testing/folders';
import { chmodSync, lstatSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { applyChanges } from './file-changes';

it('writes only what differs, and removes the folders that it empties', () => {
  const root = tempFolder({ same: '1', old: '1', 'a/b/gone': '1' });
  const done = applyChanges(root, [
    { path: 'same', content: '1' },
    { path: 'old', content: '2' },
    { path: 'new/file', content: '3' },
    { path: 'a/b/gone', content: null },
    { path: 'never', content: null },
  ]);
  expect(done.map(({ action, path }) => `${action} ${path}`)).toEqual([
    'UPDATE old',
    'CREATE new/file',
    'DELETE a/b/gone',
  ]);
  expect(readFiles(root)).toEqual({ same: '1', old: '2', 'new/file': '3' });
  expect(readdirSync(root)).not.toContain('a');
});

it('changes nothing when one file cannot be written', () => {
  const root = tempFolder({ old: '1', blocker: 'a file' });
  const changes = ['old', 'fresh/a/one', 'fresh/two', 'blocker/three'].map((path) => ({
    path,
    content: '2',
  }));
  expect(() => applyChanges(root, changes)).toThrow(
    'Cannot write blocker/three: a file is where a folder should be',
  );
  expect(readdirSync(root).sort()).toEqual(['blocker', 'old']);
  expect(readFiles(root).old).toBe('1');
});

it('writes through a link and keeps the mode', () => {
  const root = tempFolder({ 'AGENTS.md': 'old' });
  chmodSync(join(root, 'AGENTS.md'), 0o600);
  symlinkSync('AGENTS.md', join(root, 'CLAUDE.md'));
  applyChanges(root, [{ path: 'CLAUDE.md', content: 'new' }]);
  expect(lstatSync(join(root, 'CLAUDE.md')).isSymbolicLink()).toBe(true);
  expect(readFiles(root)['AGENTS.md']).toBe('new');
  expect(statSync(join(root, 'AGENTS.md')).mode & 0o777).toBe(0o600);
});
