import { errorMessage, SkfError } from '@skf/core/errors';
import { readText } from '@skf/core/text-file';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { formatVersion, metadataSchema, type Metadata } from './metadata';
import type { SkillStore } from './settings';

export interface StoredSkill {
  name: string;
  /** From the workspace root. */
  folder: string;
  metadata: Metadata;
}

/** The skill that skf wrote under this name, or undefined where the folder is missing or someone else's. */
export function readSkill(store: SkillStore, name: string): StoredSkill | undefined {
  const folder = `${store.folder}/${name}`;
  const file = `${folder}/metadata.json`;
  const text = readText(join(store.root, file));
  if (!text?.includes('"format_version"') || !text.includes('"quick-skill"')) return undefined;
  const damaged = (cause: string) =>
    new SkfError(
      `${file} cannot be read: ${cause}`,
      'Restore it from git, or delete it and run quick-skill with --force.',
    );
  let data: { format_version?: number };
  try {
    data = JSON.parse(text) as typeof data;
  } catch (error) {
    throw damaged(errorMessage(error));
  }
  if (Number(data.format_version) > formatVersion)
    throw new SkfError(`${file} was written by a newer skf.`, 'Upgrade skf.');
  const result = v.safeParse(metadataSchema, data);
  if (!result.success) throw damaged(`${v.getDotPath(result.issues[0])}: ${result.issues[0].message}`);
  return { name, folder, metadata: result.output };
}

export function namesIn(folder: string): string[] {
  return existsSync(folder) && statSync(folder).isDirectory() ? readdirSync(folder).sort() : [];
}

/** Every skill that skf wrote, by name. */
export const listSkills = (store: SkillStore): StoredSkill[] =>
  namesIn(join(store.root, store.folder)).flatMap((name) => readSkill(store, name) ?? []);

/** A skill by its own name, its package's or its project's. */
export function findSkill(store: SkillStore, name: string): StoredSkill {
  const skills = listSkills(store);
  const skill =
    skills.find((each) => each.name === name) ??
    skills.find(({ metadata }) => metadata.source_package === name || metadata.source_target === name);
  if (skill) return skill;
  throw new SkfError(
    `${store.folder}/ holds no skill named "${name}" that skf wrote.`,
    skills.length > 0
      ? `Choose from: ${skills.map((each) => each.name).join(', ')}.`
      : 'Write one with: nx g skf:quick-skill <package>',
  );
}
