import type { ProjectGraph } from '@nx/devkit';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * The graph that Nx built before it started the generator. Loading the devkit takes as long as all the
 * rest of forge, so it is asked only where the graph is not in its usual place.
 */
export async function projectGraph(root: string): Promise<ProjectGraph> {
  const file = join(root, '.nx/workspace-data/project-graph.json');
  const moved = process.env['NX_WORKSPACE_DATA_DIRECTORY'] ?? process.env['NX_PROJECT_GRAPH_CACHE_DIRECTORY'];
  return moved === undefined && existsSync(file)
    ? (JSON.parse(readFileSync(file, 'utf8')) as ProjectGraph)
    : (await import('@nx/devkit')).readCachedProjectGraph();
}
