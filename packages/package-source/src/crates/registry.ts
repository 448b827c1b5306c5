import { SkfError } from '@skf/core/errors';
import { decodeText } from '@skf/core/text-file';
import { join } from 'node:path';
import { compareBuild, eq, prerelease, satisfies, valid } from 'semver';
import { bodyAt, isRemote, unpacked } from '../download';
import type { Pin, Release } from '../ecosystem';
import { integrityOf } from '../integrity';
import { textAt, valueAt } from '../loose-data';
import { NoSuchVersion, NotCached, unreadableReply, yankedNote } from '../registry-errors';
import { cachedRelease } from '../source-cache';
import type { Workspace } from '../workspace';
import { crateSource, type CrateSource } from './cargo-config';
import { exactVersion, normalName } from './manifest';
import { cratesIn, downloadedByCargo } from './unpacked-crates';

export async function cratesRelease(pin: Pin, workspace: Workspace): Promise<Release | undefined> {
  const locked = pin.place.kind === 'registry' ? pin.place : undefined;
  const source = await crateSource(locked?.index, workspace);
  const isVendored = source.kind === 'directory';
  const present = await (isVendored
    ? cratesIn(source.address, pin.name)
    : downloadedByCargo(pin.name, source));
  const best = choose(present, pin);
  const local = best && { ...best, isInstalled: true, isPublic: false, notes: [] };
  if (local && (isVendored || exactOf(pin))) return local;
  if (isVendored && present.length > 0) throw noSuchVersion(source.address, pin, present);
  if (isVendored) return undefined;
  try {
    return await download(pin, locked?.integrity, source, workspace);
  } catch (error) {
    if (error instanceof NotCached && local) return local;
    throw error;
  }
}

const exactOf = ({ version, range }: Pin) => version ?? exactVersion(range);

interface Version {
  version: string;
  isYanked?: boolean;
}

/** As Cargo does: a yanked version only where it is named, and a pre-release only where there is no other. */
function choose<Candidate extends Version>(versions: Candidate[], pin: Pin): Candidate | undefined {
  const known = versions
    .filter(({ version }) => valid(version))
    .sort((a, b) => compareBuild(a.version, b.version));
  const exact = exactOf(pin);
  if (exact) return known.find(({ version }) => valid(exact) && eq(version, exact));
  const live = known.filter(({ isYanked }) => !isYanked);
  const range = pin.range === 'latest' ? undefined : pin.range?.replaceAll(',', ' ');
  if (range) return live.findLast(({ version }) => satisfies(version, range));
  return live.findLast(({ version }) => !prerelease(version)) ?? live.at(-1);
}

const noSuchVersion = (service: string, pin: Pin, versions: Version[]) =>
  new NoSuchVersion(
    service,
    pin.name,
    pin.version ?? pin.range,
    versions.filter(({ isYanked }) => !isYanked).map(({ version }) => version),
  );

async function download(pin: Pin, checksum: string | undefined, source: CrateSource, workspace: Workspace) {
  const ask = () => lookUp(pin, source, workspace);
  const published = await (source.kind === 'local-registry'
    ? ask()
    : cachedRelease(source.address, { ...pin, name: normalName(pin.name) }, workspace, ask));
  if (!published) return undefined;
  const { version, url, needsToken } = published;
  const label = `${pin.name} ${version}`;
  const headers = needsToken && source.token ? { authorization: source.token } : undefined;
  const integrity = checksum ?? published.integrity;
  const files = await unpacked(
    { label, url, integrity, get: (limits) => bodyAt(url, { ...limits, headers }) },
    workspace,
  );
  if (published.isYanked) files.notes.push(yankedNote(label));
  return { ...files, version, isPublic: source.isPublic ?? false };
}

const prefixOf = (name: string) =>
  name.length < 3
    ? `${name.length}`
    : name.length === 3
      ? `3/${name[0]}`
      : `${name.slice(0, 2)}/${name.slice(2, 4)}`;

/** Asks only the index, which has no rate limit, and never the web API, which has one. */
async function lookUp(pin: Pin, source: CrateSource, workspace: Workspace) {
  const service = source.isPublic ? 'crates.io' : 'The Cargo registry';
  const index = await indexAddress(source, workspace);
  const headers = source.token ? { authorization: source.token } : undefined;
  const read = async (path: string) => {
    const bytes = await bodyAt(`${index}/${path}`, { service, headers });
    return bytes && decodeText(bytes);
  };
  const parse = (text: string): unknown => {
    try {
      return JSON.parse(text);
    } catch {
      throw unreadableReply(service, pin.name);
    }
  };
  let lines: string | undefined;
  const dashed = normalName(pin.name);
  for (const name of new Set([pin.name.toLowerCase(), dashed, dashed.replaceAll('-', '_')]))
    lines ??= await read(`${prefixOf(name)}/${name}`);
  if (lines === undefined) return undefined;

  const versions = (lines.match(/^.*\S.*$/gm) ?? []).map(parse).map((line) => ({
    name: textAt(line, 'name') ?? pin.name,
    version: textAt(line, 'vers') ?? '',
    checksum: textAt(line, 'cksum'),
    isYanked: Boolean(valueAt(line, 'yanked')),
  }));
  const chosen = choose(versions, pin);
  if (!chosen)
    throw noSuchVersion(
      service,
      pin,
      versions.filter(({ version }) => valid(version)),
    );
  const { name, version, checksum, isYanked } = chosen;
  if (!checksum || normalName(name) !== dashed) throw unreadableReply(service, pin.name);
  const facts = { version, isYanked, integrity: integrityOf('sha256', checksum), needsToken: false };
  if (source.kind === 'local-registry')
    return { ...facts, url: join(source.address, `${name}-${version}.crate`) };

  const settings = parse((await read('config.json')) ?? 'null');
  const template = textAt(settings, 'dl');
  if (!template || (isRemote(index) && !isRemote(template))) {
    throw new SkfError(
      `The config.json of ${source.address} does not say where its crates are.`,
      'Check the address of the index.',
    );
  }
  const markers = {
    crate: name,
    version,
    prefix: prefixOf(name),
    lowerprefix: prefixOf(name.toLowerCase()),
    'sha256-checksum': checksum,
  };
  const filled = Object.entries(markers).reduce(
    (url, [marker, value]) => url.replaceAll(`{${marker}}`, value),
    template,
  );
  const url = filled === template ? `${template.replace(/\/$/, '')}/${name}/${version}/download` : filled;
  return { ...facts, url, needsToken: Boolean(valueAt(settings, 'auth-required')) };
}

async function indexAddress({ kind, address }: CrateSource, workspace: Workspace): Promise<string> {
  if (kind !== 'git') return kind === 'sparse' ? address : join(address, 'index');
  const { checkOut } = await import('../git/checkout');
  return (await checkOut({ url: address }, workspace)).folder;
}
