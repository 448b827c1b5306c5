import type { FileChange } from '@skf/core/file-changes';
import { readBytes, readText, withLineEnd } from '@skf/core/text-file';
import { join } from 'node:path';
import { agentCopy, ownerOfCopy } from './agent-copy';
import { agentContextFiles, agents, agentSkillFolders, distinctPaths } from './agents';
import { leftoverDrafts } from './killed-run';
import { sectionBody, withSection } from './managed-section';
import type { SkillStore } from './settings';
import { listSkills, namesIn, type StoredSkill } from './stored-skills';

export interface SkillExport {
  changes: FileChange[];
  /** Where agents now find the skills. */
  places: string[];
  /** Files that are the user's and were left alone. */
  warnings: string[];
}

/** Exports are on once the workspace is set up, names its agents, or has exported before. */
export const exportsAreOn = ({ root, ides }: SkillStore) =>
  ides.length > 0 ||
  /"skf:sync"/.test(readText(join(root, 'nx.json')) ?? '') ||
  agents.some(({ context }) => readText(join(root, context))?.includes('<!-- SKF:BEGIN'));

/**
 * The changes that show these skills, and no others, to the workspace's agents.
 * `pending` holds the changes to the skills themselves that are not on disk yet.
 */
export function exportSkills(
  store: SkillStore,
  skills = listSkills(store),
  pending: FileChange[] = [],
): SkillExport {
  const unsaved = new Map(pending.map(({ path, content }) => [path, content?.toString()]));
  const read = (path: string) => (unsaved.has(path) ? unsaved.get(path) : readText(join(store.root, path)));
  const sorted = skills.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const folders = distinctPaths(store.root, [store.folder, ...agentSkillFolders(store)]).slice(1);
  const files = agentContextFiles(store);
  const result: SkillExport = { changes: [], places: [...folders, ...files], warnings: [] };

  // The places of agents that are no longer used are visited too, to clear them.
  for (const folder of distinctPaths(store.root, [
    store.folder,
    ...folders,
    ...agents.map(({ skills }) => skills),
  ]).slice(1)) {
    exportCopies(store, folder, folders.includes(folder) ? sorted : [], read, result);
  }
  const snippets = sorted.map(({ name, folder }) => ({
    name,
    text: read(`${folder}/context-snippet.md`) ?? name,
  }));
  for (const path of distinctPaths(store.root, [...files, ...agents.map(({ context }) => context)])) {
    result.changes.push(...leftoverDrafts(store, ['.'], path));
    const bytes = readBytes(join(store.root, path)) ?? Buffer.alloc(0);
    const wanted = files.includes(path) && skills.length > 0;
    const content = withSection(bytes, wanted ? sectionBody(snippets, store.folder) : undefined, path);
    if (!content.equals(bytes)) result.changes.push({ path, content: content.length > 0 ? content : null });
  }
  return result;
}

function exportCopies(
  store: SkillStore,
  folder: string,
  skills: StoredSkill[],
  read: (path: string) => string | undefined,
  { changes, warnings }: SkillExport,
): void {
  const byName = new Map(skills.map((skill) => [skill.name, skill]));
  for (const name of new Set([...byName.keys(), ...namesIn(join(store.root, folder))])) {
    const path = `${folder}/${name}/SKILL.md`;
    changes.push(...leftoverDrafts(store, [`${folder}/${name}`], 'SKILL.md'));
    const skill = byName.get(name);
    const original = skill && read(`${skill.folder}/SKILL.md`);
    const copy = original ? agentCopy(original, skill, `${folder}/${name}`) : undefined;
    const current = read(path);
    if ((current && withLineEnd(current, '\n')) === copy) continue;
    const owner = current === undefined ? 'skf' : ownerOfCopy(current);
    if (owner === 'skf') changes.push({ path, content: copy ?? null });
    else if (owner === 'edited')
      warnings.push(
        `${path} was edited, so it is left as it is. Move the edit into the MANUAL section of ${store.folder}/${name}/SKILL.md and delete the copy.`,
      );
    else if (skill)
      warnings.push(
        `${path} is not skf's, so it is left as it is. Give skf's skill another name with --name.`,
      );
  }
}
