import { groupBy } from '@skf/core/group-by';
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { counted } from '../../finding';
import type { Project } from '../../workspace/workspace';
import { listed, type Proposal } from '../proposal';
import { isTooling, withoutTooling } from '../survey/file-roles';
import type { Survey } from '../survey/survey';

/** What shows that a project runs somewhere: a tag, a file of its own, or an import. */
const platforms = [
  {
    name: 'edge',
    tag: /(^|:)(edge|workerd|cloudflare)$/,
    file: /^wrangler\.(toml|jsonc?)$/,
    module: /^(cloudflare:|@cloudflare\/workers-types|@vercel\/edge|hono\/cloudflare)/,
  },
  {
    name: 'browser',
    tag: /(^|:)(browser|web|web-?worker|frontend|client)$/,
    file: /^(src\/)?index\.html$/,
    module: /^(react|react-dom|vue|svelte|solid-js|preact|lit|@angular\/(core|platform-browser))(\/|$)/,
  },
];

/** A project with one of these has a server side too, where Node is at hand. */
const servesToo =
  /^(next|nuxt|astro|@docusaurus|@theme|ink|electron|express|fastify|@nestjs|@remix-run|@sveltejs\/kit|@react-email|@angular\/(ssr|platform-server))(\/|$)/;

/** Projects that run in a browser or at the edge, with the libraries that they pull in, and that need no Node today. */
export async function proposePortability({ snapshot, workspace, files }: Survey): Promise<Proposal[]> {
  const shipped = groupBy(
    files.filter(({ path }) => /\.([cm]?[jt]sx?|vue|svelte)$/.test(path) && !isTooling(path)),
    ({ owner }) => owner,
  );
  const pathsBy = groupBy(await snapshot.files(), ({ path }) => workspace.ownerOf(path));
  const imports = (project: Project, test: (module: string) => boolean) =>
    shipped.get(project)?.some((file) => file.imports.some(({ module }) => test(module)));
  const reachedFrom = (seeds: Project[]) => {
    const reached = new Set(seeds);
    for (const project of reached)
      for (const file of shipped.get(project) ?? []) file.reaches.forEach((next) => reached.add(next));
    return [...reached];
  };
  const isPortable = (project: Project) =>
    shipped.has(project) && !imports(project, (module) => isBuiltin(module) || servesToo.test(module));

  return platforms.flatMap(({ name, tag, file, module }): Proposal[] => {
    const seeds = workspace.projects
      .filter(isPortable)
      .filter(
        (project) =>
          project.tags.some((one) => tag.test(one)) ||
          pathsBy.get(project)?.some(({ path }) => file.test(posix.relative(project.root, path))) ||
          imports(project, (one) => module.test(one)),
      );
    const portable = reachedFrom(seeds).filter(isPortable);
    if (portable.length === 0) return [];
    const others = workspace.projects.filter(
      (project) => shipped.has(project) && !portable.includes(project),
    );
    const libraries = portable.length - seeds.length;
    return [
      {
        kind: 'portability',
        direction: {
          name: `Keep ${name} code free of Node built-ins`,
          category: 'portability',
          priority: 'medium',
          readiness: 'ready',
          rules: {
            scope: [...foldersOf(portable, others), ...withoutTooling],
            closes: [{ kind: 'import', value: 'node:*' }],
          },
        },
        evidence: [
          `Built for the ${name}: ${listed(
            seeds.map((project) => project.name),
            4,
          )}${libraries > 0 ? `, with ${counted(libraries, 'library', 'libraries')} that they import` : ''}.`,
          'None imports a Node built-in outside tests and tooling.',
        ],
      },
    ];
  });
}

/** A folder such as libs/ui stands for its projects, present and future, unless many of them are not meant. */
function foldersOf(projects: Project[], others: Project[]): string[] {
  const folders = groupBy(projects, ({ root }) => root.split('/').slice(0, 2).join('/'));
  return [...folders].flatMap(([folder, members]) => {
    const strangers = others.filter(({ root }) => `${root}/`.startsWith(`${folder}/`));
    const isMostlyOurs = folder !== '.' && strangers.length < members.length / 2;
    return isMostlyOurs
      ? [`${folder}/**`, ...strangers.map(({ name }) => `!project:${name}`)]
      : members.map(({ name }) => `project:${name}`);
  });
}
