import { tempFolder } from '@skf/testing/folders';
import { configFile, folderSetting, readConfig } from './config';

const read = (text) =>
  readConfig(tempFolder(text === undefined ? {} : { [configFile]: text }), {
    skills: folderSetting('skills'),
  });

it.each([
  [undefined, 'skills'],
  ['', 'skills'],
  ['# nothing yet\nskills:\n', 'skills'],
  ['\ufeffother: 1\r\nskills: "{project-root}/docs/skills/"\r\n', 'docs/skills'],
  ['skills: .\\.claude\\skills', '.claude/skills'],
])('reads %j', async (text, skills) => {
  expect(await read(text)).toEqual({ skills });
});

it.each([
  ['a: 1\nskills: ../elsewhere', 'config.yaml:2: skills: Name a folder inside the workspace'],
  ['skills: /etc', 'config.yaml:1: skills: Name a folder inside the workspace'],
  ['a: 1\na: 2', 'config.yaml:2: Map keys must be unique'],
  [`#${'x'.repeat(2 ** 20)}`, 'larger than the limit of 1 MB'],
])('refuses bad settings (%#)', async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});
