import { folderSetting, readConfig } from '@skf/core/config';
import type { FileChange } from '@skf/core/file-changes';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ignoring } from './ignore-files';
import { registerInNxJson } from './nx-json';

const reportFolders = ['tmp/check-bearing', 'tmp/forge'];

/** What a workspace still lacks for skf to work in it. */
export async function registration(root: string): Promise<FileChange[]> {
  const config = await readConfig(root, { skills_output_folder: folderSetting('skills') });
  return [
    ...registerInNxJson(root),
    ...keptFolder(root, 'forge-memory'),
    ...ignoring(root, '.gitignore', reportFolders),
    ...ignoring(root, '.prettierignore', [config.skills_output_folder]),
  ];
}

/** Git drops an empty folder, so a placeholder carries it into clones. */
export function keptFolder(root: string, folder: string): FileChange[] {
  const path = `${folder}/.gitkeep`;
  return existsSync(join(root, path)) ? [] : [{ path, content: '' }];
}
