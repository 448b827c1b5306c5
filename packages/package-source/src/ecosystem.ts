import type { Ecosystem, PackageSource } from './package-source';
import type { Workspace } from './workspace';

/** An archive, by the Subresource Integrity that its registry or a lockfile states. */
export interface Archive {
  url?: string;
  integrity?: string;
}

export type Place =
  | ({ kind: 'registry'; index?: string } & Archive)
  | ({ kind: 'archive'; url: string } & Archive)
  | { kind: 'folder' | 'installed'; path: string }
  | { kind: 'git'; url: string; ref?: string; folder?: string };

/** Which package, and from where, as a manifest, a lockfile or an installation records it. */
export interface Pin {
  name: string;
  /** Exactly this one. */
  version?: string;
  /** Otherwise the best match of this range or tag, or the newest. */
  range?: string;
  place: Place;
  /** What the same lockfile records for one of this package's dependencies. */
  dependency?(name: string): Pin | undefined;
}

/** A dependency as a manifest declares it. */
export interface Requirement {
  /** Differs from the pin's name for an alias or a renamed crate. */
  name: string;
  /** As written. */
  range: string;
  use: 'runtime' | 'peer' | 'optional' | 'development';
  pin: Pin;
}

type Facts = 'name' | 'root' | 'importNames' | 'version' | 'description' | 'license' | 'homepage';

/** What a package's own files say about it. */
export interface Manifest extends Pick<PackageSource, Facts | 'repository' | 'commit' | 'readme'> {
  /** Where the manifest is. */
  folder: string;
  requirements: Requirement[];
}

/** A published version, unpacked. */
export interface Release extends Pick<PackageSource, 'integrity' | 'isPublic' | 'repository' | 'commit'> {
  folder: string;
  version: string;
  notes: string[];
}

/** A package on disk, and how it was reached. */
export interface Found extends Manifest, Pick<PackageSource, 'origin' | 'integrity' | 'isPublic' | 'linkTo'> {
  ecosystem?: Ecosystem;
  notes: string[];
  pin?: Pin;
  /** The top of the git checkout that holds it. */
  checkout?: string;
}

type Maybe<Value> = Value | undefined | Promise<Value | undefined>;

/** All that differs between npm, PyPI and crates.io. `folder` is always that of a project. */
export interface EcosystemRules {
  ecosystem: Ecosystem;
  service: string;
  isName(name: string): boolean;
  /** The same for every spelling of one name. */
  normalName(name: string): string;
  /** The one version that the text names, spelled as `normalVersion` spells it; undefined for a range or tag. */
  exactVersion(text: string): Maybe<string>;
  read(folder: string, workspace: Workspace): Maybe<Manifest>;
  requirements(folder: string, workspace: Workspace): Maybe<Requirement[]>;
  /** `wanted` is a requirement of the project, or only a name, for an indirect dependency. */
  locked(wanted: Requirement | string, folder: string, workspace: Workspace): Maybe<Pin>;
  installed(name: string, folder: string, workspace: Workspace, version?: string): Maybe<Pin>;
  /** Undefined where the registry has no such package. */
  release(pin: Pin, workspace: Workspace): Promise<Release | undefined>;
  /** Whether the workspace gets this ecosystem's packages from a registry other than the public one. */
  usesOwnRegistry(workspace: Workspace): Promise<boolean>;
  /** Where a dependency of `parent` may be, best first. */
  dependency(name: string, parent: Found, workspace: Workspace): AsyncIterable<Pin | undefined>;
}
