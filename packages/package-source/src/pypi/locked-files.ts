import type { Place } from '../ecosystem';
import { integrityOfHash } from '../integrity';
import { textAt, valueAt } from '../loose-data';
import { bestFile } from './distribution-files';

/** From hashes such as `sha256:HEX`. */
export const checksums = (hashes: (string | undefined)[]) =>
  hashes.flatMap((hash) => integrityOfHash(hash) ?? []).join(' ');

export const hashField = (file: unknown) => [textAt(file, 'hash')];

/** The best of the wheels and sdists that a lockfile lists for a release. */
export function placeOfFiles(files: unknown[], index: string | undefined, hashesOf = hashField): Place {
  const best = bestFile(
    files.flatMap((file) => {
      const [url, size] = [textAt(file, 'url'), Number(valueAt(file, 'size'))];
      const filename = textAt(file, 'name') ?? url ?? '';
      return url ? [{ url, filename, size, integrity: checksums(hashesOf(file)) }] : [];
    }),
  );
  return {
    kind: 'registry',
    index: index ?? (best && indexServing(best.url)),
    url: best?.url,
    integrity: best?.integrity ?? checksums(files.flatMap(hashesOf)),
  };
}

/** Where a lockfile names no index, a file's server stands for it. Only PyPI's makes a package public. */
function indexServing(fileUrl: string): string | undefined {
  const url = URL.parse(fileUrl);
  if (url?.host === 'files.pythonhosted.org') return 'https://pypi.org/simple';
  return url?.host ? url.origin : undefined;
}
