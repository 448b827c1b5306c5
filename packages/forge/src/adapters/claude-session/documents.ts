import type { ContractElement } from '../../contract';
import { listed } from '../../intent/phrase';
import type { ResolvedIntentIR } from '../../intent/resolve-intent';
import { slotId } from '../../slots';
import type { WorkspaceContext } from '../../workspace-context';

function workspaceFacts({ name, project }: WorkspaceContext): string {
  const opening = `This is the Nx workspace${name ? ` ${name}` : ''}. Run its tasks with: nx run PROJECT:TARGET.`;
  if (!project) return `${opening}\nList its projects with: nx show projects.`;
  const dependencies = project.dependencies.map((each) => `${each.name} (${each.root})`);
  return [
    opening,
    `The work is in the project ${project.name}, at ${project.root}.`,
    project.targets.length > 0 && `Its targets: ${project.targets.join(', ')}.`,
    dependencies.length > 0 && `It depends on ${listed(dependencies)}.`,
  ]
    .filter(Boolean)
    .join('\n');
}

/** What a new session cannot know: one slot for each document. The label is the document's source. */
export function documentSlots(
  { coordinates }: ResolvedIntentIR,
  workspace: WorkspaceContext,
): ContractElement[] {
  const { project, decisions, skills, files } = workspace;
  const proposed = (
    id: string,
    label: string,
    lines: string[] | undefined,
    why: string,
  ): ContractElement => ({
    id,
    label,
    optional: true,
    stated: coordinates[id],
    proposal: lines?.length ? { value: lines.join('\n'), why } : undefined,
  });
  const directions = project?.directions.map(
    ({ id, name, rules }) => `- ${id} ${name}${rules.length > 0 ? `: ${rules.join('; ')}` : ''}`,
  );
  return [
    ...files.map(({ path, text }) => ({
      id: `file-${slotId(path)}`,
      label: path,
      optional: true,
      stated: { value: text, words: [path], given: true },
    })),
    proposed('context', 'Context', undefined, ''),
    proposed('workspace', 'Workspace', [workspaceFacts(workspace)], 'read from the workspace'),
    proposed('directions', 'Compass directions', directions, 'the compass directions in scope'),
    proposed(
      'decisions',
      'Past decisions',
      decisions.map(({ text, place }) => `- ${text} (${place})`),
      'recorded decisions that share words with the request',
    ),
    proposed(
      'skills',
      'Skills to read',
      skills.map(({ library, file }) => `- ${library}: ${file}`),
      'skills for libraries that the request names or the project uses',
    ),
  ];
}
