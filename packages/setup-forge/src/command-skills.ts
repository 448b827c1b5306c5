import type { FileChange } from '@skf/core/file-changes';
import { lineEndOf, readText, withLineEnd } from '@skf/core/text-file';
import { agentSkillFolders } from '@skf/skill-store/agents';
import { generatedDigest, manualBlocks, withManualBlocks } from '@skf/skill-store/manual-text';
import type { SkillStore } from '@skf/skill-store/settings';
import { join } from 'node:path';
import chartCourse from './command-skills/skf-chart-course.md';
import checkBearing from './command-skills/skf-check-bearing.md';
import forgeCompass from './command-skills/skf-forge-compass.md';
import forge from './command-skills/skf-forge.md';
import forki from './command-skills/skf-forki.md';
import quickSkill from './command-skills/skf-quick-skill.md';

export const commandSkills = {
  'skf-quick-skill': quickSkill,
  'skf-check-bearing': checkBearing,
  'skf-chart-course': chartCourse,
  'skf-forge-compass': forgeCompass,
  'skf-forki': forki,
  'skf-forge': forge,
};

const notes = '<!-- [MANUAL:notes] -->\n<!-- [/MANUAL:notes] -->\n';
const seal = /^<!-- skf:command (\w+) .*-->/m;

/** The seal tells a later skf that the text is still its own, and may be replaced. */
function sealed(text: string, path: string): string {
  const advice = 'setup-forge keeps this file current. Put your own text between the MANUAL markers.';
  return `${text}\n${notes}\n<!-- skf:command ${generatedDigest(text, path)} ${advice} -->\n`;
}

const isUnedited = (text: string, path: string) =>
  seal.exec(text)?.[1] === generatedDigest(text.replace(seal, ''), path);

/** Gives each of the workspace's agents a skill for each skf command. An edited one is the user's. */
export function installCommandSkills(store: SkillStore, skills: Record<string, string> = commandSkills) {
  const folders = agentSkillFolders(store);
  const changes: FileChange[] = [];
  const warnings: string[] = [];
  for (const folder of folders) {
    for (const [name, source] of Object.entries(skills)) {
      const path = `${folder}/${name}/SKILL.md`;
      const fresh = sealed(withLineEnd(source, '\n'), path);
      const current = readText(join(store.root, path));
      if (current === undefined) changes.push({ path, content: fresh });
      else if (seal.exec(current)?.[1] === seal.exec(fresh)?.[1]) continue;
      else if (isUnedited(current, path)) {
        const updated = withManualBlocks(fresh, manualBlocks(current, path));
        changes.push({ path, content: withLineEnd(updated, lineEndOf(current)) });
      } else warnings.push(`${path} has your edits, so it stays. Delete it to get skf's current text.`);
    }
  }
  return { folders, changes, warnings };
}
