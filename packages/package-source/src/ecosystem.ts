import type { SkfError } from '@skf/core/errors';
import type { Ecosystem, PackageSource } from './package-source';
import type { Workspace } from './workspace';

/** An `integrity` is Subresource Integrity: it may list several checksums, of which one must match. */
export type Place =
  | { kind: 'registry'; index?: string; url?: string; integrity?: string }
  | { kind: 'archive'; url: string; integrity?: string }
  | { kind: 'folder' | 'installed'; path: string }
  /** Some project of the same workspace, by its package name. */
  | { kind: 'sibling' }
  | { kind: 'git'; url: string; ref?: string; folder?: string };

/** Which package, and from where, as a manifest, a lockfile or an installation records it. */
export interface Pin {
  name: string;
  /** Exactly this one. */
  version?: string;
  /** Otherwise the best match of this range or tag, or the newest. */
  range?: string;
  place: Place;
  /** The notice that a lockfile records for this version. */
  deprecated?: string;
  /** Why this package cannot be fetched, although it can be listed. */
  refusal?: SkfError;
  /** What the same lockfile records for one of this package's dependencies. */
  dependency?(name: string, range?: string): Pin | undefined;
}

/** A dependency as a manifest declares it. */
export interface Requirement {
  /** Differs from the pin's name for an alias or a renamed crate. */
  name: string;
  /** As written. */
  range: string;
  use: 'runtime' | 'peer' | 'optional' | 'development';
  /** A peer that may be left out. */
  isOptional?: boolean;
  pin: Pin;
}

type Facts = 'name' | 'root' | 'importNames' | 'version' | 'description' | 'license' | 'homepage';

/** What a package's own files say about it. */
export interface Manifest extends Pick<PackageSource, Facts | 'repository' | 'commit' | 'readme'> {
  /** Where the manifest is. */
  folder: string;
  requirements: Requirement[];
  /** A `workspace` only holds other packages, and `tooling` has nothing to import. */
  role: 'library' | 'private library' | 'workspace' | 'tooling';
}

/** A published version, unpacked. */
export interface Release extends Pick<PackageSource, 'integrity' | 'isPublic' | 'repository' | 'commit'> {
  folder: string;
  version: string;
  notes: string[];
  /** It was already on this machine, among the package manager's own files. */
  isInstalled?: boolean;
}

/** A package on disk, and how it was reached. */
export interface Found
  extends Manifest, Pick<PackageSource, 'origin' | 'integrity' | 'isPublic' | 'pinned' | 'usedBy'> {
  rules?: EcosystemRules;
  notes: string[];
  pin?: Pin;
  /** The git checkout that holds it. */
  checkout?: { folder: string; url: string; commit: string; ref?: string };
}

export const isOwnCode = ({ origin }: Found) => origin === 'project' || origin === 'folder';

/** What a lockfile records for a project's requirement or, given only a name, for an indirect dependency. */
export type Lock = (wanted: Requirement | string) => Pin | undefined;

export const nameOf = (wanted: Requirement | string) => (typeof wanted === 'string' ? wanted : wanted.name);

type Maybe<Value> = Value | undefined | Promise<Value | undefined>;

/** All that differs between npm, PyPI and crates.io. */
export interface EcosystemRules {
  ecosystem: Ecosystem;
  service: string;
  /** The files that mark a package's folder, and its source files. */
  manifestFile: RegExp;
  sourceFile: RegExp;
  isName(name: string): boolean;
  /** The same for every spelling of one name. */
  normalName(name: string): string;
  /** The name of its skill, where a manifest declares a package under another name. */
  knownAs(declared: string, published: string): string;
  /** Whether a version is the one that `wanted` names, or lies in its range. No version matches a tag. */
  matches(version: string, wanted: string): Promise<boolean>;
  packageName(folder: string): Maybe<string>;
  read(folder: string): Maybe<Manifest>;
  requirements(folder: string, workspace: Workspace): Maybe<Requirement[]>;
  lock(folder: string, workspace: Workspace): Maybe<Lock>;
  installed(name: string, folder: string, workspace: Workspace): Maybe<Pin>;
  /** Undefined where the registry has no such package. */
  release(pin: Pin, workspace: Workspace): Promise<Release | undefined>;
  /** Whether the workspace has replaced the public registry, so that a name it lacks may be a private one. */
  usesOwnRegistry(workspace: Workspace): Promise<boolean>;
  /** Where a dependency of `parent` may be, best first. */
  dependency(name: string, parent: Found, workspace: Workspace): AsyncIterable<Pin | undefined>;
}
