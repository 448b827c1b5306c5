import { parse } from 'smol-toml';
import type { Gap } from '../api';

export interface Manifest {
  /** As code names the crate. */
  crateName: string;
  libraryFile: string;
  /** In this edition, a `use` path starts at the root of the crate. */
  is2015: boolean;
  /** Package names, by the name that code knows them by. */
  dependencies: Map<string, string>;
}

type Dependencies = { dependencies?: Record<string, { package?: string } | string> };
interface CargoToml extends Dependencies {
  package?: { name?: unknown; edition?: unknown };
  lib?: { name?: unknown; path?: unknown };
  target?: Record<string, Dependencies>;
}

const inCode = (name: unknown) => String(name).replaceAll('-', '_');

export function readManifest(text: string | undefined, packageName: string, gaps: Gap[]): Manifest {
  let toml: CargoToml = {};
  try {
    toml = parse(text ?? '') as CargoToml;
  } catch {
    gaps.push({
      file: 'Cargo.toml',
      reason: 'It does not parse, so the usual layout of a crate was assumed.',
    });
  }
  const listed = [toml, ...Object.values(toml.target ?? {})].flatMap((table) =>
    Object.entries(table.dependencies ?? {}),
  );
  return {
    crateName: inCode(toml.lib?.name ?? toml.package?.name ?? packageName),
    libraryFile: String(toml.lib?.path ?? 'src/lib.rs'),
    is2015: !!toml.package && (toml.package.edition ?? '2015') === '2015',
    dependencies: new Map(
      listed.map(([key, entry]) => [inCode(key), (typeof entry === 'object' && entry.package) || key]),
    ),
  };
}
