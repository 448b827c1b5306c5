import { archiveLimits } from '../archive';

/** A wheel or sdist that an index or a lockfile lists. */
export interface DistributionFile {
  filename: string;
  url: string;
  integrity?: string;
  size?: number;
  /** The reason, or '' without one. */
  yanked?: string;
}

/** The name and version in a file's name. Undefined for eggs, installers and other formats. */
export function parseFilename(filename: string): { name: string; version: string } | undefined {
  const pattern = filename.endsWith('.whl')
    ? /^([^-]+)-([^-]+)-/
    : /^(.+)-(\d[^-]*(?:-\D[^-]*)?)\.(?:tar\.gz|tgz|zip)$/;
  const [, name, version] = pattern.exec(filename) ?? [];
  return name && version ? { name, version } : undefined;
}

const preferences = [/py3-none-any\.whl$/, /-none-any\.whl$/, /-cp3\d+-.*linux.*x86_64\.whl$/, /\.whl$/, /./];

/** A wheel has the layout that users import, generated files included. The choice is the same on every machine. */
export function bestFile<File extends DistributionFile>(files: File[]): File | undefined {
  const rank = ({ filename, size = 0 }: DistributionFile) =>
    size > archiveLimits.packedBytes
      ? preferences.length
      : preferences.findIndex((pattern) => pattern.test(filename));
  return files.toSorted(
    (a, b) => rank(a) - rank(b) || b.filename.localeCompare(a.filename, 'en', { numeric: true }),
  )[0];
}
