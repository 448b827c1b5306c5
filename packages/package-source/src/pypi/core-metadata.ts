import { readText } from '@skf/core/text-file';
import type { Manifest } from '../ecosystem';
import { ownFile } from '../folders';
import { repositoryAmong } from '../repository-url';
import { parseRequirement } from './requirement';

export type Metadata = Partial<Omit<Manifest, 'root' | 'folder' | 'role'>>;

/** The METADATA of a wheel or installation, or the PKG-INFO of an sdist: mail headers, and then the README. */
export function coreMetadata(folder: string): Metadata | undefined {
  const file = ['METADATA', 'PKG-INFO'].find((name) => ownFile(folder, name));
  const text = file && readText(`${folder}/${file}`)?.replaceAll('\r\n', '\n');
  if (!file || !text) return undefined;
  const end = text.includes('\n\n') ? text.indexOf('\n\n') : text.length;
  const headers = text.slice(0, end).split(/\n(?![ \t])/);
  const all = (name: string) =>
    headers
      .filter((header) => header.slice(0, name.length + 1).toLowerCase() === `${name}:`)
      .map((header) => header.slice(name.length + 1).trim())
      .filter((value) => value && value !== 'UNKNOWN');
  const [name, version, description, home] = ['name', 'version', 'summary', 'home-page'].map(
    (key) => all(key)[0],
  );
  const links = all('project-url').map(
    (link) => [link.replace(/,.*/s, ''), link.replace(/^[^,]*, */, '')] as [string, string],
  );
  if (home) links.push(['homepage', home]);
  const readme = text.slice(end).trim() || all('description')[0]?.replace(/\n {7}[ |]/g, '\n');
  const type = all('description-content-type')[0] ?? (/^(#+ |```)/m.test(readme ?? '') ? 'markdown' : 'rst');
  const format = /markdown/.test(type) ? 'markdown' : /rst/.test(type) ? 'rst' : 'text';
  const classified = all('classifier').findLast((one) => one.startsWith('License ::'));
  return {
    name,
    version,
    description,
    license:
      shortLicense(all('license-expression')[0] ?? all('license')[0]) ?? classified?.split(':: ').at(-1),
    homepage: links.find(([label]) => /^home/i.test(label))?.[1],
    repository: repositoryAmong(links),
    readme: readme && readme !== 'UNKNOWN' ? { file, text: `${readme}\n`, format } : undefined,
    requirements: all('requires-dist').flatMap((line) => parseRequirement(line, 'runtime', folder) ?? []),
  };
}

/** Some packages put the licence's whole text where its name belongs. */
export const shortLicense = (text: string | undefined) => (text && /^.{1,80}$/.test(text) ? text : undefined);
