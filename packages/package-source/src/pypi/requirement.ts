import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Place, Requirement } from '../ecosystem';
import { integrityOfHash } from '../integrity';

export const normalName = (name: string) => name.toLowerCase().replace(/[-_.]+/g, '-');

/** The version in `1.2` or `==1.2`; undefined for a range. */
export const exactVersion = (wanted: string | undefined) =>
  /^(?:={2,3} *)?v?(\d[\w.!+-]*)$/.exec(wanted ?? '')?.[1];

const developmentName = /^(dev|develop(ment)?|tests?|testing|docs?|lint(ing)?|typing|types|ci|build|all)$/i;

export const isForDevelopment = (name: string) =>
  name.split(/[-_./]/).some((word) => developmentName.test(word));

/** A direct reference: a git URL with `@ref` and `#subdirectory=`, an archive, or a path from `folder`. */
export function placeOfAddress(address: string, folder: string): Place {
  const [location = '', fragment = ''] = address.split('#');
  if (location.startsWith('git+')) {
    const [, url = location, ref] = /^(git\+\w+:\/\/[^/]*\/[^@]*)@(.+)$/.exec(location) ?? [];
    return { kind: 'git', url, ref, folder: new URLSearchParams(fragment).get('subdirectory') ?? undefined };
  }
  const integrity = integrityOfHash(fragment);
  if (/^(?!file:)[\w+]{2,}:\/\//.test(location)) return { kind: 'archive', url: location, integrity };
  const local = location.replace(/^(file:\/\/\/?)?(\$\{PROJECT_ROOT\}|\{root:uri\})/, '.');
  const path = local.startsWith('file:///')
    ? fileURLToPath(local)
    : resolve(folder, local.replace(/^file:/, ''));
  return /\.(whl|zip|tar\.gz|tgz)$/.test(path)
    ? { kind: 'archive', url: path, integrity }
    : { kind: 'folder', path };
}

/** One dependency specifier, such as `httpx[http2]>=0.27; python_version > "3.8"` or `x @ git+https://…`. */
export function parseRequirement(
  text: string,
  use: Requirement['use'],
  folder: string,
): Requirement | undefined {
  const [, name, rest] = /^([a-z\d][\w.-]*)\s*(?:\[[^\]]*\])?\s*([@(<>=!~;].*|)$/is.exec(text.trim()) ?? [];
  if (!name || rest === undefined) return undefined;
  const address = /^@\s*(\S+?);?(?:\s|$)/.exec(rest)?.[1];
  const range = address ? address : rest.replace(/;.*|[()\s]/gs, '');
  const pin = address
    ? { name, place: placeOfAddress(address, folder) }
    : { name, version: exactVersion(range), range: range || undefined, place: { kind: 'registry' as const } };
  return { name, range: range || '*', use: /;.*\bextra\s*==/s.test(rest) ? 'optional' : use, pin };
}
