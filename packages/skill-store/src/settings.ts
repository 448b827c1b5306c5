import { folderSetting, readConfig } from '@skf/core/config';
import * as v from 'valibot';

/** A workspace's skills: where they are kept, and which agents they are for. */
export interface SkillStore {
  root: string;
  /** From the root, with forward slashes. */
  folder: string;
  /** From `ides` in the config. Where it is empty, agents are detected. */
  ides: string[];
}

export async function openStore(root: string): Promise<SkillStore> {
  const config = await readConfig(root, {
    skills_output_folder: folderSetting('skills'),
    ides: v.nullish(
      v.union([v.array(v.string()), v.string()], 'List agent names, such as [claude-code, codex]'),
      [],
    ),
  });
  const ides = [config.ides].flat().flatMap((names) => names.split(','));
  return { root, folder: config.skills_output_folder, ides };
}
