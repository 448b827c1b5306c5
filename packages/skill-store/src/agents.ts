import { configFile } from '@skf/core/config';
import { SkfError } from '@skf/core/errors';
import { readText } from '@skf/core/text-file';
import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import type { SkillStore } from './settings';

interface Agent {
  /** What `ides` may call it. */
  names: string[];
  /** Any of these in the workspace shows that it is used. */
  signs: string[];
  skills: string;
  context: string;
}

// Codex, Cursor, Copilot and most others read the same places, so one copy serves them all.
const common: Agent = {
  names: ['codex', 'cursor', 'github-copilot', 'copilot', 'opencode', 'cline', 'other'],
  signs: [
    'AGENTS.md',
    '.agents',
    '.codex',
    '.cursor',
    '.cursorrules',
    '.github/copilot-instructions.md',
    '.github/skills',
  ],
  skills: '.agents/skills',
  context: 'AGENTS.md',
};

export const agents: Agent[] = [
  common,
  {
    names: ['claude-code', 'claude'],
    signs: ['CLAUDE.md', '.claude'],
    skills: '.claude/skills',
    context: 'CLAUDE.md',
  },
  {
    names: ['gemini', 'gemini-cli'],
    signs: ['GEMINI.md', '.gemini'],
    skills: '.gemini/skills',
    context: 'GEMINI.md',
  },
];

function agentNamed(typed: string): Agent {
  const name = typed
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, '-');
  const agent = agents.find(({ names }) => names.includes(name));
  if (agent) return agent;
  const known = agents.flatMap(({ names }) => names).join(', ');
  throw new SkfError(
    `${configFile}: ides names "${typed}", an agent that skf does not know.`,
    `Use one of: ${known}.`,
  );
}

function agentsOf({ root, ides }: SkillStore): Agent[] {
  if (ides.length > 0) return ides.map(agentNamed);
  const detected = agents.filter(({ signs }) => signs.some((sign) => existsSync(join(root, sign))));
  return detected.length > 0 ? detected : [common];
}

/** Paths that are links to one another count once. */
export function distinctPaths(root: string, paths: string[]): string[] {
  const real = (path: string) =>
    existsSync(join(root, path)) ? realpathSync(join(root, path)) : join(root, path);
  return paths.filter((path, index) => paths.findIndex((other) => real(other) === real(path)) === index);
}

/** The folders, from the workspace root, in which this workspace's agents look for skills. */
export const agentSkillFolders = (store: SkillStore) =>
  distinctPaths(
    store.root,
    agentsOf(store).map(({ skills }) => skills),
  );

/** The files that this workspace's agents always read. One that imports AGENTS.md is served by that. */
export function agentContextFiles(store: SkillStore): string[] {
  const importsCommon = (file: string) =>
    /(^|\s)@(\.\/)?AGENTS\.md\b/.test(readText(join(store.root, file)) ?? '');
  return distinctPaths(
    store.root,
    agentsOf(store).map(({ context }) => (importsCommon(context) ? common.context : context)),
  );
}
