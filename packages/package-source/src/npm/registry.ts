import { errorCode, SkfError } from '@skf/core/errors';
import { isAbsent, userAgent, withinLimits, type HttpRequest } from '@skf/core/http';
import type { Options } from 'pacote';
import { isRemote, unpacked } from '../download';
import type { Found, Pin, Release } from '../ecosystem';
import { integrityOf } from '../integrity';
import { textAt, textsAt, valueAt } from '../loose-data';
import { NoSuchVersion, unreadableReply } from '../registry-errors';
import { cachedRelease } from '../source-cache';
import type { Workspace } from '../workspace';
import { defaultRegistry, hostOf, npmOptions, registryOf, type NpmOptions } from './config';
import { exactVersion } from './versions';

interface Published {
  version: string;
  url: string;
  integrity?: string;
  commit?: string;
  deprecated?: string;
}

export async function npmRelease(pin: Pin, workspace: Workspace): Promise<Release | undefined> {
  const { name } = pin;
  const locked = pin.place.kind === 'registry' ? pin.place : undefined;
  const options = await npmOptions(workspace);
  const registry = await registryOf(name, options, workspace, locked?.index);
  const published: Published | undefined =
    pin.version && locked?.url && hostOf(locked.url) === hostOf(registry.url)
      ? { version: pin.version, url: locked.url }
      : await lookUp(pin, registry.url, options, workspace);
  if (!published) return undefined;
  const { version, url, commit, deprecated } = published;
  const label = `${name}@${version}`;
  const integrity = locked?.integrity ?? published.integrity;
  const get = (limits: HttpRequest) => tarball(name, url, clientOptions(name, registry.url, options), limits);
  const files = await unpacked({ label, url, integrity, get }, workspace);
  if (deprecated) files.notes.push(`${label} is deprecated: ${deprecated}`);
  return { ...files, version, commit, isPublic: registry.isPublic && !registry.mayBeRestricted };
}

/** The first range's best `@types` release. It is asked for only where the package's own name is already known. */
export async function publishedTypes(name: string, ranges: string[], parent: Found, workspace: Workspace) {
  const options = await npmOptions(workspace);
  const { url } = await registryOf(name, options, workspace);
  if ((await registryThatKnows(parent, options, workspace)) !== url) return undefined;
  for (const range of ranges) {
    try {
      const pin: Pin = { name, range, place: { kind: 'registry' } };
      return (await lookUp(pin, url, options, workspace)) && pin;
    } catch (error) {
      if (!(error instanceof NoSuchVersion)) throw error;
    }
  }
  return undefined;
}

async function registryThatKnows(
  { name, pin, origin, rules }: Found,
  options: NpmOptions,
  workspace: Workspace,
) {
  const project = workspace.dependents[0] ?? workspace.root;
  const declared = (await rules?.requirements(project, workspace))?.find((one) => one.name === name);
  const recorded =
    origin === 'installed'
      ? ((await rules?.lock(project, workspace))?.(declared ?? name) ?? declared?.pin)
      : pin;
  const place = recorded?.place ?? { kind: origin === 'installed' ? 'registry' : 'git' };
  if (place.kind !== 'registry') return undefined;
  return (await registryOf(pin?.name ?? name, options, workspace, 'index' in place ? place.index : undefined))
    .url;
}

/** Retries and time limits are ours, and nothing is written to npm's cache. */
const clientOptions = (name: string, registry: string, options: NpmOptions) =>
  ({
    ...options,
    registry,
    [`${name.split('/')[0]}:registry`]: registry,
    userAgent,
    cache: undefined,
    offline: false,
    timeout: 600_000,
    retry: { retries: 0 },
    replaceRegistryHost: 'never',
  }) as Options;

const service = 'The npm registry';

const lookUp = (pin: Pin, registry: string, options: NpmOptions, workspace: Workspace) =>
  cachedRelease(registry, pin, workspace, async (): Promise<Published | undefined> => {
    const { name } = pin;
    const wanted = pin.version ?? pin.range ?? 'latest';
    const manifest = await manifestOf(name, wanted, registry, options);
    if (!manifest) return undefined;
    const version = exactVersion(textAt(manifest, 'version') ?? '');
    const dist = valueAt(manifest, 'dist');
    const url = textAt(dist, 'tarball') ?? '';
    if (!version || !isRemote(url) || version !== (exactVersion(wanted) ?? version))
      throw unreadableReply(service, name);
    return {
      version,
      // A mirror may pass on the public addresses. npm then asks the mirror for them too.
      url: url.startsWith(defaultRegistry) ? registry + url.slice(defaultRegistry.length) : url,
      integrity: textAt(dist, 'integrity') ?? integrityOf('sha1', textAt(dist, 'shasum')),
      commit: textAt(manifest, 'gitHead'),
      deprecated: textAt(manifest, 'deprecated'),
    };
  });

async function manifestOf(name: string, wanted: string, registry: string, options: NpmOptions) {
  const spec = `${name}@${wanted}`;
  if (/[:/\\]|^\.|\.(tgz|tar|gz)$/.test(wanted))
    throw new SkfError(`skf cannot fetch ${spec}.`, 'Install it, then run the command again.');
  const pacote = await import('pacote');
  return withinLimits(registry + name, { service }, async ({ signal }) => {
    try {
      return await pacote.manifest(spec, { ...clientOptions(name, registry, options), signal } as Options);
    } catch (error) {
      if (isNotFound(error)) return undefined;
      if (/^(ETARGET|ENOVERSIONS|EINVALIDTAGNAME)$/.test(errorCode(error) ?? '')) {
        const finals = textsAt(error, 'versions').filter((version) => !version.includes('-'));
        throw new NoSuchVersion('npm', name, wanted, finals);
      }
      const isGarbled = textAt(error, 'type') === 'invalid-json' || error instanceof TypeError;
      throw isGarbled ? unreadableReply(service, name) : error;
    }
  });
}

const isNotFound = (error: unknown) => isAbsent((error as { statusCode?: number }).statusCode);

/** pacote is given only a tarball's address: for one that looks like a repository it would run the package's scripts. */
async function tarball(name: string, url: string, options: Options, limits: HttpRequest) {
  const pacote = await import('pacote');
  const { default: parseSpec } = await import('npm-package-arg');
  if (parseSpec(url).type !== 'remote') throw unreadableReply(service, name);
  return withinLimits(url, limits, ({ signal, read }) =>
    pacote.tarball.stream(`${name}@${url}`, read, { ...options, signal } as Options).catch((error) => {
      if (isNotFound(error)) return undefined;
      throw error;
    }),
  );
}
