import { SkfError } from '@skf/core/errors';
import { httpGet } from '@skf/core/http';
import { oneLine, truncate } from '@skf/core/safe-text';
import { decodeText } from '@skf/core/text-file';
import { listAt, textAt, valueAt } from '../loose-data';
import { mirrorUrl } from '../services';
import type { Workspace } from '../workspace';

/** An answer that skf can do without. It is asked for without a login, so it tells only what is public. */
async function askGitHub(path: string, workspace: Workspace): Promise<unknown> {
  if (workspace.offline) return undefined;
  const base = (await mirrorUrl('github_api_url', workspace)) ?? 'https://api.github.com';
  try {
    const headers = { accept: 'application/vnd.github+json' };
    const { body } = await httpGet(base + path, { service: 'GitHub', headers, timeoutMs: 5000, retries: 0 });
    return JSON.parse(decodeText(body));
  } catch (error) {
    if (error instanceof SkfError || error instanceof SyntaxError) return undefined;
    throw error;
  }
}

export async function isPublicOnGitHub(
  repository: string | undefined,
  workspace: Workspace,
): Promise<boolean> {
  const path = /^https:\/\/github\.com(\/.+)/.exec(repository ?? '')?.[1];
  return path !== undefined && valueAt(await askGitHub(`/repos${path}`, workspace), 'private') === false;
}

/** A line for each repository that a name may mean. */
export async function searchRepositories(name: string, workspace: Workspace): Promise<string[]> {
  const query = new URLSearchParams({ q: `${name} in:name`, per_page: '5' });
  const items = listAt(await askGitHub(`/search/repositories?${query}`, workspace), 'items');
  return items.slice(0, 5).flatMap((item) => {
    const url = textAt(item, 'html_url');
    return url ? truncate(oneLine(`${url} ${textAt(item, 'description') ?? ''}`), 140) : [];
  });
}
