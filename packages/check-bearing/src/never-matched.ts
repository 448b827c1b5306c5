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

const isIn = (folders: string[], path: string) => folders.some((folder) => path.startsWith(`${folder}/`));

/**
 * Lockfiles and what skf itself writes. A folder that people choose may hold their code too, so it hides only
 * the kinds of file that skf puts there. `own` names the compass, the judge's files and the report folder.
 */
export const neverMatched = (skillsFolders: string[], own: string[]) => (path: string) =>
  lockfile.test(path) ||
  /(^|\/)node_modules\//.test(path) ||
  isIn(ownFolders, path) ||
  (own.includes(path) && !canRead(path)) ||
  (/(^|\/)alignment\.(md|json|sarif|html)$/.test(path) && (own.includes('') || isIn(own, path))) ||
  (/(\.md|(?<!\/package)\.json)$/.test(path) && isIn(skillsFolders, path));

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
