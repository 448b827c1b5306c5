// The files that an accepted draft becomes: a prompt to hand over, or a standing skill.
import { SkfError } from '@skf/core/errors';
import type { FileChange } from '@skf/core/file-changes';
import { codeBlock, oneLine, plainText, truncate } from '@skf/core/safe-text';
import { template } from '@skf/core/template';
import { readText, withLineEnd } from '@skf/core/text-file';
import { agentSkillFolders } from '@skf/skill-store/agents';
import { openStore } from '@skf/skill-store/settings';
import { frontmatter, isSkillName, skillName } from '@skf/skill-store/skill-rules';
import { join } from 'node:path';
import type { VendorPromptDraft } from './draft';
import { digest, isBuiltIn } from './reference/snapshot';
import skillSource from './skill.ejs';

export interface PromptArtifact {
  /** The file that holds the payload and nothing else. */
  file: string;
  changes: FileChange[];
}

const longestPreview = 8000;

const withParameters = (
  { payload, parameters }: VendorPromptDraft,
  prompt: string,
  beside: string,
): FileChange[] => [
  { path: prompt, content: payload },
  ...(parameters ? [{ path: beside, content: `${JSON.stringify(parameters, null, 2)}\n` }] : []),
];

/** Named after its content, so one draft never replaces another. */
export function promptFile(draft: VendorPromptDraft): PromptArtifact {
  const stem = `tmp/forge/${draft.adapter}-${digest(JSON.stringify([draft.payload, draft.parameters])).slice(0, 8)}`;
  return { file: `${stem}.txt`, changes: withParameters(draft, `${stem}.txt`, `${stem}.json`) };
}

export function checkSkillName(name: string): void {
  if (!isSkillName(name))
    throw new SkfError(
      `"${name}" is not a valid skill name.`,
      `Use lower-case letters, digits and hyphens: --as-skill ${skillName(name)}`,
    );
}

const renderSkill = template(skillSource);

/** Agents act on SKILL.md as they load it, so it shows an inert copy, and the exact prompt lies beside it. */
export async function standingSkill(
  root: string,
  name: string,
  draft: VendorPromptDraft,
  force?: boolean,
): Promise<PromptArtifact> {
  const [page] = draft.provenance;
  const purpose = plainText(truncate(oneLine(draft.intent), 300)).replace(/\\?[<>]/g, '');
  const skill = renderSkill({
    ...draft,
    name,
    frontmatter: frontmatter(
      name,
      `A ready ${draft.adapter} prompt. Use when asked for this again: ${purpose}`,
    ),
    preview: draft.payload.length <= longestPreview && codeBlock(draft.payload, 'text'),
    proposed: draft.slots.filter(({ kind }) => kind === 'constitution').map(({ label }) => label),
    // A skill is committed, so it names no path of this machine.
    guide:
      !page || isBuiltIn(page) ? 'the facts built into skf' : page.source.replace(/^file:.*[\\/]|^web:/, ''),
  });
  const folders = agentSkillFolders(await openStore(root)).map((folder) => `${folder}/${name}`);
  const changes = folders.flatMap((folder) => [
    { path: `${folder}/SKILL.md`, content: skill },
    ...withParameters(draft, `${folder}/prompt.txt`, `${folder}/parameters.json`),
  ]);
  const differs = ({ path, content }: FileChange) => {
    const current = readText(join(root, path));
    return current !== undefined && withLineEnd(current, '\n') !== withLineEnd(String(content), '\n');
  };
  const taken = !force && changes.find(differs);
  if (taken)
    throw new SkfError(
      `${taken.path} exists, with other content.`,
      'Choose another name, or replace it with --force.',
    );
  return { file: `${folders[0]}/prompt.txt`, changes };
}
