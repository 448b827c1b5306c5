import { SkfError } from '@skf/core/errors';
import type { Ecosystem } from './package-source';

export interface NamedTarget {
  kind: 'name';
  name: string;
  /** A version, range or tag. */
  wanted?: string;
  ecosystem?: Ecosystem;
}

export type Target = NamedTarget | { kind: 'git'; address: string } | { kind: 'folder'; path: string };

const gitAddress =
  /^((git\+)?(https?|ssh|git|file):\/\/|(github|gitlab|bitbucket|gist):|[\w.-]+@[\w.-]+:|(www\.)?(github\.com|gitlab\.com|bitbucket\.org)\/)/i;
const folderPath = /^(\.{1,2}([\\/]|$)|[\\/]|[a-z]:[\\/])/i;

/** What the user typed, by its form alone. A name may still turn out to be a project or a folder. */
export function parseTarget(typed: string): Target {
  const text = typed.trim();
  if (folderPath.test(text)) return { kind: 'folder', path: text };
  if (gitAddress.test(text)) return { kind: 'git', address: text };
  const [, prefix, name, wanted] =
    /^(?:(npm|pypi|crates):)?(@?[^@=<>~!]+)(?:@|(?=[=<>~!])|$)(.*)$/is.exec(text) ?? [];
  if (!name) throw unknownTarget(text);
  const ecosystem = prefix?.toLowerCase() as Ecosystem | undefined;
  return { kind: 'name', name: name.trim(), wanted: wanted?.trim() || undefined, ecosystem };
}

export const unknownTarget = (text: string) =>
  new SkfError(
    `"${text}" is not a package name, a project, a folder or a git URL.`,
    'Name one, such as zod, zod@4.1.0, pypi:click, crates:anyhow, ./libs/ui or github:owner/repo.',
  );
