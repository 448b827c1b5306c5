// One fresh process of the sources benchmark: prints the milliseconds that a call takes, lazy imports included.
import { findProjects } from '@skf/package-source/projects';
import { resolveSource } from '@skf/package-source/resolve-source';
import { workspaceDependencies } from '@skf/package-source/workspace-dependencies';
import { readFileSync } from 'node:fs';

const workspaceRoot = process.cwd();
const request = { workspaceRoot, cwd: workspaceRoot, offline: true };
// What Nx would hand over.
const projects = JSON.parse(readFileSync('projects.json', 'utf8')) as Record<string, string>;

const calls: Record<string, () => Promise<unknown>> = {
  rows: () => workspaceDependencies({ workspaceRoot, projects }),
  discovery: () => findProjects(workspaceRoot),
  one: () => resolveSource({ ...request, projects, target: 'dep-0' }),
  async hundred() {
    for (const row of (await workspaceDependencies({ workspaceRoot, projects })).slice(0, 100))
      await resolveSource({ ...request, projects, target: row.target, project: row.projects[0] });
  },
};

const [start, usage] = [performance.now(), process.cpuUsage()];
void calls[process.argv[2] ?? '']?.().then(() => {
  const { user, system } = process.cpuUsage(usage);
  // Time on a busy machine overstates the work, and so does CPU time, which counts the compiler's threads.
  console.log(Math.min(performance.now() - start, (user + system) / 1000));
});
