import { reportFolder, workspaceProject } from '@skf/core/compass/defaults';
import type { FileChange } from '@skf/core/file-changes';
import { agents } from '@skf/skill-store/agents';
import type { SkillStore } from '@skf/skill-store/settings';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ignoring } from './ignore-files';
import { registerInNxJson } from './nx-json';

/** The last is where the command skills tell agents to keep their working files. */
const reportFolders = [reportFolder, 'tmp/forge', 'tmp/skf'];

/** What a workspace needs for skf to work in it. */
export function registration({ root, folder }: SkillStore): FileChange[] {
  return [
    registerInNxJson(root),
    ...keptFolder(root, workspaceProject.root),
    ...ignoring(root, '.gitignore', reportFolders),
    // A formatter's changes to a skill would look like the user's edits.
    ...ignoring(root, '.prettierignore', [folder, ...agents.map(({ skills }) => skills)]),
  ];
}

/** Git drops an empty folder, so a placeholder carries it into clones. */
export const keptFolder = (root: string, folder: string) => fileIfAbsent(root, `${folder}/.gitkeep`, '');

export const fileIfAbsent = (root: string, path: string, content: string): FileChange[] =>
  existsSync(join(root, path)) ? [] : [{ path, content }];
