import { compare, explain, valid } from '@renovatebot/pep440';
import { isRemote, unpacked } from '../download';
import type { Pin, Release } from '../ecosystem';
import { NoSuchVersion, yankedNote } from '../registry-errors';
import { mirrorUrl } from '../services';
import { cachedRelease } from '../source-cache';
import type { Workspace } from '../workspace';
import { bestFile, parseFilename, type DistributionFile } from './distribution-files';
import { filesAt, filesInFolder } from './index-pages';
import { indexesFor, isPublicIndex, pypiHost, type Index } from './indexes';
import { exactVersion, normalName } from './requirement';
import { isInRange } from './versions';

type Published = DistributionFile & { version: string };

export async function pypiRelease(pin: Pin, workspace: Workspace): Promise<Release | undefined> {
  const locked = pin.place.kind === 'registry' ? pin.place : undefined;
  const mirror = await mirrorUrl('pypi_url', workspace);
  for (const index of await indexesFor(locked?.index, workspace, pin.name)) {
    const isPublic = isPublicIndex(index);
    const published: Published | undefined =
      pin.version && locked?.url && !(isPublic && mirror)
        ? { version: pin.version, url: locked.url, filename: '' }
        : await lookUp(pin, index, mirror?.replace(/\/(simple|pypi)$/, ''), workspace);
    if (!published) continue;
    const { version, yanked } = published;
    const label = `${pin.name} ${version}`;
    const isLocked = locked?.integrity?.includes(published.integrity ?? 'none');
    const integrity = (!isLocked && locked?.integrity) || published.integrity;
    const files = await unpacked({ label, url: withLoginOf(index, published.url), integrity }, workspace);
    if (yanked !== undefined) files.notes.push(yankedNote(label, yanked));
    return { ...files, version, isPublic };
  }
  return undefined;
}

/** An index's login goes only to files on its own server. */
function withLoginOf(index: Index, fileUrl: string): string {
  const [home, file] = [URL.parse(index.url), URL.parse(fileUrl)];
  if (!home?.username && !home?.password) return fileUrl;
  return file?.origin === home.origin
    ? Object.assign(file, { username: home.username, password: home.password }).href
    : fileUrl;
}

async function lookUp(pin: Pin, index: Index, mirror: string | undefined, workspace: Workspace) {
  const name = normalName(pin.name);
  const version = pin.version ?? exactVersion(pin.range);
  const isPublic = isPublicIndex(index);
  const base = isPublic ? (mirror ?? `https://${pypiHost}`) : index.url.replace(/\/$/, '');
  const service = isPublic ? 'PyPI' : 'The Python index';
  // The JSON API's list of all releases is deprecated, so the simple page has the last word.
  const pages = isPublic
    ? [...(version ? [`pypi/${name}/${version}/json`] : []), `pypi/${name}/json`, `simple/${name}/`]
    : [`${name}/`];
  const ask = async (): Promise<Published | undefined> => {
    let listed: Published[] | undefined;
    for (const page of pages) {
      const files = isRemote(base)
        ? await filesAt(`${base}/${page}`, name, service)
        : filesInFolder(base, name);
      listed = files ? withVersions(files, name) : listed;
      const chosen = listed && choose(listed, version, pin, page.endsWith('/'));
      if (chosen) return chosen;
    }
    if (!listed) return undefined;
    const lastResort = choose(listed, version, pin, true);
    const usable = listed.filter(({ yanked }) => yanked === undefined).map((file) => file.version);
    if (lastResort) return lastResort;
    throw new NoSuchVersion(service, pin.name, version ?? pin.range, [...new Set(usable)]);
  };
  if (!isRemote(base)) return ask();
  const checksums = (pin.place.kind === 'registry' && pin.place.integrity) || '';
  return cachedRelease(`${base} ${checksums}`, { ...pin, name, range: version ?? pin.range }, workspace, ask);
}

/** This project's files, oldest version first. */
const withVersions = (files: DistributionFile[], name: string): Published[] =>
  files
    .flatMap((file) => {
      const parsed = parseFilename(file.filename);
      return parsed && normalName(parsed.name) === name && valid(parsed.version)
        ? { ...file, version: parsed.version }
        : [];
    })
    .sort((a, b) => compare(a.version, b.version));

/** As installers do: a yanked file only for an exact version, and a pre-release only where nothing else fits. */
function choose(files: Published[], version: string | undefined, { range, place }: Pin, isComplete: boolean) {
  const wanted = version ?? (range === 'latest' ? undefined : range);
  const fitting = files.filter((file) => !wanted || isInRange(file.version, wanted));
  const live = fitting.filter(({ yanked }) => yanked === undefined);
  const final = live.filter((file) => !explain(file.version)?.is_prerelease);
  const pools = version ? [live, fitting] : isComplete ? [final, live] : [final];
  const pool = pools.find(({ length }) => length > 0) ?? [];
  const newest = pool.filter((file) => file.version === pool.at(-1)?.version);
  const locked = newest.filter(
    ({ integrity }) => 'integrity' in place && integrity && place.integrity?.includes(integrity),
  );
  return bestFile(locked.length > 0 ? locked : newest);
}
