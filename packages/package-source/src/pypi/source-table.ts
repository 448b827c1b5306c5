import type { Place } from '../ecosystem';
import { textAt, valueAt } from '../loose-data';
import { placeOfAddress } from './requirement';

/** A table that says where a package is, in the words of uv, Poetry, PDM or Pipenv. An index is given by its name. */
export function placeOfSource(source: unknown, folder: string): Place {
  const first = (...keys: string[]) => keys.map((key) => textAt(source, key)).find(Boolean);
  const url = first('git');
  const ref = first('revision', 'rev', 'ref', 'tag', 'branch');
  if (url) return { kind: 'git', url, ref, folder: first('subdirectory') };
  const address = first('path', 'url', 'file');
  if (address) return placeOfAddress(address, folder);
  if (valueAt(source, 'workspace')) return { kind: 'sibling' };
  return { kind: 'registry', index: first('index', 'source') };
}

/** With a lockfile's checksums, where it has any and the place is a file. */
export const withIntegrity = (place: Place, integrity: string): Place =>
  integrity && (place.kind === 'registry' || place.kind === 'archive') ? { ...place, integrity } : place;
