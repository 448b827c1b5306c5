import { lastResult } from '@skf/code-reader/matching/last-result';
import { compileMatcher } from '@skf/code-reader/matching/matchers';
import { hitLimit, openFile, type OpenFile } from '@skf/code-reader/matching/open-file';
import { matchersOf, type Direction, type Matcher, type RuleKind } from '@skf/core/compass/compass';
import { scopeTest, selectsProjects } from '@skf/core/compass/scope';
import { errorMessage, SkfError } from '@skf/core/errors';
import { truncate } from '@skf/core/safe-text';
import type { Snapshot } from './change';
import { readTexts, type FileVersion } from './git/files';
import type { Git } from './git/git';
import { withoutManagedSection } from './never-matched';
import { projectImported, workspaceOf, type Workspace } from './workspace/workspace';

export interface Match {
  file: string;
  line: number;
  /** The line as it is written. */
  text: string;
  key: string;
}

export type Matches = Map<Matcher, Match[]>;

export class PatternError extends SkfError {
  constructor(
    readonly matcher: Matcher,
    cause: unknown,
  ) {
    super(
      `${errorMessage(cause)}.`,
      'Write it as code that would parse, with $NAME for a node and $$$ for a list.',
    );
  }
}

export const orLeaveOut = 'Or leave it out of each scope with a "!" entry, in a change of its own.';

export const needsProjects = (direction: Direction) =>
  Boolean(direction.rules?.scope.some(selectsProjects)) ||
  matchersOf(direction).some(({ matcher }) => matcher.kind === 'dependsOn');

export const noProjects = workspaceOf([], new Map());

export function inScopeOf({ rules }: Direction, workspace: Workspace): (path: string) => boolean {
  const test = scopeTest(rules?.scope ?? []);
  return rules?.scope.some(selectsProjects) ? (path) => test(path, workspace.ownerOf(path)) : test;
}

/** Directions, and the projects by which they read their scopes. */
export interface Group {
  directions: Direction[];
  workspace: Workspace;
}

export function inAnyScope(groups: Group[]): (path: string) => boolean {
  const scopes = groups.flatMap(({ directions, workspace }) =>
    directions.map((direction) => inScopeOf(direction, workspace)),
  );
  return (path) => scopes.some((test) => test(path));
}

const isWanted = (rule: RuleKind) => rule === 'toward' || rule === 'keep';

/** A function that adds one file's matches, for each direction that has the file in scope, to `matches`. */
export async function matchInto(matches: Matches, directions: Direction[], workspace: Workspace) {
  const projectsImported = lastResult(({ path, source }: OpenFile) =>
    (source?.language === 'js' ? source.modules() : []).flatMap(({ module }) => {
      const project = projectImported(workspace, module, path);
      return project ? [{ module, project }] : [];
    }),
  );
  const scopes = new Map<string, (path: string) => boolean>();
  const compiled = await Promise.all(
    directions.map(async (direction) => {
      const all = matchersOf(direction);
      const finders = all.map(async ({ rule, matcher }) => {
        const found: Match[] = [];
        matches.set(matcher, found);
        const rivals = all
          .filter((other) => isWanted(other.rule) !== isWanted(rule))
          .map((other) => other.matcher);
        try {
          const context = { rule, rivals, projectsImported };
          return { found, kind: matcher.kind, find: await compileMatcher(matcher, context) };
        } catch (error) {
          throw new PatternError(matcher, error);
        }
      });
      const scope = String(direction.rules?.scope.join('\n'));
      const inScope = scopes.get(scope) ?? lastResult(inScopeOf(direction, workspace));
      scopes.set(scope, inScope);
      return { inScope, finders: await Promise.all(finders) };
    }),
  );
  return (file: OpenFile) => {
    const quote = quoting(file.text);
    for (const { inScope, finders } of compiled) {
      if (finders.length === 0 || !inScope(file.path)) continue;
      for (const { found, kind, find } of finders) {
        const hits = find(file);
        if (hits.length > hitLimit)
          throw new SkfError(
            `${file.path} has more than the limit of ${hitLimit} matches of one rule, so it cannot be checked.`,
            `Split it. ${orLeaveOut}`,
          );
        for (const { line, key } of hits)
          found.push({ file: file.path, line, key, text: kind === 'path' ? file.path : quote(line) });
      }
    }
  };
}

function quoting(text: string): (line: number) => string {
  let lines: string[] | undefined;
  const quotes = new Map<number, string>();
  return (line) => {
    lines ??= text.split('\n');
    // A copy, as a slice would keep the whole file in memory.
    if (!quotes.has(line))
      quotes.set(line, Buffer.from(truncate(lines[line - 1]?.trim() ?? '', 200)).toString());
    return quotes.get(line) ?? '';
  };
}

/** The text files among these, parsed. */
export async function* openFiles(
  git: Git,
  versions: FileVersion[],
  tooLarge?: (version: FileVersion) => void,
) {
  let opened = 0;
  for await (const [version, text] of readTexts(git, versions, tooLarge)) {
    const { path } = version;
    if (text !== undefined) yield { ...(await openFile(path, withoutManagedSection(path, text))), version };
    // Native syntax trees are freed only when the event loop turns.
    if (++opened % 100 === 0) await new Promise(setImmediate);
  }
}

/** Every matcher's matches in these files of a tree, or in all of them. */
export async function matchFiles(
  snapshot: Snapshot,
  directions: Direction[],
  files?: FileVersion[],
): Promise<Matches> {
  const workspace = directions.some(needsProjects) ? await snapshot.workspace() : noProjects;
  const matches: Matches = new Map();
  const add = await matchInto(matches, directions, workspace);
  const isInScope = inAnyScope([{ directions: directions.filter(({ rules }) => rules), workspace }]);
  const inScope = (files ?? (await snapshot.files())).filter(
    ({ path }) => !snapshot.ignores(path) && isInScope(path),
  );
  for await (const file of openFiles(snapshot.git, inScope)) add(file);
  return matches;
}
