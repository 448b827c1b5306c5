import { applyChanges } from '@skf/core/file-changes';
import { openStore } from '@skf/skill-store/settings';
import { readFiles, tempFolder } from '@skf/testing/folders';
import { gitRepository } from '@skf/testing/git-repository';
import fc from 'fast-check';
import { registerInNxJson } from './nx-json';
import { registration } from './registration';

const registered = (nxJson) => registerInNxJson(tempFolder({ 'nx.json': nxJson })).content;
const init = async (root) => applyChanges(root, registration(await openStore(root)));

it.each([
  ['{\n}\n', '{\n  "plugins": ["skf/plugin"],\n  "sync": { "globalGenerators": ["skf:sync"] }\n}\n'],
  [
    '{\r\n\t"plugins": [\r\n\t\t"a" // first\r\n\t],\r\n\t"sync": {"globalGenerators": ["b",]} /* a, b */\r\n}',
    '{\r\n\t"plugins": [\r\n\t\t"a", // first\r\n\t\t"skf/plugin"\r\n\t],\r\n\t"sync": {"globalGenerators": ["b", "skf:sync",]} /* a, b */\r\n}',
  ],
  [
    '{ "plugins": [{ "plugin": "skf/plugin" }], "sync": { "applyChanges": true } }',
    '{ "plugins": [{ "plugin": "skf/plugin" }], "sync": { "applyChanges": true, "globalGenerators": ["skf:sync"] } }',
  ],
])('keeps the layout and comments of nx.json (%#)', (before, after) => {
  expect(registered(before)).toBe(after);
  expect(registered(after)).toBe(after);
});

it('changes no other value of any nx.json', () => {
  const names = fc.array(fc.string());
  const nxJson = fc.record(
    { a: fc.jsonValue(), plugins: names, sync: fc.record({ globalGenerators: names }, { requiredKeys: [] }) },
    { requiredKeys: [] },
  );
  fc.assert(
    fc.property(nxJson, fc.constantFrom(0, 2, '\t'), (data, indent) => {
      const text = JSON.stringify(data, null, indent);
      expect(JSON.parse(registered(text))).toEqual({
        ...JSON.parse(text),
        plugins: [...(data.plugins ?? []), 'skf/plugin'],
        sync: { globalGenerators: [...(data.sync?.globalGenerators ?? []), 'skf:sync'] },
      });
    }),
    { seed: 6, numRuns: 60 },
  );
});

it('names a key of the wrong shape', () => {
  expect(() => registered('{ "plugins": "a" }')).toThrow('nx.json: plugins must be an array');
  expect(() => registered(Buffer.from('{} // café', 'latin1'))).toThrow('must be UTF-8');
});

it('ignores the reports, keeps forge-memory in a clone, and changes nothing on a rerun', async () => {
  const { root, git, commit } = gitRepository();
  commit({
    '.gitignore': 'dist\r\n# tmp',
    '.prettierignore': '/.claude\n',
    '_bmad/skf/config.yaml': 'skills_output_folder: "{project-root}/docs/[skills]"',
  });
  await init(root);
  commit({ 'tmp/forge/a.md': '', 'tmp/check-bearing/a.md': '', 'tmp/mine.txt': '' });
  expect(git('ls-files', 'tmp', 'forge-memory').split('\n')).toEqual([
    'forge-memory/.gitkeep',
    'tmp/mine.txt',
  ]);
  expect(readFiles(root)['.gitignore']).toMatch(/^dist\r\n# tmp\r\n[^]*\/\r\n$/);
  expect(readFiles(root)['.prettierignore']).toBe(
    '/.claude\n\n# Written by skf\n/docs/\\[skills]/\n/.agents/skills/\n/.gemini/skills/\n',
  );
  expect(await init(root)).toEqual([]);
});

it.each(['tmp', '/tmp/', '**/tmp', 'tmp/*'])('leaves alone a .gitignore that has %s', async (line) => {
  expect((await init(tempFolder({ '.gitignore': line }))).map(({ path }) => path)).not.toContain(
    '.gitignore',
  );
});
