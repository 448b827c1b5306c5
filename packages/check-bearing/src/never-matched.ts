import { canRead } from '@skf/code-reader/matching/read-source';
import { blankOut } from '@skf/code-reader/matching/source-file';
import { reportFolder, workspaceProject } from '@skf/core/compass/defaults';
import { configFile, folderSetting } from '@skf/core/config';
import { parseYaml } from '@skf/core/yaml-data';
import * as v from 'valibot';

const lockfile =
  /(^|\/)((package-lock|npm-shrinkwrap)\.json|pnpm-lock\.yaml|bun\.lockb|go\.sum|pylock(\.[^/]+)?\.toml|[^/]+\.lock)$/;
const exportedSkills = ['.claude', '.agents', '.cursor', '.github', '.gemini'].map(
  (agent) => `${agent}/skills`,
);
const ownFolders = [
  workspaceProject.root,
  'forge-data',
  '.harnish',
  '_bmad',
  reportFolder,
  ...exportedSkills,
];
const skillsSetting = v.object({ skills_output_folder: folderSetting('skills') });

export const skillsFolderIn = (config = '') =>
  parseYaml(config, skillsSetting, { file: configFile }).data.skills_output_folder;

/** Lockfiles, what skf itself writes, and these further files and folders. */
export function neverMatched(more: string[]): (path: string) => boolean {
  const folders = [...ownFolders, ...more].map((folder) => `${folder}/`);
  return (path) =>
    lockfile.test(path) ||
    /(^|\/)node_modules\//.test(path) ||
    more.includes(path) ||
    folders.some((folder) => path.startsWith(folder));
}

/** The first key of a file of the judge's questions, which lies wherever the user asked for it. */
export const briefsKey = 'skf_briefs';
export const isBriefs = (text: string) => text.startsWith(`{\n  "${briefsKey}":`);

/** skf writes no section into source code, so markers there hide nothing. */
export function withoutManagedSection(path: string, text: string): string {
  if (!canRead(path) && isBriefs(text)) return '';
  const start = canRead(path) ? -1 : text.indexOf('<!-- SKF:BEGIN');
  const end = start < 0 ? -1 : text.indexOf('<!-- SKF:END', start);
  return end < 0 ? text : blankOut(text, [{ start, end }]);
}
