import { applyChanges } from '@skf/core/file-changes';
import { readFiles, tempFolder, writeFiles } from '@skf/testing/folders';
import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { exportSkills } from './export-skills';
import { openStore } from './settings';
import { removeSkill, saveSkill } from './skill-changes';
import { findSkill, listSkills } from './stored-skills';

const slot = '<!-- [MANUAL:notes] -->\n<!-- [/MANUAL:notes] -->';
const manual = (id, text) => `<!-- [MANUAL:${id}] -->\n${text}\n<!-- [/MANUAL:${id}] -->`;

function draft(body = 'first', reference = 'references/api.md') {
  const words = [
    'version',
    'source_authority',
    'source_repo',
    'source_package',
    'language',
    'confidence',
    'source_version',
    'source_target',
  ];
  return {
    metadata: {
      ...Object.fromEntries(words.map((key) => [key, 'x'])),
      name: 'lib',
      generated_by: 'quick-skill',
      exports_count: 1,
      format_version: 1,
      follows: 'nothing',
    },
    files: { [reference]: '# API\n', 'context-snippet.md': 'lib: a\n  → skills/lib/SKILL.md\n' },
    page: ['# lib ', `\n\n## Usage\n\n${body} [api](${reference})\n\n## Notes\n\n${slot}\n`],
  };
}

async function workspace(files = {}) {
  const store = await openStore(tempFolder(files));
  const read = (path) => readFiles(store.root)[path];
  return {
    store,
    read,
    save: (made = draft(), force = false) => applyChanges(store.root, saveSkill(store, made, force).changes),
    exported: () => applyChanges(store.root, exportSkills(store).changes).map(({ path }) => path),
    edit: (path, change) => writeFiles(store.root, { [path]: change(read(path)) }),
  };
}

afterEach(() => jest.useRealTimers());

describe('saving', () => {
  it('changes nothing on a later day, and dates a real change', async () => {
    const { save, read } = await workspace();
    save();
    jest.useFakeTimers({ now: new Date('2099-05-05') });
    expect(save()).toEqual([]);
    save(draft('second'));
    expect(read('skills/lib/SKILL.md')).toContain('# lib 2099-05-05');
  });

  it('keeps MANUAL text where it stood, also from a reference that is gone', async () => {
    const { save, read, edit } = await workspace();
    save();
    edit('skills/lib/SKILL.md', (text) =>
      text
        .replace(slot, () => manual('notes', "Mine: $& $'"))
        .replace('## Notes', `${manual('usage', '## My heading')}\n\n## Notes`),
    );
    edit('skills/lib/references/api.md', (text) => `${text}\n${manual('api', 'On the API')}\n`);
    save(draft('second', 'references/api-1.md'));
    expect(read('skills/lib/SKILL.md')).toMatch(
      /second[^]*My heading[^]*## Notes[^]*Mine: \$& \$'[^]*On the API/,
    );
    expect(read('skills/lib/references/api.md')).toBeUndefined();
    expect(save(draft('second', 'references/api-1.md'))).toEqual([]);
  });

  it('takes CRLF for no edit, and keeps it', async () => {
    const { store, save, read, edit } = await workspace();
    save();
    for (const path of Object.keys(readFiles(store.root)))
      edit(path, (text) => text.replaceAll('\n', '\r\n'));
    expect(save()).toEqual([]);
    save(draft('second'));
    expect(read('skills/lib/SKILL.md')).toContain('## Usage\r\n\r\nsecond');
  });

  it('refuses to lose an edit or a stranger’s skill without force', async () => {
    const { save, read, edit } = await workspace({ 'skills/lib/SKILL.md': 'By hand' });
    expect(save).toThrow('skills/lib holds a skill that skf did not write');
    save(draft(), true);
    edit('skills/lib/SKILL.md', (text) => text.replace('first', 'mine'));
    expect(save).toThrow('skills/lib/SKILL.md: edited outside the MANUAL markers');
    expect(read('skills/lib/SKILL.md')).toContain('mine');
  });

  it('refuses a marker without its partner, even with force', async () => {
    const { save, edit } = await workspace();
    save();
    edit('skills/lib/SKILL.md', (text) => text.replace('<!-- [/MANUAL:notes] -->', 'Mine'));
    expect(() => save(draft(), true)).toThrow(/SKILL.md:9: the marker .* has no partner/);
  });

  it('finishes what a killed run began', async () => {
    const { store, save } = await workspace({
      'skills/lib/references/api.md': '# API\n',
      'skills/lib/.SKILL.md.1.skf-draft': '# li',
    });
    expect(listSkills(store)).toEqual([]);
    save();
    expect(Object.keys(readFiles(store.root)).join()).not.toContain('draft');
    expect(listSkills(store)).toHaveLength(1);
  });

  it('takes nothing that a killed run wrote for an edit, though the source has moved on', async () => {
    const { store, save, exported } = await workspace({ '.AGENTS.md.1.skf-draft': 'half' });
    save();
    for (const { path, content } of saveSkill(store, draft('second', 'references/api-1.md')).changes)
      if (content)
        writeFiles(store.root, { [path.replace('metadata.json', '.metadata.json.1.skf-draft')]: content });
    save(draft('third'));
    exported();
    expect(Object.keys(readFiles(store.root)).join()).not.toMatch(/draft|api-1/);
  });
});

describe('removing', () => {
  it('deletes only what skf wrote', async () => {
    const { store, save, edit } = await workspace({ 'skills/lib/scripts/mine.sh': 'true' });
    save();
    edit('skills/lib/SKILL.md', (text) => text.replace(slot, manual('notes', 'Mine')));
    applyChanges(store.root, removeSkill(store, findSkill(store, 'lib')));
    expect(readFiles(store.root)).toEqual({
      'skills/lib/MANUAL.md': `${manual('notes', 'Mine')}\n`,
      'skills/lib/scripts/mine.sh': 'true',
    });
  });

  it('refuses metadata that points outside the skill, or that a newer skf wrote', async () => {
    const { store, save, edit } = await workspace();
    save();
    edit('skills/lib/metadata.json', (text) => text.replace('references/api.md', '../../package.json'));
    expect(() => findSkill(store, 'lib')).toThrow('skills/lib/metadata.json cannot be read');
    edit('skills/lib/metadata.json', (text) => text.replace('"format_version": 1', '"format_version": 2'));
    expect(() => findSkill(store, 'lib')).toThrow('written by a newer skf');
  });
});

describe('exporting', () => {
  it.each([
    [{}, ['.agents/skills/lib/SKILL.md', 'AGENTS.md']],
    [{ 'CLAUDE.md': '# Hi\n' }, ['.claude/skills/lib/SKILL.md', 'CLAUDE.md']],
    [
      { 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': '' },
      ['.agents/skills/lib/SKILL.md', '.claude/skills/lib/SKILL.md', 'AGENTS.md'],
    ],
    [
      { 'CLAUDE.md': '', '_bmad/skf/config.yaml': 'ides: [Gemini CLI]' },
      ['.gemini/skills/lib/SKILL.md', 'GEMINI.md'],
    ],
    [{ '_bmad/skf/config.yaml': 'ides: claude-code\nskills_output_folder: .claude/skills' }, ['CLAUDE.md']],
  ])('reaches the agents of %j, once', async (files, paths) => {
    const { save, exported } = await workspace(files);
    save();
    expect(exported()).toEqual(paths);
    expect(exported()).toEqual([]);
  });

  it('gives a copy links that lead to the references', async () => {
    const { store, save, exported, read } = await workspace({ 'AGENTS.md': '' });
    symlinkSync('AGENTS.md', join(store.root, 'CLAUDE.md'));
    save();
    expect(exported()).not.toContain('CLAUDE.md');
    const [, link] = /\]\((.+)\)/.exec(read('.claude/skills/lib/SKILL.md'));
    expect(existsSync(join(store.root, '.claude/skills/lib', link))).toBe(true);
  });

  it('leaves the user’s own skills and edited copies alone', async () => {
    const { store, save, exported, edit } = await workspace({
      'AGENTS.md': '',
      '.claude/skills/lib/SKILL.md': 'Mine',
    });
    save();
    exported();
    edit('.agents/skills/lib/SKILL.md', (text) => text.replace('first', 'edited'));
    save(draft('second'));
    expect(exportSkills(store)).toMatchObject({
      changes: [],
      warnings: [expect.stringContaining('was edited'), expect.stringContaining("is not skf's")],
    });
    expect(exportSkills(store, []).changes.map(({ path }) => path)).toEqual(['AGENTS.md', 'CLAUDE.md']);
  });
});
