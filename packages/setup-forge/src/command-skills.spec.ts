import { applyChanges } from '@skf/core/file-changes';
import { kebabCase } from '@skf/core/options-schema';
import { exportSkills } from '@skf/skill-store/export-skills';
import { skillProblems } from '@skf/skill-store/skill-rules';
import { readFiles, tempFolder, writeFiles } from '@skf/testing/folders';
import { checkout } from '@skf/testing/programs';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { commandSkills, installCommandSkills } from './command-skills';

const inCheckout = (file) => JSON.parse(readFileSync(join(checkout, file), 'utf8'));
const commands = { ...inCheckout('generators.json').generators, ...inCheckout('executors.json').executors };
const commandsIn = (text) => Array.from(text.matchAll(/(?:nx g skf:|-- skf )([a-z-]+)/g), ([, name]) => name);

/** Each flag in the text, with the word after it, must be an option of one of these commands. */
function expectFlagsOf(names, text) {
  const options = names.flatMap((name) => Object.entries(inCheckout(commands[name].schema).properties));
  for (const [, flag, value] of text.matchAll(/(?<!-)--([a-z-]{3,})(?: ([a-z\d-]+))?/g)) {
    if (['dry-run', 'no-interactive'].includes(flag)) continue;
    expect(options.map(([name]) => kebabCase(name))).toContain(flag);
    const [, option] = options.find(([name]) => kebabCase(name) === flag);
    if (option.enum && value) expect(option.enum).toContain(value);
  }
}

describe.each(Object.entries(commandSkills))('%s', (name, text) => {
  it('is a valid skill', () => {
    expect(parse(text.split('---')[1])).toEqual({ name, description: expect.stringContaining('Use ') });
    expect(skillProblems(name, text)).toEqual([]);
  });

  it('mentions only commands, flags and values that exist', () => {
    expect(commandsIn(text)).toContain(name.replace('skf-', ''));
    expectFlagsOf(commandsIn(text), text.replace(/^---$|\|---.*/gm, ''));
    for (const line of text.split('\n').filter((each) => commandsIn(each).length > 0))
      expectFlagsOf(commandsIn(line), line);
  });
});

it('installs for each agent, updates its own text around MANUAL notes, and keeps other edits', () => {
  const root = tempFolder();
  const store = { root, folder: 'skills', ides: ['claude', 'codex'] };
  const install = (text) => {
    const { changes, warnings } = installCommandSkills(store, { 'skf-x': text });
    return [applyChanges(root, changes).map(({ path }) => path), warnings];
  };
  const [claude, codex] = ['.claude/skills/skf-x/SKILL.md', '.agents/skills/skf-x/SKILL.md'];
  expect(install('# Old\n')).toEqual([[claude, codex], []]);
  expect(exportSkills(store).changes).toEqual([]);

  const installed = readFiles(root)[claude];
  const edited = installed.replace('# Old', '# Mine');
  writeFiles(root, {
    [claude]: installed.replace('-->\n', '-->\nOur note.\n').replaceAll('\n', '\r\n'),
    [codex]: edited,
  });
  expect(install('# Old\n')).toEqual([[], []]);
  expect(install('# New\n')).toEqual([[claude], [expect.stringContaining(`${codex} has your edits`)]]);
  expect(readFiles(root)).toEqual({
    [claude]: expect.stringMatching(/^# New\r\n[^]*\r\nOur note\.\r\n/),
    [codex]: edited,
  });
  expect(install('# New\n')[0]).toEqual([]);
});
