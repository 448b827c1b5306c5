import { groupBy } from '@skf/core/group-by';
import { posix } from 'node:path';
import { counted } from '../../finding';
import type { Project } from '../../workspace/workspace';
import { listed, rankedBy, type Proposal } from '../proposal';
import { isTooling, withoutTooling } from '../survey/file-roles';
import type { Survey, SurveyedFile } from '../survey/survey';

/** Projects that play one part: they share a tag or a folder, or it is a single project. */
interface Layer {
  name: string;
  projects: Set<Project>;
  scope: string;
  /** As `dependsOn` names them. */
  selectors: string[];
}

const mostProposals = 3;

/** Anything may come to need these, whichever way the imports happen to run today. */
const isForEveryone = ({ name }: Layer) => /(^|[:/-])(utils?|shared|common|types|models?)$/.test(name);

/** Layers that others build on and that never reach back. Tags say most about intent, so they come first. */
export function proposeLayering(survey: Survey): Proposal[] {
  const { projects } = survey.workspace;
  const oneWay = (divisions: Layer[][]) =>
    rankedBy(
      divisions.flatMap((layers) => foundationsAmong(layers, survey)),
      ({ weight }) => weight,
    );
  const grouped = [...oneWay(byTag(projects)), ...oneWay([byFolder(projects)])];
  const found = grouped.length > 0 ? grouped : oneWay([byProject(projects)]).slice(0, 2);
  return found.slice(0, mostProposals).map(({ proposal }) => proposal);
}

/** `type:` and `scope:` tags divide the projects in different ways, and are not compared with each other. */
function byTag(projects: Project[]): Layer[][] {
  const tags = [...new Set(projects.flatMap(({ tags }) => tags))].filter((tag) => !tag.startsWith('npm:'));
  const layers = tags.sort().map((tag) => ({
    name: tag,
    projects: new Set(projects.filter(({ tags }) => tags.includes(tag))),
    scope: `tag:${tag}`,
    selectors: [`tag:${tag}`],
  }));
  return [...groupBy(layers, ({ name }) => /^[^:]*(?=:)/.exec(name)?.[0]).values()];
}

/** Such as libs/shared and libs/pages, where their projects are named after them. */
function byFolder(projects: Project[]): Layer[] {
  const folders = groupBy(projects, ({ root }) => /^[^/]+\/[^/]+(?=\/)/.exec(root)?.[0]);
  return [...folders].flatMap(([folder, members]) => {
    if (!folder || members.length < 2) return [];
    const prefix = `${posix.basename(folder)}-`;
    const named = projects.filter(({ name }) => name.startsWith(prefix));
    const isGlobSafe = named.length > 0 && named.every((project) => members.includes(project));
    const others = members
      .filter((project) => !isGlobSafe || !named.includes(project))
      .map(({ name }) => name);
    const selectors = isGlobSafe ? [`${prefix}*`, ...others] : others;
    return selectors.length > 8
      ? []
      : [{ name: folder, projects: new Set(members), scope: `${folder}/**`, selectors }];
  });
}

const byProject = (projects: Project[]): Layer[] =>
  projects
    .filter(({ root }) => root !== '.')
    .map((project) => ({
      name: project.name,
      projects: new Set([project]),
      scope: `project:${project.name}`,
      selectors: [project.name],
    }));

function foundationsAmong(layers: Layer[], { files }: Survey): { proposal: Proposal; weight: number }[] {
  const layersOf = new Map<Project | undefined, Layer[]>();
  for (const layer of layers)
    for (const project of layer.projects) layersOf.set(project, [...(layersOf.get(project) ?? []), layer]);
  const imports = new Map(layers.map((layer) => [layer, new Map<Layer, SurveyedFile[]>()]));
  for (const file of files) {
    for (const to of new Set(file.reaches.flatMap((project) => layersOf.get(project) ?? []))) {
      for (const from of layersOf.get(file.owner) ?? []) {
        if (!imports.get(from)?.get(to)?.push(file)) imports.get(from)?.set(to, [file]);
      }
    }
  }
  const importers = (from: Layer, to: Layer) => imports.get(from)?.get(to) ?? [];
  const shipped = (from: Layer, to: Layer) =>
    importers(from, to).filter(({ path }) => !isTooling(path)).length;
  const overlap = (a: Layer, b: Layer) => [...a.projects].some((project) => b.projects.has(project));

  return layers.flatMap((layer) => {
    // What builds on a layer above is above too, though among many layers that list would be too long to read.
    const dependents = new Set([layer]);
    for (const lower of layers.length <= 12 ? dependents : [layer]) {
      for (const other of layers)
        if (shipped(other, lower) > 0 && shipped(lower, other) === 0) dependents.add(other);
    }
    const isAbove = (other: Layer) =>
      shipped(layer, other) === 0 && !overlap(layer, other) && !isForEveryone(other);
    const above = rankedBy([...dependents].filter(isAbove), (other) => shipped(other, layer));
    const weight = above.reduce((sum, other) => sum + shipped(other, layer), 0);
    if (weight < Math.min(5, files.length / 50) || weight === 0) return [];
    const names = listed(above.map(({ name }) => name));
    const testsReachBack = above.some((other) => importers(layer, other).length > 0);
    const proposal: Proposal = {
      kind: 'layering',
      direction: {
        name: `Keep ${layer.name} independent of ${names}`,
        category: 'architecture',
        priority: 'medium',
        readiness: 'ready',
        rules: {
          scope: [layer.scope, ...(testsReachBack ? withoutTooling : [])],
          closes: above.flatMap(({ selectors }) => selectors.map((value) => ({ kind: 'dependsOn', value }))),
        },
      },
      evidence: [
        `${layer.name} (${counted(layer.projects.size, 'project')}) is imported by ${counted(weight, 'file')} of ${names}, and imports none of theirs${testsReachBack ? ' outside tests and tooling' : ''}.`,
      ],
    };
    return [{ proposal, weight }];
  });
}
