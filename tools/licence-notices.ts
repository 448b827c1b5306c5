import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The licence of each package that these files in node_modules belong to. */
export function licenceNotices(root: string, files: string[]): string {
  const folders = new Set(files.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  const notices = [...folders].sort().map((folder) => {
    const read = (file: string) => readFileSync(join(root, folder, file), 'utf8');
    const { name, version, license } = JSON.parse(read('package.json')) as Record<string, string>;
    const texts = readdirSync(join(root, folder)).filter((file) => /^(licen[sc]e|notice)/i.test(file));
    return [`# ${name} ${version} (${license})`, ...texts.map((file) => read(file).trim())].join('\n\n');
  });
  return `The bundles in this folder hold code of these packages.\n\n${notices.join('\n\n')}\n`;
}
