import { probe, versionIn, type Probed, type ProbeOptions } from '@skf/core/probe';

export interface Tool {
  /** In forge-tier.yaml. */
  key: 'ast_grep' | 'gh_cli' | 'qmd';
  name: string;
  check: string[];
  /** Whether a check that exited 0 printed what a working tool prints. */
  confirms(checked: Probed): boolean;
  gives: string;
}

export const tools: Tool[] = [
  {
    key: 'ast_grep',
    name: 'ast-grep',
    check: ['--version'],
    confirms: (checked) => versionIn(checked) !== undefined,
    gives: "try a compass `code` pattern on the whole repository: ast-grep run --pattern '…'",
  },
  {
    key: 'gh_cli',
    name: 'gh',
    check: ['--version'],
    confirms: (checked) => versionIn(checked) !== undefined,
    gives: "check-bearing reads a pull request's title and base branch",
  },
  {
    key: 'qmd',
    name: 'qmd',
    check: ['status'],
    confirms: ({ output }) => !/\b(not |un)initiali[sz]ed\b/i.test(output),
    gives: 'agents can search the skills, docs and decisions that are registered with it',
  },
];

export interface Detection {
  tool: Tool;
  outcome: Probed['outcome'];
  version?: string;
}

/** Runs every tool at once: being on the PATH proves nothing. */
export const detectTools = (options: ProbeOptions) => Promise.all(tools.map((tool) => detect(tool, options)));

async function detect(tool: Tool, options: ProbeOptions): Promise<Detection> {
  const checking = probe([tool.name, ...tool.check], options);
  const versioning = tool.check.includes('--version') ? checking : probe([tool.name, '--version'], options);
  const [checked, versioned] = await Promise.all([checking, versioning]);
  if (checked.outcome !== 'works') return { tool, outcome: checked.outcome };
  if (!tool.confirms(checked)) return { tool, outcome: 'fails' };
  return {
    tool,
    outcome: 'works',
    version: versioned.outcome === 'works' ? versionIn(versioned) : undefined,
  };
}
