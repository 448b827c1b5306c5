// An agent's folder gets SKILL.md alone, with links back to the stored references. A symbolic link
// would not survive a checkout on Windows, and a full copy would multiply the references in git.
import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { withLineEnd } from '@skf/core/text-file';
import type { StoredSkill } from './stored-skills';

const seal = /\n<!-- skf:copy (\w+) .*-->\s*$/;
const digest = (text: string) =>
  createHash('sha256').update(withLineEnd(text, '\n').trim()).digest('hex').slice(0, 12);

export function agentCopy(skillText: string, { folder }: StoredSkill, copyFolder: string): string {
  const references = encodeURI(posix.relative(copyFolder, `${folder}/references`));
  const text = withLineEnd(skillText, '\n').replaceAll('](references/', () => `](${references}/`);
  return `${text}\n<!-- skf:copy ${digest(text)} Edit ${encodeURI(folder)}/SKILL.md instead, then run nx sync. -->\n`;
}

/** Whose a SKILL.md in an agent's folder is. */
export function ownerOfCopy(text: string): 'skf' | 'edited' | 'user' {
  const found = seal.exec(text);
  if (!found) return text.includes('<!-- skf:copy ') ? 'edited' : 'user';
  return found[1] === digest(text.slice(0, found.index)) ? 'skf' : 'edited';
}
