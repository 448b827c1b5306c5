import { groupBy } from '@skf/core/group-by';
import { workspaceDependencies, type WorkspaceDependency } from '@skf/package-source/workspace-dependencies';
import { posix } from 'node:path';
import type { Snapshot } from '../../change';
import type { ChangedFile } from '../../git/changed-files';
import { readTexts, type FileVersion } from '../../git/files';
import { projectImported, type Project, type Workspace } from '../../workspace/workspace';
import { versionsIn, type Commit } from '../history/commits';
import { isSample } from './file-roles';
import { dialectOf, importReader, type Imported } from './import-statements';
import { covers, moduleOf, packageOf, usagesOf, usagesOfPath, type Usage } from './usage';

export interface SurveyedFile extends FileVersion {
  owner?: Project;
  imports: Imported[];
  usages: Set<Usage>;
  /** The other projects that it imports. */
  reaches: Project[];
  mentionsDeprecation: boolean;
}

/** What one file used on each side of a commit. A side on which it does not exist uses nothing. */
export interface Edit {
  before: Set<Usage>;
  after: Set<Usage>;
  /** It exists on both sides, so what it lost was rewritten and not just deleted. */
  isRewrite: boolean;
}

/** What the workspace uses today, and how that changed. */
export interface Survey {
  snapshot: Snapshot;
  workspace: Workspace;
  /** Today's source and configuration files. */
  files: SurveyedFile[];
  usersOf(usage: Usage): SurveyedFile[];
  /** Whether it is the workspace's own code and not a package. */
  isOwn(usage: Usage): boolean;
  dependencies: WorkspaceDependency[];
  /** Oldest first. */
  history: { commit: Commit; edits: Edit[] }[];
}

const isSurveyed = (path: string) => !isSample(path) && (dialectOf(path) || usagesOfPath(path).length > 0);
const contentKey = ({ path, blob }: FileVersion) => (blob ?? path) + posix.extname(path);

export async function surveyWorkspace(snapshot: Snapshot, commits: Commit[]): Promise<Survey> {
  const workspace = await snapshot.workspace();
  const present = (await snapshot.files()).filter(({ path }) => !snapshot.ignores(path) && isSurveyed(path));
  const changes = commits.map(({ files }) => withMovesPaired(files.filter(({ path }) => isSurveyed(path))));
  const versions = [...present, ...versionsIn(changes.flat())];

  const importsIn = importReader();
  const contents = new Map<string, { imports: Imported[]; mentionsDeprecation: boolean }>();
  const distinct = [...new Map(versions.map((version) => [contentKey(version), version])).values()];
  for await (const [version, text = ''] of readTexts(snapshot.git, distinct)) {
    const imports = await importsIn(version.path, text);
    contents.set(contentKey(version), { imports, mentionsDeprecation: text.includes('@deprecated') });
  }
  const importsOf = (version: FileVersion) => contents.get(contentKey(version))?.imports ?? [];
  const usages = (version?: FileVersion) =>
    version ? usagesOf(version.path, importsOf(version)) : new Set<Usage>();

  const files = present.map((version): SurveyedFile => {
    const { imports = [], mentionsDeprecation = false } = contents.get(contentKey(version)) ?? {};
    const reaches = imports.flatMap(({ module }) => projectImported(workspace, module, version.path) ?? []);
    const owner = workspace.ownerOf(version.path);
    return { ...version, owner, imports, usages: usages(version), reaches, mentionsDeprecation };
  });
  const users = new Map<Usage, SurveyedFile[]>();
  for (const file of files) {
    for (const usage of file.usages) if (!users.get(usage)?.push(file)) users.set(usage, [file]);
  }
  const history = commits.map((commit, index) => ({
    commit,
    edits: (changes[index] ?? [])
      .filter(
        ({ base, head }) =>
          !base || !head || base.path !== head.path || !sameItems(importsOf(base), importsOf(head)),
      )
      .map(({ base, head }) => ({
        before: usages(base),
        after: usages(head),
        isRewrite: Boolean(base && head),
      })),
  }));
  const dependencies = await workspaceDependencies({ workspaceRoot: snapshot.git.root });
  // With a baseUrl, as in Python, a module is named from the top of a source folder.
  const roots = new Set(
    files.flatMap(({ path }) => [/^[^/]+(?=\/)/, /(?<=src\/)[^/]+(?=\/)/].map((top) => top.exec(path)?.[0])),
  );
  for (const { name } of dependencies) roots.delete(name);
  const aliases = [...workspace.aliases.keys()];
  const isOwn = (usage: Usage) =>
    /^([~#]|@\/)/.test(usage) ||
    roots.has(packageOf(usage).split('.')[0]) ||
    workspace.targetOf(moduleOf(usage), '') !== undefined ||
    aliases.some((alias) => covers(usage, alias));
  return {
    snapshot,
    workspace,
    files,
    usersOf: (usage) => users.get(usage) ?? [],
    isOwn,
    dependencies,
    history,
  };
}

const sameItems = <Item>(some: Item[], others: Item[]) =>
  some.length === others.length && some.every((item, index) => item === others[index]);

/** Git's rename detection would cost more than the whole survey, and names are enough here. */
function withMovesPaired(files: ChangedFile[]): ChangedFile[] {
  const sameButForExtension = (path: string) => path.replace(/\.\w+$/, '');
  const settingsInOneFolder = (path: string) =>
    /^\.|\.conf(ig)?\./.test(posix.basename(path)) ? posix.dirname(path) : path;
  return [sameButForExtension, settingsInOneFolder, posix.basename].reduce((unpaired, placeOf) => {
    const places = groupBy(unpaired, (file) => (file.base && file.head ? file : placeOf(file.path)));
    return [...places.values()].flatMap((group) => {
      const [deleted, added] = [group.filter(({ head }) => !head), group.filter(({ base }) => !base)];
      return deleted.length === 1 && added[0] && group.length === 2
        ? [{ ...added[0], base: deleted[0]?.base }]
        : group;
    });
  }, files);
}
