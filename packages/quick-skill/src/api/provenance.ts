import type { ApiModule, Declaration, Export, Kind } from '@skf/code-reader/api';
import { createHash } from 'node:crypto';
import {
  conditionOf,
  deprecationOf,
  exportedDeclarations,
  reachableFrom,
  signaturesAs,
} from './declarations';

interface Described {
  /** Overloads are on lines of their own. */
  signature: string;
  source_line: number;
  deprecated?: string | true;
  condition?: string;
}

export interface MemberRecord extends Described {
  name: string;
  kind: Kind;
  /** Where it is not its owner's. */
  source_file?: string;
}

interface DeclarationRecord extends Described {
  source_file: string;
  source_package?: string;
  /** Set where another record inherits from this one. */
  id?: string;
  /** The ids of the records that hold its inherited members. */
  inherits?: string[];
  members?: MemberRecord[];
}

export interface ExportRecord extends DeclarationRecord {
  export_name: string;
  export_type: Kind;
  module: string;
}

/** A type that no entry point exports, and that the public API inherits from, takes or returns. */
export interface TypeRecord extends DeclarationRecord {
  name: string;
  kind: Kind;
}

export interface Provenance {
  entries: ExportRecord[];
  types: TypeRecord[];
}

export function provenanceOf(modules: ApiModule[]): Provenance {
  const known = exportedDeclarations(modules);
  const supporting = reachableFrom([...known], known);
  const ids = new Map<Declaration, string>();
  const taken = new Map<string, number>();
  for (const base of [...known].flatMap(({ bases = [] }) => bases)) {
    if (ids.has(base)) continue;
    const count = (taken.get(base.name) ?? 0) + 1;
    taken.set(base.name, count);
    ids.set(base, count > 1 ? `${base.name}~${count}` : base.name);
  }
  // Many entry points export the same declaration.
  const details = new Map<Declaration, Omit<DeclarationRecord, keyof Described>>();
  for (const declaration of known) {
    const members = [...(declaration.members ?? []).map(named), ...(declaration.exports ?? [])];
    details.set(declaration, {
      source_file: declaration.file,
      source_package: declaration.package,
      id: ids.get(declaration),
      inherits: declaration.bases?.length
        ? declaration.bases.flatMap((base) => ids.get(base) ?? [])
        : undefined,
      members: members.length > 0 ? members.map((member) => memberRecord(member, declaration)) : undefined,
    });
  }
  const record = <Head>(head: Head & object, exported: Export) =>
    Object.assign(head, described(exported), details.get(exported.declaration));
  return {
    entries: modules.flatMap(({ name: module, exports }) =>
      exports.map((exported) =>
        record({ export_name: exported.name, export_type: exported.declaration.kind, module }, exported),
      ),
    ),
    types: supporting.map((type) => record({ name: type.name, kind: type.kind }, named(type))),
  };
}

const named = (declaration: Declaration): Export => ({ name: declaration.name, declaration });

function described(exported: Export): Described {
  const { name, declaration } = exported;
  const deprecated = deprecationOf(exported);
  return {
    signature: signaturesAs(name, declaration).join('\n'),
    source_line: declaration.line,
    deprecated: deprecated === '' || deprecated,
    condition: conditionOf(exported),
  };
}

const memberRecord = (member: Export, owner: Declaration): MemberRecord =>
  Object.assign({ name: member.name, kind: member.declaration.kind }, described(member), {
    source_file: member.declaration.file === owner.file ? undefined : member.declaration.file,
  });

/** One record a line, so that grep and a diff both show whole records. */
export function provenanceText(header: object, { entries, types }: Provenance): string {
  const list = (records: object[]) =>
    `[${records.map((record) => `\n    ${JSON.stringify(record)}`).join(',')}\n  ]`;
  return `${JSON.stringify(header, null, 2).slice(0, -2)},\n  "entries": ${list(entries)},\n  "types": ${list(types)}\n}\n`;
}

/** Changes with the API, and not with files, lines, order, bodies or doc text. */
export function fingerprint({ entries, types }: Provenance): string {
  const shape = (name: string, { signature, deprecated, condition }: Described) =>
    `${name} ${signature} ${Boolean(deprecated)} ${condition}`;
  const withMembers = (name: string, record: DeclarationRecord) =>
    [shape(name, record), ...(record.members ?? []).map((member) => shape(member.name, member)).sort()].join(
      '\n',
    );
  const shapes = [
    ...entries.map((entry) => withMembers(`${entry.module} ${entry.export_name}`, entry)),
    ...types.map((type) => withMembers(type.name, type)),
  ];
  return createHash('sha256').update(shapes.sort().join('\n\n')).digest('hex').slice(0, 16);
}
