import { errorCode, errorMessage, SkfError } from '@skf/core/errors';
import { withProgress } from '@skf/core/terminal';
import { megabyte } from '@skf/core/text-file';
import type { Options } from 'pacote';
import { archiveLimits } from '../archive';
import { integrityOf, unpacked } from '../download';
import type { Pin, Release } from '../ecosystem';
import { textAt, textsAt } from '../loose-data';
import { cachedAnswer } from '../source-cache';
import type { Workspace } from '../workspace';
import { npmOptions, publicRegistry, registryOf, type NpmOptions } from './config';

export async function npmRelease(pin: Pin, workspace: Workspace): Promise<Release | undefined> {
  const { name } = pin;
  const options = await npmOptions(workspace.root);
  const registry = registryOf(name, options);
  const spec = `${name}@${pin.version ?? pin.range ?? 'latest'}`;
  const question = { key: registry + spec, label: spec, isSettled: Boolean(pin.version) };
  const published = await cachedAnswer(question, workspace, () => lookUp(spec, registry, options));
  if (!published) return undefined;
  const { version, url, integrity } = published;
  const label = `${name}@${version}`;
  const bytes = () => tarball(name, url, options);
  const files = await unpacked({ label, url, integrity, bytes }, workspace);
  return { ...files, version, isPublic: registry === publicRegistry };
}

const bounded = (options: NpmOptions) =>
  ({
    ...options,
    cache: undefined,
    timeout: 15_000,
    retry: { retries: 2, minTimeout: 500 },
  }) as Options;

async function lookUp(spec: string, registry: string, options: NpmOptions) {
  const pacote = await import('pacote');
  try {
    const manifest = await withProgress(`Looking up ${spec}`, () => pacote.manifest(spec, bounded(options)));
    return {
      version: manifest.version,
      url: manifest._resolved,
      integrity:
        textAt(manifest, 'dist', 'integrity') ?? integrityOf('sha1', textAt(manifest, 'dist', 'shasum')),
    };
  } catch (error) {
    if (errorCode(error) === 'E404') return undefined;
    throw new SkfError(
      `${registry}: ${errorMessage(error)} ${textsAt(error, 'versions').at(-1) ?? ''}`,
      'Try again.',
    );
  }
}

async function tarball(name: string, url: string, options: NpmOptions): Promise<Buffer> {
  const pacote = await import('pacote');
  const bytes = await pacote.tarball(`${name}@${url}`, bounded(options));
  if (bytes.length > archiveLimits.packedBytes) throw new SkfError(`${name} is over ${megabyte}.`, '');
  return bytes;
}
