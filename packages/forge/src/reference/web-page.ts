// Fetches a page through a cache: a copy is reused for a short while, then revalidated.
import { dayMs } from '@skf/core/dates';
import { cacheFolder } from '@skf/core/cache-folder';
import { applyChanges } from '@skf/core/file-changes';
import { withProgress } from '@skf/core/terminal';
import { readText } from '@skf/core/text-file';
import { join } from 'node:path';
import * as v from 'valibot';
import { largestDownload, pageText } from './page-text';
import { digest, GuideFault } from './snapshot';

const cacheEntry = v.object({
  formatVersion: v.literal(1),
  /** Null where the server has no such page. */
  text: v.nullable(v.string()),
  checkedAt: v.number(),
  reuseFor: v.number(),
  etag: v.optional(v.string()),
  lastModified: v.optional(v.string()),
});
export type WebPage = v.InferOutput<typeof cacheEntry>;

export interface WebOptions {
  offline?: boolean;
  /** Ask the server even where the cached copy could be reused. */
  refresh?: boolean;
  /** Reuse a copy this long after the server confirmed it, even where the server allows less. */
  recheckMs?: number;
  timeoutMs: number;
}

async function download(url: string, cached: WebPage | undefined, timeoutMs: number): Promise<WebPage> {
  const { httpGet } = await import('@skf/core/http');
  const headers = {
    accept: 'text/markdown, text/plain;q=0.9, */*;q=0.8',
    ...(cached?.etag && { 'if-none-match': cached.etag }),
    ...(cached?.lastModified && { 'if-modified-since': cached.lastModified }),
  };
  const request = { service: 'the server', headers, timeoutMs, maxBytes: largestDownload, retries: 0 };
  const reply = await withProgress('Fetching the guide', () => httpGet(url, request));
  const maxAge = /^(?!.*no-(?:cache|store)).*\bmax-age=(\d+)/.exec(reply.header('cache-control') ?? '')?.[1];
  const checked = { checkedAt: Date.now(), reuseFor: Math.min(Number(maxAge ?? 0) * 1000, dayMs) };
  if (reply.status === 304 && cached) return { ...cached, ...checked };
  if (reply.status >= 400) return { formatVersion: 1, text: null, ...checked };
  const validators = { etag: reply.header('etag'), lastModified: reply.header('last-modified') };
  return { formatVersion: 1, text: await pageText(reply.body), ...checked, ...validators };
}

export async function webPage(url: string, options: WebOptions): Promise<WebPage> {
  const { offline, refresh, recheckMs = 0, timeoutMs } = options;
  const [folder, path] = [cacheFolder('guides'), `${digest(url)}.json`];
  const stored = v.safeParse(v.pipe(v.string(), v.parseJson(), cacheEntry), readText(join(folder, path)));
  const cached = stored.success ? stored.output : undefined;
  const reuseFor = offline ? dayMs : refresh ? 0 : Math.max(cached?.reuseFor ?? 0, recheckMs);
  // The age is negative where the clock was put back.
  const age = Date.now() - (cached?.checkedAt ?? 0);
  if (cached && age >= 0 && age < reuseFor) return cached;
  if (offline) throw new GuideFault('--offline is set, and no copy was fetched in the last day');
  const page = await download(url, cached, timeoutMs);
  try {
    applyChanges(folder, [{ path, content: JSON.stringify(page) }]);
  } catch {
    // A cache that cannot be written costs only the next download.
  }
  return page;
}
