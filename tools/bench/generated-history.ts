import { nxWorkspace } from '@skf/testing/nx-workspace';
import { execFileSync } from 'node:child_process';
import { noOpPlugin } from './no-op-plugin';

export const range = (length: number) => Array.from({ length }, (_, index) => index);

/** About 3.5 kB, with imports that vary from file to file and from version to version. */
function sourceOf(file: number, version: number, projects: number, colours: string): string {
  const project = file % projects;
  const imports = [
    `import { red } from '${colours}';`,
    `import { f${(file + version) % 40} as shared } from '@bench/p${project >> 1}';`,
    ...range(4).map(
      (n) =>
        `import { name${(file * 7 + n + (version >> 2)) % 30} as x${n} } from 'package-${(file + n * 13) % 80}';`,
    ),
  ];
  const functions = range(22).map(
    (n) =>
      `export function f${n}(input: { size: number; label?: string }): string {\n  const total = shared(input.size * ${version + n}) + x${n % 4}(input);\n  return total > ${file} ? red(\`\${total}\`) : 'small';\n}`,
  );
  return `${[...imports, ...functions].join('\n')}\n`;
}

/** Each commit edits ten files, and in the second half one of them moves from chalk to ansis. */
export function workspaceWithHistory(commits: number, files: number, projects: number) {
  const paths = Object.fromEntries(range(projects).map((n) => [`@bench/p${n}`, [`libs/p${n}/index.ts`]]));
  const workspace = nxWorkspace({
    ...noOpPlugin,
    'tsconfig.base.json': { compilerOptions: { paths } },
    ...Object.fromEntries(
      range(projects).map((n) => [
        `libs/p${n}/project.json`,
        { name: `p${n}`, tags: [`layer:${Math.clz32(n)}`] },
      ]),
    ),
  });
  const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  let moved = 0;
  const stream = range(commits + 1).map((commit) => {
    const edited = commit === 0 ? range(files) : range(9).map((n) => (commit * 37 + n * 211) % files);
    if (commit > commits / 2 && moved < files / 2) edited.push(moved++);
    const changes = edited.map(
      (file) =>
        `M 100644 inline libs/p${file % projects}/f${file}.ts\n${data(sourceOf(file, commit, projects, file < moved ? 'ansis' : 'chalk'))}`,
    );
    const from = commit === 0 ? 'from refs/heads/main^0\n' : '';
    return `commit refs/heads/main\ncommitter skf <tests@example.invalid> ${1_700_000_000 + commit * 3600} +0000\n${data(`Change ${commit}`)}${from}${changes.join('')}`;
  });
  execFileSync('git', ['fast-import', '--quiet'], { cwd: workspace.root, input: stream.join('') });
  workspace.git('reset', '--quiet', '--hard');
  return workspace;
}
