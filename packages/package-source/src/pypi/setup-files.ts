import { readText } from '@skf/core/text-file';
import { ownFile } from '../folders';
import { parseRequirement } from './requirement';

/** What setup.cfg says, and what setup.py says in literals and constants. setup.py is never run. */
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
  const literal = (pattern: string, text: string) =>
    new RegExp(`${pattern} *= *(["'])([^"'\\n]+)\\1 *(?:[,)#]|$)`, 'm').exec(text)?.[2];
  const value = (key: string) => {
    const constant = new RegExp(`\\b${key} *= *(\\w+)\\s*[,)]`).exec(call)?.[1];
    return configured(key) ?? (constant ? literal(`^${constant}`, script) : literal(`\\b${key}`, call));
  };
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
