import type { Compass, Direction } from '@skf/core/compass/compass';
import type { Gate } from '@skf/core/compass/defaults';
import { compassSizeLimit, parseCompass } from '@skf/core/compass/read-compass';
import { parseSettings, type JudgeSettings, type Settings } from '@skf/core/compass/settings';
import { SkfError } from '@skf/core/errors';
import { readText } from '@skf/core/text-file';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { inCi, type Comparison } from './git/comparison';
import { textsOf, versionAt } from './git/files';
import type { Git } from './git/git';
import { matchInto, noProjects, PatternError } from './match-files';
import type { Governing } from './measure';
import { NoCompass } from './no-compass';

/** What a change is judged by. It comes from the base wherever it can, so that a change cannot pass itself. */
export interface Rulebook {
  file: string;
  /** The compass in both trees. */
  paths: string[];
  texts: (string | undefined)[];
  generated?: string;
  focus?: string;
  /** `accepted` holds only the entries that this change adds. */
  directions: Governing[];
  gate: Gate;
  judge?: JudgeSettings;
  /** What the change does to the compass and its settings. */
  edits: string[];
  warnings: string[];
}

/** A path from the workspace root; one outside the workspace stays absolute. */
export function workspacePath(root: string, path: string): string {
  const inside = relative(root, resolve(root, path));
  return inside.split(sep)[0] === '..' || isAbsolute(inside)
    ? resolve(root, path)
    : inside.replaceAll(sep, '/');
}

/** `named` overrides the compass path of each tree's nx.json. */
export async function readRulebook(
  git: Git,
  { base, head }: Comparison,
  own: Settings,
  named: { base?: string; head?: string },
): Promise<Rulebook> {
  const warnings: string[] = [];
  // The change that repairs a broken base must be able to pass.
  const unlessBroken = async <Value>(what: string, read: () => Value | Promise<Value>) => {
    try {
      return await read();
    } catch (error) {
      if (!(error instanceof SkfError)) throw error;
      warnings.push(`The base's ${what} is invalid, so the head's is used. ${error.problem.split('\n')[0]}`);
      return undefined;
    }
  };
  const [baseJson, headJson] = await textsOf(git, [versionAt(base, 'nx.json'), versionAt(head, 'nx.json')]);
  const after = headJson === undefined ? own : parseSettings(headJson);
  const before = (await unlessBroken('nx.json', () => parseSettings(baseJson))) ?? after;

  const paths = [named.base ?? before.compass, named.head ?? after.compass].map((path) =>
    workspacePath(git.root, path),
  );
  const [basePath = '', file = ''] = paths;
  const inTree = (commit: string | undefined, path: string) =>
    versionAt(commit, isAbsolute(path) ? 'nx.json/none' : path);
  const [atBasePath, atHeadPath, committed] = await textsOf(git, [
    inTree(base, basePath),
    inTree(base, file),
    inTree(head ?? base, file),
  ]);
  const baseText = atBasePath ?? atHeadPath;
  const isOnDisk = !head || (committed ?? baseText) === undefined;
  const headText = isOnDisk
    ? readText(resolve(git.root, file), compassSizeLimit)?.replaceAll('\r\n', '\n')
    : committed;

  const now = headText === undefined ? undefined : await checkedCompass(headText, file);
  const was =
    baseText === undefined || baseText === headText
      ? baseText === undefined
        ? undefined
        : now
      : await unlessBroken('compass', () => checkedCompass(baseText, basePath));
  const current = now ?? was;
  if (!current)
    throw baseText === undefined
      ? new NoCompass(file)
      : new SkfError(
          `The change deletes ${file}, and the base's is invalid.`,
          'Keep a corrected compass in the change.',
        );
  const directions = governing(was, now);
  if (directions.length === 0)
    throw new SkfError(`${file}:1: the compass has no directions.`, 'Add one with: nx g skf:chart-course');

  const gate = baseText === undefined ? after.failOn : before.failOn;
  const edits = [
    ...(was ? editsTo(was, now) : []),
    ...(gate === after.failOn
      ? []
      : [`sets failOn to "${after.failOn}"; the base's "${gate}" holds until it is merged`]),
    ...(atBasePath === undefined || basePath === file
      ? []
      : [`moves the compass from ${basePath} to ${file}`]),
  ];
  return {
    ...{ file, paths, texts: [baseText, headText], generated: current.generated, focus: current.focus },
    ...{ directions, gate, edits, warnings: [...warnings, ...current.warnings] },
    // In CI the change is a stranger's, and must not choose where the diff and a key are sent.
    judge: inCi() ? before.judge : (own.judge ?? before.judge),
  };
}

/** Only the matchers know whether a code pattern parses. */
async function checkedCompass(text: string, file: string): Promise<Compass> {
  const compass = parseCompass(text, file);
  await matchInto(new Map(), compass.directions, noProjects).catch((error: unknown) => {
    throw error instanceof PatternError
      ? new SkfError(`${file}:${error.matcher.line}: ${error.problem}`, error.nextStep)
      : error;
  });
  return compass;
}

function governing(was: Compass | undefined, now: Compass | undefined): Governing[] {
  const current = new Map(now?.directions.map((direction) => [direction.id, direction]));
  const kept = (was?.directions ?? []).map((direction) => {
    const { accepted = [], line = direction.line } = current.get(direction.id) ?? {};
    current.delete(direction.id);
    const spent = direction.accepted.map(({ reason }) => reason);
    const isNew = ({ reason }: { reason: string }) =>
      !spent.includes(reason) || !spent.splice(spent.indexOf(reason), 1);
    return { ...direction, line, accepted: accepted.filter(isNew), wasAccepted: accepted.length > 0 };
  });
  return [...kept, ...[...current.values()].map((direction) => ({ ...direction, isNew: true }))];
}

function editsTo(was: Compass, now: Compass | undefined): string[] {
  if (!now) return ["deletes the compass; the base's holds until it is merged"];
  const withoutLines = (value: unknown) =>
    JSON.stringify(value, (key, part: unknown) => (key === 'line' ? undefined : part));
  const parts = ['rules', 'priority', 'dependencies', 'signals'] as const;
  const find = ({ directions }: Compass, { id }: Direction) => directions.find((other) => other.id === id);
  return [
    ...was.directions.flatMap((old) => {
      const edited = find(now, old);
      const changed = parts.filter((part) => withoutLines(old[part]) !== withoutLines(edited?.[part]));
      const edit = edited ? `changes the ${changed.join(' and ')} of ${old.id}` : `removes ${old.id}`;
      return changed.length > 0 ? [`${edit}; the base's version holds until it is merged`] : [];
    }),
    ...now.directions
      .filter((direction) => !find(was, direction))
      .map(({ id }) => `adds ${id}, which applies at once`),
  ];
}
