import { groupBy } from '@skf/core/group-by';
import { canRead, readSource } from '@skf/code-reader/matching/read-source';
import { posix } from 'node:path';
import type { Change, Side } from './change';
import { readTexts } from './git/files';
import type { Measurement } from './measure';
import { projectImported, withIdentitiesOf, type Project, type Workspace } from './workspace/workspace';

/** Something hard to undo, or a new tie between projects, whatever the directions say. */
export interface Concern {
  kind: 'irreversible' | 'coupling';
  file: string;
  line: number;
  side: Side;
  concern: string;
  /** Named by a judge. Others are tied to the directions that have evidence in the same file. */
  affects?: string[];
  judged?: boolean;
}

export const isDataShape = (path: string) =>
  /(^|\/)migrations?\/|\.(sql|prisma|proto|avsc|graphqls?|gql)$|(^|[/.])(schema\.(json|ya?ml|rb)|(openapi|swagger)\.(json|ya?ml))$/.test(
    path,
  );

const isTest = (path: string) =>
  /\.(spec|test|stories|e2e|cy)\.|(^|\/)(__tests__|tests?|fixtures|mocks|__mocks__)\//.test(path);

export async function crossCutting(change: Change, { outlines }: Measurement): Promise<Concern[]> {
  return [...removedExports(outlines), ...dataShapes(change), ...(await newCouplings(change, outlines))];
}

/** A name that another changed file now declares has only moved. */
function removedExports({ base, head }: Measurement['outlines']): Concern[] {
  const exported = (outlines: typeof base) =>
    groupBy(
      [...outlines].flatMap(([file, { exports }]) =>
        isTest(file) ? [] : exports.map((entry) => ({ file, ...entry })),
      ),
      ({ name }) => name,
    );
  const remaining = exported(head);
  return [...exported(base)].flatMap(([name, places]): Concern[] => {
    const { file = '', line = 1 } = places.find(({ passedOn }) => !passedOn) ?? places[0] ?? {};
    if (remaining.has(name) || name === 'default' || name === '*') return [];
    return [{ kind: 'irreversible', file, line, side: 'base', concern: `Removes the export ${name}` }];
  });
}

const dataShapes = ({ files, head }: Change): Concern[] =>
  files
    .filter(
      ({ path, lines }) =>
        isDataShape(path) &&
        !head.ignores(path) &&
        !isTest(path) &&
        (!lines || lines.added + lines.removed > 0),
    )
    .map((file) => ({
      kind: 'irreversible',
      file: file.path,
      line: 1,
      side: file.head ? 'head' : 'base',
      concern: `${!file.head ? 'Deletes' : file.base ? 'Changes' : 'Adds'} a schema or migration file`,
    }));

/** Imports from one project to another that imported nothing from it before. */
async function newCouplings(change: Change, outlines: Measurement['outlines']): Promise<Concern[]> {
  const added = [...outlines.head].flatMap(([file, { modules }]) => {
    const before = new Set(outlines.base.get(file)?.modules.map(({ module }) => module));
    return modules
      .filter(({ module }) => !before.has(module) && !module.startsWith('./'))
      .map((entry) => ({ file, ...entry }));
  });
  if (added.length === 0) return [];
  const head = await change.head.workspace();
  const base = withIdentitiesOf(await change.base.workspace(), head);
  const edges = new Map<string, { from: Project; to: Project; file: string; line: number }>();
  for (const { file, module, line } of added.toReversed()) {
    const [from, to] = [head.ownerOf(file), projectImported(head, module, file)];
    if (from && to) edges.set(edgeName(from, to), { from, to, file, line });
  }
  const forget = (file: string, modules: { module: string }[]) => {
    for (const { module } of modules) edges.delete(edgeName(base.ownerOf(file), base.targetOf(module, file)));
  };
  for (const [file, { modules }] of outlines.base) forget(file, modules);

  const importers = new Set([...edges.values()].map(({ from }) => from.name));
  const unchanged = (edges.size > 0 ? await change.base.files() : []).filter(
    ({ path }) => canRead(path) && !outlines.base.has(path) && importers.has(base.ownerOf(path)?.name ?? ''),
  );
  const names = new Map([...edges.values()].map(({ to }) => [to, namesFor(to, base)]));
  const byImporter = groupBy(edges, ([, { from }]) => from.name);
  for await (const [{ path }, text] of readTexts(change.git, unchanged)) {
    const open = byImporter.get(base.ownerOf(path)?.name ?? '')?.filter(([name]) => edges.has(name));
    if (!text || !open?.some(([, { to }]) => names.get(to)?.some((name) => text.includes(name)))) continue;
    const source = await readSource(path, text);
    if (source?.language === 'js') forget(path, source.modules());
    if (edges.size === 0) break;
  }
  return [...edges.values()].toReversed().map(({ from, to, file, line }) => ({
    ...{ kind: 'coupling', file, line, side: 'head' },
    concern: `${from.name} now imports ${to.name}`,
  }));
}

const edgeName = (from?: Project, to?: Project) => `${from?.name}\0${to?.name}`;

/** Any import of the project holds one of these, so other files need no parsing. */
function namesFor({ name }: Project, { projects, aliases, ownerOf }: Workspace): string[] {
  const project = projects.find((other) => other.name === name);
  if (!project) return [];
  const aliased = [...aliases].filter(([alias, path]) => ownerOf(path) === project || alias.includes('*'));
  return [
    project.packageName ?? [],
    `/${posix.basename(project.root)}`,
    aliased.map(([alias]) => alias.split('*')[0] || []),
  ].flat(2);
}
