import { SkfError } from '@skf/core/errors';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import type { Ecosystem, SourceRequest } from './package-source';
import type { Workspace } from './workspace';

export interface NamedTarget {
  kind: 'name';
  name: string;
  /** A version, range or tag. */
  wanted?: string;
  ecosystem?: Ecosystem;
  hasPrefix?: boolean;
}

export type Target = NamedTarget | { kind: 'git'; address: string } | { kind: 'folder'; path: string };

const gitAddress =
  /^((git\+)?(https?|ssh|git|file):\/\/|(github|gitlab|bitbucket|gist):|[\w.-]+@[\w.-]+:|(www\.)?(github\.com|gitlab\.com|bitbucket\.org)\/)/i;
const folderPath = /^(\.{1,2}([\\/]|$)|~?[\\/]|[a-z]:[\\/])/i;
// `zod@4`, and Python's `click==8.1` and `uvicorn[standard]>=0.30`.
const nameAndVersion = /^(?:(npm|pypi|crates):)?(@?[^@=<>~![]+)(?:\[[^\]]*\])?(?:@|(?=[=<>~!])|$)(.*)$/is;

export function parseTarget(request: SourceRequest, { projects }: Workspace): Target {
  const text = request.target.trim();
  if (projects.has(text)) return { kind: 'name', name: text, ecosystem: request.ecosystem };
  if (gitAddress.test(text)) return { kind: 'git', address: text };
  const path = resolve(request.cwd, text.replace(/^~(?=[\\/])/, homedir()).replaceAll('\\', '/'));
  if (folderPath.test(text) || (/^[^@].*[\\/]/.test(text) && existsSync(path)))
    return { kind: 'folder', path };

  const [, prefix, name, wanted] = nameAndVersion.exec(text) ?? [];
  // A "version" with a colon or slash would be an address to npm.
  if (!name || /[:/\\]/.test(wanted ?? '') || text.length > 300) throw unknownTarget(text);
  const ecosystem = (prefix?.toLowerCase() as Ecosystem | undefined) ?? request.ecosystem;
  if (request.ecosystem && ecosystem !== request.ecosystem)
    throw new SkfError(`--language does not fit ${text}.`, 'Leave out --language, or the prefix.');
  return {
    kind: 'name',
    name: name.trim(),
    wanted: wanted?.trim() || undefined,
    ecosystem,
    hasPrefix: !!prefix,
  };
}

export const unknownTarget = (text: string) =>
  new SkfError(
    `"${text.replace(/\/\/.*@/, '//')}" is not a package name, a project, a folder or a git URL.`,
    'Name one, such as zod, zod@4.1.0, pypi:click, crates:anyhow, ./libs/ui or github:owner/repo.',
  );
