// What the workspace knows that a prompt for a coding agent could use.
import type { ProjectGraph } from '@nx/devkit';
import { SkfError } from '@skf/core/errors';
import { parseJson } from '@skf/core/json-data';
import { decisionLink } from '@skf/core/memory/decision';
import { searchDecisions } from '@skf/core/memory/search';
import { oneLine, truncate } from '@skf/core/safe-text';
import { megabyte, readText } from '@skf/core/text-file';
import { openStore } from '@skf/skill-store/settings';
import { listSkills } from '@skf/skill-store/stored-skills';
import { basename, join, resolve } from 'node:path';
import type { ProjectContext } from './project-context';

export interface WorkspaceContext {
  name?: string;
  project?: ProjectContext;
  /** The files named by --context. */
  files: { path: string; text: string }[];
  decisions: { text: string; place: string }[];
  skills: { library: string; file: string }[];
  /** The instructions that every Claude Code session in this workspace inherits. */
  outputStyle?: string;
  /** What could not be read. */
  warnings: string[];
}

export interface WorkspaceRequest {
  root: string;
  intent: string;
  project?: string;
  context?: string[];
  graph(): Promise<ProjectGraph>;
}

export const noWorkspace: WorkspaceContext = { files: [], decisions: [], skills: [], warnings: [] };

function field(root: string, file: string, key: string): string | undefined {
  const text = readText(join(root, file));
  const value =
    text?.includes(`"${key}"`) && (parseJson(text, file) as Record<string, unknown> | null)?.[key];
  return typeof value === 'string' ? oneLine(value) : undefined;
}

function contextFile(root: string, path: string) {
  const text = readText(resolve(root, path), 4 * megabyte);
  if (text === undefined || text.includes('\0'))
    throw new SkfError(`--context ${path} is no text file.`, 'Name one by its path from the workspace root.');
  return { path: oneLine(path), text };
}

function outputStyle(root: string): string | undefined {
  const name =
    field(root, '.claude/settings.local.json', 'outputStyle') ??
    field(root, '.claude/settings.json', 'outputStyle');
  const files = name ? [name, name.toLowerCase().replaceAll(' ', '-')] : [];
  return files
    .map((file) => readText(join(root, '.claude/output-styles', `${basename(file)}.md`)))
    .find(Boolean);
}

export async function readWorkspace(request: WorkspaceRequest): Promise<WorkspaceContext> {
  const { root, intent } = request;
  const project = request.project
    ? await (await import('./project-context')).readProject(root, request.project, await request.graph())
    : undefined;
  const { decisions, warnings } = searchDecisions(root, `${project?.name ?? ''} ${intent}`);
  const words = new Set(intent.toLowerCase().match(/[\w@][\w@/.-]*\w/g));
  const used = new Set(
    project && [project.name, ...project.dependencies.map(({ name }) => name), ...project.packages],
  );
  const skills = listSkills(await openStore(root)).filter(({ name, metadata }) =>
    [name, metadata.source_package, metadata.source_target].some(
      (each) => words.has(each.toLowerCase()) || used.has(each),
    ),
  );
  return {
    name: field(root, 'package.json', 'name'),
    project,
    files: (request.context ?? []).map((path) => contextFile(root, path)),
    decisions: decisions.map((decision) => {
      const { date, title, body } = decision;
      const text = body.includes(title) ? body : [title, body].filter(Boolean).join('. ');
      return {
        text: truncate(oneLine(date ? `${date}: ${text}` : text), 500),
        place: decisionLink(decision),
      };
    }),
    skills: skills.map(({ folder, metadata }) => ({
      library: oneLine(metadata.source_package),
      file: `${folder}/SKILL.md`,
    })),
    outputStyle: outputStyle(root),
    warnings,
  };
}
