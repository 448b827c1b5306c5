import { groupBy } from '@skf/core/group-by';
import type { PackageFolder } from '@skf/code-reader/api';
import { importsOf, readSource } from '@skf/code-reader/matching/read-source';
import { lineFinder } from '@skf/code-reader/matching/source-file';
import { installedPackage } from '@skf/package-source/npm/installed';
import { dirname, join } from 'node:path';
import { readTexts } from '../../git/files';
import type { Project } from '../../workspace/workspace';
import type { Survey, SurveyedFile } from './survey';
import { packageOf } from './usage';

/** One file's use of a name from a module. */
export interface NameInUse {
  module: string;
  name: string;
  file: SurveyedFile;
}

export interface Deprecation extends NameInUse {
  /** The package or project that says so. */
  home: string;
  notice: string;
}

/** What Node has deprecated and code still often calls. Its types are not a package that anything imports. */
const nodeNotices: Record<string, string> = {
  'url#parse': 'Use the WHATWG URL API.',
  'url#resolve': 'Use the WHATWG URL API.',
  'fs#exists': 'Use fs.stat or fs.access.',
  'util#isArray': 'Use Array.isArray.',
  'util#_extend': 'Use Object.assign.',
  'crypto#createCipher': 'Use createCipheriv.',
  'crypto#createDecipher': 'Use createDecipheriv.',
};

/** Each use of a name that an installed package, another project or Node marks as deprecated. */
export async function deprecationsInUse(survey: Survey): Promise<Deprecation[]> {
  const uses = await namesInUse(survey);
  const byHome = groupBy(
    uses,
    ({ module, file }) => survey.workspace.targetOf(module, file.path) ?? packageOf(module),
  );
  const ownNotices = await noticesInWorkspace(survey);
  const found: Deprecation[][] = [];
  for (const [home, wanted] of byHome) {
    const isProject = typeof home !== 'string';
    const notices = isProject
      ? ownNotices.get(home)
      : await noticesInPackage(home, wanted, survey.snapshot.git.root);
    found.push(
      wanted.flatMap((use) => {
        const key = `${use.module}#${use.name}`;
        const notice = notices?.get(isProject ? use.name : key) ?? nodeNotices[key];
        return notice === undefined ? [] : [{ ...use, home: isProject ? home.name : home, notice }];
      }),
    );
  }
  return found.flat();
}

/** A module that is imported whole is followed to its members, as in `ReactDOM.render`. */
async function namesInUse({ files, snapshot }: Survey): Promise<NameInUse[]> {
  const scripts = files.filter(({ path }) => !/\.(py|rs)$/.test(path));
  const isWhole = (name: string) => name === 'default' || name === '*';
  const uses = scripts.flatMap((file) =>
    file.imports.flatMap(({ module, names }) => names.map((name) => ({ module, name, file }))),
  );
  const named = uses.filter(({ module }) => !module.startsWith('.'));
  const withMembers = new Set(named.filter(({ name }) => isWhole(name)).map(({ file }) => file));
  for await (const [file, text = ''] of readTexts(snapshot.git, [...withMembers])) {
    for (const { module, uses } of await importsOf(file.path, text)) {
      for (const { name, member } of uses)
        if (isWhole(name) && member) named.push({ module, name: member, file });
    }
  }
  return named
    .filter(({ module, name }) => !module.startsWith('.') && !isWhole(name))
    .map((use) => ({ ...use, module: use.module.replace(/^node:/, '') }));
}

function installedFolder(name: string, from: string): PackageFolder | undefined {
  const place = installedPackage(name, from)?.place;
  if (!place || !('path' in place)) return undefined;
  return {
    name,
    root: place.path,
    dependency: async (next) => installedFolder(next, place.path) ?? installedFolder(next, from),
  };
}

/** By `module#name`. Projects may have different versions of the package, and its first user's is asked. */
async function noticesInPackage(
  name: string,
  wanted: NameInUse[],
  root: string,
): Promise<Map<string, string>> {
  const folder = installedFolder(name, dirname(join(root, wanted[0]?.file.path ?? '')));
  if (!folder) return new Map();
  const { readJavaScriptApi } = await import('@skf/code-reader/javascript/read-api');
  const only = [...groupBy(wanted, ({ module }) => module)].map(
    ([module, uses]) => [module, new Set(uses.map((use) => use.name))] as const,
  );
  const { modules } = await readJavaScriptApi(folder, new Map(only));
  return new Map(
    modules.flatMap((module) =>
      module.exports.flatMap(({ name, declaration, deprecated = declaration.deprecated }) =>
        deprecated === undefined ? [] : [[`${module.name}#${name}`, deprecated] as const],
      ),
    ),
  );
}

/** By project and name. A name with one overload still in good standing is not deprecated. */
async function noticesInWorkspace({
  files,
  snapshot,
}: Survey): Promise<Map<Project | undefined, Map<string, string>>> {
  const notices = new Map<Project | undefined, Map<string, string>>();
  for await (const [{ path, owner }, text = ''] of readTexts(
    snapshot.git,
    files.filter((file) => file.mentionsDeprecation),
  )) {
    const source = await readSource(path, text);
    const lineAt = lineFinder(text);
    const marked = new Map<number, string>();
    for (const { start, end } of source?.comments() ?? []) {
      const notice = /@deprecated\b[ :-]*([^]*?)(?:\n\s*\*?\s*(?:@|\n)|\*\/|$)/.exec(
        text.slice(start, Math.min(end, start + 5000)),
      )?.[1];
      if (notice !== undefined)
        marked.set(lineAt(declaredAfter(text, end)), notice.replace(/\s*\n\s*\*?\s*/g, ' ').trim());
    }
    const inProject = notices.get(owner) ?? new Map<string, string>();
    notices.set(owner, inProject);
    for (const [name, exports] of groupBy(source?.exports() ?? [], (one) => one.name)) {
      // The last of several is the implementation.
      const [first, ...others] = exports
        .slice(0, Math.max(1, exports.length - 1))
        .map(({ line }) => marked.get(line));
      if (first !== undefined && !others.includes(undefined)) inProject.set(name, first);
    }
  }
  return notices;
}

/** Where the thing that a comment describes is named, which may be below its decorators. */
function declaredAfter(text: string, commentEnd: number): number {
  const next = /\s*(@[^]{0,5000}?\n(?=export ))?/y;
  next.lastIndex = commentEnd;
  return commentEnd + (next.exec(text)?.[0].length ?? 0);
}
