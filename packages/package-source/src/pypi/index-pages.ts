import { httpGet, isAbsent } from '@skf/core/http';
import { decodeText, readText } from '@skf/core/text-file';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { isRemote } from '../download';
import { entriesOf } from '../folders';
import { integrityOf, integrityOfHash } from '../integrity';
import { listAt, tableAt, textAt, valueAt } from '../loose-data';
import { unreadableReply } from '../registry-errors';
import { parseFilename, type DistributionFile } from './distribution-files';
import { normalName } from './requirement';

const accept = 'application/vnd.pypi.simple.v1+json, application/json;q=0.9, text/html;q=0.1';

/** The files on a project's page of PyPI's JSON API or of a simple index. Undefined where there is no such page. */
export async function filesAt(
  url: string,
  name: string,
  service: string,
): Promise<DistributionFile[] | undefined> {
  const reply = await httpGet(url, { service, headers: { accept } });
  if (isAbsent(reply.status)) return undefined;
  const text = decodeText(reply.body).trim();
  if (text.startsWith('<') && !url.endsWith('/json')) return filesInHtml(text, reply.url);
  let page: unknown;
  try {
    page = JSON.parse(text);
  } catch {
    throw unreadableReply(service, name);
  }
  if (!valueAt(page, 'info') && !valueAt(page, 'files') && !valueAt(page, 'urls'))
    throw unreadableReply(service, name);
  const older = Object.values(tableAt(page, 'releases')).flat();
  return [...listAt(page, 'files'), ...listAt(page, 'urls'), ...older].flatMap((file) => {
    const address = URL.parse(textAt(file, 'url') ?? 'none:', reply.url)?.href ?? '';
    const hashes = { ...tableAt(file, 'hashes'), ...tableAt(file, 'digests') };
    const reason = textAt(file, 'yanked') ?? textAt(file, 'yanked_reason') ?? '';
    const integrity = ['sha256', 'sha512', 'sha384', 'sha1', 'md5'].map((kind) =>
      integrityOf(kind, textAt(hashes, kind)),
    );
    return isRemote(address)
      ? {
          filename: textAt(file, 'filename') ?? filenameOf(address),
          url: address,
          integrity: integrity.find(Boolean),
          size: Number(valueAt(file, 'size')),
          yanked: valueAt(file, 'yanked') ? reason : undefined,
        }
      : [];
  });
}

const filenameOf = (url: string) =>
  url
    .replace(/[?#].*/, '')
    .replace(/.*\//, '')
    .replace(/%2B/gi, '+')
    .replaceAll('%21', '!');

const entities: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', '#39': "'", '#43': '+' };

function filesInHtml(html: string, pageUrl: string): DistributionFile[] {
  return (html.match(/<a\s(?:"[^"]{0,9000}"|'[^']{0,9000}'|[^<>"']+)*/gi) ?? []).flatMap((anchor) => {
    const attribute = (name: string) => {
      const match = new RegExp(`\\s${name}(?:\\s*=\\s*(?:"([^"]*)"|'([^']*)'|(\\S+))|(?=\\s|$))`, 'i').exec(
        anchor,
      );
      return match
        ?.slice(1)
        .join('')
        .replace(/&(#?\w+);/g, (all, entity: string) => entities[entity] ?? all);
    };
    const address = URL.parse(attribute('href') ?? 'none:', pageUrl);
    // Only an index on this machine may point at files on it.
    if (!address || !(isRemote(address.href) || address.protocol === new URL(pageUrl).protocol)) return [];
    const [url = '', hash] = address.href.split('#');
    return {
      filename: filenameOf(url),
      url,
      integrity: integrityOfHash(hash),
      yanked: attribute('data-yanked'),
    };
  });
}

/** An index that is a folder: a page for each project, or the files themselves. */
export function filesInFolder(index: string, name: string): DistributionFile[] | undefined {
  const top = index.startsWith('file:') ? fileURLToPath(index) : index;
  const page = join(top, name, 'index.html');
  const html = readText(page);
  if (html) return filesInHtml(html, pathToFileURL(page).href);
  const files = [join(top, name), top].flatMap((folder) =>
    entriesOf(folder)
      .filter((entry) => normalName(parseFilename(entry.name)?.name ?? '') === name)
      .map((entry) => ({ filename: entry.name, url: join(folder, entry.name) })),
  );
  return files.length > 0 ? files : undefined;
}
