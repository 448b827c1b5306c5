export type Ecosystem = 'npm' | 'pypi' | 'crates';

/** Where the files came from. */
export type Origin = 'project' | 'folder' | 'installed' | 'registry' | 'git';

/** A package's verified files on disk, and what its manifest and its service say about it. */
export interface PackageSource {
  /** For an npm alias, the alias, as that is what the workspace imports. */
  name: string;
  /** Absent for a source in a language that skf does not read. */
  ecosystem?: Ecosystem;
  origin: Origin;
  /** Resolves to this package again on another machine: `npm:zod`, a project name, `./libs/x`, a git URL. No credentials. */
  target: string;
  /** The target named a version, range or tag that is not what the workspace uses. */
  pinned?: boolean;
  /** Pinned, while the workspace does use some version of the package. */
  isOtherVersion?: boolean;
  /** Where the workspace uses several versions: the projects that use this one. The root may be no project. */
  usedBy?: string[];
  root: string;
  /** Python: the modules under `root` that are this package's, the main one first; dotted in a shared namespace. */
  importNames?: string[];
  version?: string;
  description?: string;
  license?: string;
  homepage?: string;
  /** A browsable https URL without credentials. */
  repository?: string;
  commit?: string;
  /** The archive's checksum, as Subresource Integrity. */
  integrity?: string;
  /** A link to a line of a file under `root`, where `root` is a checkout of a known host. */
  linkTo?(file: string, line: number): string;
  /** Fetched from a public registry or public GitHub, so its name may be sent to the skills directory. */
  isPublic: boolean;
  readme?: { file: string; text: string; format: 'markdown' | 'rst' | 'text' };
  /** Direct runtime dependencies; `peer` ones are for the user to install. */
  dependencies: { name: string; range: string; peer?: boolean }[];
  /** What the user should know about how the target was resolved. A `dependency` that cannot be fetched adds to it. */
  notes: string[];
  dependency(name: string): Promise<PackageSource | undefined>;
}

export interface SourceRequest {
  target: string;
  workspaceRoot: string;
  /** What a relative folder is relative to. */
  cwd: string;
  /** From `--language`. */
  ecosystem?: Ecosystem;
  offline?: boolean;
  /** The target was a project. Should it be gone, a package of the same name may not take its place. */
  isOwn?: boolean;
  /** Nx project roots by name, from the workspace root. Without them, they are found from manifests. */
  projects?: Record<string, string>;
  /** Resolve a dependency as this project does, where the workspace holds several versions. */
  project?: string;
  /** From `--scope`: the package's folder, or name, in a repository or folder that holds several. Ignored elsewhere. */
  folder?: string;
}
