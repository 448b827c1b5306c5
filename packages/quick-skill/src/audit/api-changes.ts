import type { ExportRecord, MemberRecord, Provenance, TypeRecord } from '../api/provenance';
import { bySeverity, gradeSignature, type Grade } from './signature-change';

export interface ApiChange extends Grade {
  change: 'added' | 'removed' | 'changed' | 'deprecated';
  module: string;
  name: string;
  /** Set where the change is to a member of `name`. */
  member?: string;
  before?: string;
  after?: string;
}

type Subject = Pick<ApiChange, 'module' | 'name' | 'member'>;
type Comparable = Pick<MemberRecord, 'signature' | 'deprecated' | 'condition'>;

/** Records of one name, such as a Rust trait and its derive macro, are compared as one. */
function grouped<Item extends Comparable>(items: Item[], keyOf: (item: Item) => string): Map<string, Item> {
  const groups = new Map<string, Item>();
  for (const item of items) {
    const first = groups.get(keyOf(item));
    groups.set(keyOf(item), first ? { ...first, signature: `${first.signature}\n${item.signature}` } : item);
  }
  return groups;
}

/** A record's members, inherited ones too. One that comes from an exported base is `reported` there. */
function memberFinder({ entries, types }: Provenance) {
  const byId = new Map(
    [...types, ...entries].flatMap((record) => (record.id ? [[record.id, record] as const] : [])),
  );
  return (record: ExportRecord | TypeRecord) => {
    const members = new Map<string, MemberRecord & { reported: boolean }>();
    const owners = new Map([[record, false]]);
    for (const [owner, reported] of owners) {
      for (const [name, member] of grouped(owner.members ?? [], (each) => each.name)) {
        if (!members.has(name)) members.set(name, { ...member, reported });
      }
      for (const base of (owner.inherits ?? []).flatMap((id) => byId.get(id) ?? [])) {
        if (!owners.has(base)) owners.set(base, reported || 'export_name' in base);
      }
    }
    return members;
  };
}

/** Every difference between two readings of an API, worst first. Where a name is declared does not count. */
export function apiChanges(old: Provenance, now: Provenance, namesMatter: boolean): ApiChange[] {
  const changes: ApiChange[] = [];
  const [oldMembers, nowMembers] = [memberFinder(old), memberFinder(now)];

  function compare(subject: Subject, before?: Comparable, after?: Comparable, hint = ''): void {
    const add = (change: ApiChange['change'], grade: Grade) =>
      changes.push({ change, ...grade, ...subject, before: before?.signature, after: after?.signature });
    if (!after) return void add('removed', { severity: 'CRITICAL', reason: hint || 'removed' });
    if (!before) return void add('added', { severity: 'MEDIUM', reason: 'added' });
    const grade = gradeSignature(before.signature, after.signature, namesMatter);
    if (grade) add('changed', grade);
    else if (after.condition && after.condition !== before.condition)
      add('changed', { severity: 'HIGH', reason: `now needs ${after.condition}` });
    if (after.deprecated && !before.deprecated)
      add('deprecated', {
        severity: 'HIGH',
        reason: after.deprecated === true ? 'deprecated' : `deprecated: ${after.deprecated}`,
      });
  }

  function compareMembers(
    subject: Subject,
    before: ExportRecord | TypeRecord,
    after: ExportRecord | TypeRecord,
    skip: (member: string) => boolean,
  ): void {
    const [was, is] = [oldMembers(before), nowMembers(after)];
    for (const member of new Set([...was.keys(), ...is.keys()])) {
      if (!(was.get(member) ?? is.get(member))?.reported && !skip(member))
        compare({ ...subject, member }, was.get(member), is.get(member));
    }
  }

  const keyOf = ({ module, export_name }: ExportRecord) => `${module} ${export_name}`;
  const [was, is] = [grouped(old.entries, keyOf), grouped(now.entries, keyOf)];
  const movedTo = new Map(
    now.entries
      .toReversed()
      .flatMap((entry) => (was.has(keyOf(entry)) ? [] : [[entry.export_name, entry.module] as const])),
  );
  for (const [key, entry] of new Map([...is, ...was])) {
    const [before, after] = [was.get(key), is.get(key)];
    const subject = { module: entry.module, name: entry.export_name };
    const newHome = entry.export_name === 'default' ? undefined : movedTo.get(entry.export_name);
    compare(subject, before, after, newHome && `removed; ${newHome} now exports that name`);
    // A namespace such as zod's `z` repeats its module, whose changes are listed once.
    const repeatsModule = (member: string) =>
      entry.export_type === 'namespace' &&
      (was.has(`${entry.module} ${member}`) || is.has(`${entry.module} ${member}`));
    if (before && after) compareMembers(subject, before, after, repeatsModule);
  }

  // Option types and the like are not exported, yet callers depend on their members.
  const unique = ({ types }: Provenance) => {
    const counts = new Map<string, number>();
    for (const { name } of types) counts.set(name, (counts.get(name) ?? 0) + 1);
    return new Map(
      types.flatMap((type) => (counts.get(type.name) === 1 && !type.id ? [[type.name, type] as const] : [])),
    );
  };
  const nowTypes = unique(now);
  for (const [name, before] of unique(old)) {
    const after = nowTypes.get(name);
    if (after) compareMembers({ module: old.entries[0]?.module ?? '', name }, before, after, () => false);
  }

  const newExports = changes.filter(({ change, member }) => change === 'added' && member === undefined);
  if (newExports.length > 3) newExports.forEach((change) => (change.severity = 'HIGH'));
  return changes.sort(
    (a, b) => bySeverity(a, b) || Number(b.change === 'removed') - Number(a.change === 'removed'),
  );
}
