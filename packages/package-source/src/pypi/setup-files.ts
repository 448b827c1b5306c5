import { readText } from '@skf/core/text-file';
import { ownFile } from '../folders';
import { parseRequirement } from './requirement';

/** What setup.cfg says, and what setup.py says in plain literals. setup.py is never run. */
export function setupMetadata(folder: string) {
  const [config = '', script = ''] = ['setup.cfg', 'setup.py'].map((name) => {
    const path = ownFile(folder, name);
    return path && readText(path)?.replaceAll('\r\n', '\n');
  });
  const sections = config
    .split(/^(?=\[)/m)
    .filter((section) => /^\[(metadata|options)\]/.test(section))
    .join('\n');
  const call = /\bsetup\([^]*/.exec(script)?.[0] ?? '';
  const configured = (key: string) =>
    new RegExp(`^${key} *[=:](?! *(?:attr|file):)(.*(?:\\n[ \\t].*)*)`, 'm').exec(sections)?.[1]?.trim();
  const value = (key: string) =>
    configured(key) ?? new RegExp(`\\b${key} *= *(["'])([^"'\\n]+)\\1\\s*[,)]`).exec(call)?.[2];
  const literals = /\binstall_requires *= *\[((?:"[^"]*"|'[^']*'|[^\]"'])*)\]/.exec(call)?.[1] ?? '';
  const required =
    configured('install_requires')?.split('\n') ??
    [...literals.matchAll(/(["'])(.+?)\1/g)].map(([, , text = '']) => text);
  return {
    name: value('name'),
    version: value('version'),
    description: value('description'),
    license: value('license'),
    homepage: value('url'),
    packageFolder:
      /^= *(\S+)/.exec(configured('package_dir') ?? '')?.[1] ??
      /\bpackage_dir *= *\{\s*(?:""|''): *["']([^"']+)/.exec(call)?.[1],
    requirements: required.flatMap((text) => parseRequirement(text, 'runtime', folder) ?? []),
  };
}
