import type { ProjectGraph } from '@nx/devkit';
import { describeMatcher, matchersOf, priorities, type Direction } from '@skf/core/compass/compass';
import { readCompass } from '@skf/core/compass/read-compass';
import { pathTest, scopeTest, type Owner } from '@skf/core/compass/scope';
import { SkfError } from '@skf/core/errors';
import { oneLine } from '@skf/core/safe-text';
import { glob } from 'tinyglobby';
import { join, posix } from 'node:path';

export interface ProjectContext {
  name: string;
  root: string;
  targets: string[];
  /** The workspace's projects that it depends on, the direct ones first. */
  dependencies: { name: string; root: string }[];
  /** The outside packages that it depends on directly. */
  packages: string[];
  /** The directions whose scope holds a file of the project, by priority. */
  directions: { id: string; name: string; rules: string[] }[];
}

const ruleWords = { toward: 'prefer', away: 'no new', closes: 'never add', keep: 'keep' };

function covers({ rules, signals }: Direction, files: string[], owner: Owner): boolean {
  if (!rules)
    return signals.files.length === 0 || signals.files.map(pathTest).some((test) => files.some(test));
  const inScope = scopeTest(rules.scope);
  return files.some((file) => inScope(file, owner));
}

async function directionsFor(
  root: string,
  folder: string,
  owner: Owner,
): Promise<ProjectContext['directions']> {
  const compass = readCompass(root);
  if (!compass) return [];
  const names = await glob('**', {
    cwd: join(root, folder),
    ignore: ['**/node_modules', '**/dist', '**/target'],
    followSymbolicLinks: false,
  });
  const files = names.map((name) => posix.join(folder, name));
  return compass.directions
    .filter((direction) => covers(direction, files, owner))
    .sort((a, b) => priorities.indexOf(a.priority) - priorities.indexOf(b.priority))
    .map((direction) => ({
      id: oneLine(direction.id),
      name: oneLine(direction.name),
      rules: matchersOf(direction).map(({ rule, matcher }) =>
        oneLine(`${ruleWords[rule]} ${describeMatcher(matcher)}`),
      ),
    }));
}

export async function readProject(root: string, name: string, graph: ProjectGraph): Promise<ProjectContext> {
  const project = Object.hasOwn(graph.nodes, name) ? graph.nodes[name]?.data : undefined;
  if (!project)
    throw new SkfError(`This workspace has no project "${name}".`, 'List them with: nx show projects');
  const targetsOf = (source: string) => (graph.dependencies[source] ?? []).map(({ target }) => target).sort();
  // A Set visits what is added during the loop, so this walks the graph breadth first.
  const reached = new Set([name]);
  for (const source of reached)
    for (const target of targetsOf(source)) if (graph.nodes[target]) reached.add(target);
  return {
    name,
    root: project.root,
    targets: Object.keys(project.targets ?? {}).sort(),
    dependencies: [...reached]
      .slice(1)
      .map((each) => ({ name: each, root: graph.nodes[each]?.data.root ?? '' })),
    packages: targetsOf(name).flatMap((target) => graph.externalNodes?.[target]?.data.packageName ?? []),
    directions: await directionsFor(root, project.root, { name, tags: project.tags ?? [] }),
  };
}
