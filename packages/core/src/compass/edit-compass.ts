import { isUtf8 } from 'node:buffer';
import { resolve } from 'node:path';
import { SkfError } from '../errors';
import { applyChanges, type FileChange, type PendingChange } from '../file-changes';
import { withLock } from '../file-lock';
import { oneLine } from '../safe-text';
import { readBytes } from '../text-file';
import { appendToList, setKey } from '../yaml-edit';
import { withCatalogue } from './catalogue';
import { describeMatcher, ruleKinds, type Direction, type RuleKind, type Rules } from './compass';
import { findDataBlock } from './data-block';
import type { NewMatcher } from './matcher-flag';
import emptyCompass from './new-compass.ejs';
import { compassSizeLimit, parseCompass } from './read-compass';

export type NewRules = { scope?: string[] } & Partial<Record<RuleKind, NewMatcher[]>>;

export type NewDirection = Pick<Direction, 'name' | 'priority'> &
  Partial<
    Pick<
      Direction,
      'description' | 'category' | 'readiness' | 'readiness_evidence' | 'dependencies' | 'decision'
    >
  > & { rules?: NewRules };

/** An empty edit refreshes the catalogue and the graph. */
export interface CompassEdit {
  directions?: NewDirection[];
  /** For directions that exist. What one has already is not added twice. */
  rules?: { id: string; rules: NewRules }[];
  focus?: string;
  /** When the compass as a whole was last looked over, which is what its staleness counts from. */
  reviewed?: Date;
}

export interface EditedCompass {
  change: FileChange & { content: string };
  /** Of the new directions, in order. */
  ids: string[];
}

/** The workspace's compass after an edit, or a new one where it has none. Nothing is written. */
export function planCompassEdit(root: string, file: string, edit: CompassEdit): EditedCompass {
  const bytes = readBytes(resolve(root, file), compassSizeLimit);
  if (bytes && !isUtf8(bytes))
    throw new SkfError(`${file} is not UTF-8 text.`, 'Save it as UTF-8, then run the command again.');
  return editCompass(bytes?.toString(), file, edit);
}

/** Reads, edits and replaces the compass under a lock, so that two runs lose nothing and share no id. */
export const saveCompassEdit = (root: string, file: string, edit: CompassEdit) =>
  withLock(resolve(root, file), (): { ids: string[]; written: PendingChange[] } => {
    const { change, ids } = planCompassEdit(root, file, edit);
    return { ids, written: applyChanges(root, [change]) };
  });

/** Every byte outside the generated section and the values that the edit names stays as it was. */
export function editCompass(existing: string | undefined, file: string, edit: CompassEdit): EditedCompass {
  const bom = existing?.startsWith('\ufeff') ? '\ufeff' : '';
  const isNew = !existing?.trim();
  if (isNew && !edit.directions?.length)
    throw new SkfError(`There is no compass at ${file}.`, 'Start one with: nx g skf:chart-course');
  const document = isNew ? emptyCompass : (existing ?? '').slice(bom.length);
  const { directions } = parseCompass(document, file);
  const block = findDataBlock(document, file);

  let { yaml } = block;
  const apply = (edited: string | undefined, what: string) => {
    if (edited === undefined)
      throw new SkfError(
        `Cannot add ${what} to ${file} without changing what else its YAML says.`,
        'Write out the anchor or alias in that place, or make the edit by hand.',
      );
    yaml = edited;
  };
  const reviewed = edit.reviewed ?? (isNew ? new Date() : undefined);
  const generated = reviewed?.toISOString().replace(/\.\d+Z$/, 'Z');
  if (generated) apply(setKey(yaml, 'generated', generated, 'directions'), 'the date');
  if (edit.focus) apply(setKey(yaml, 'focus', oneLine(edit.focus), 'directions'), 'the focus');

  for (const { id, rules } of edit.rules ?? []) {
    const index = directions.findIndex((direction) => direction.id === id);
    if (index < 0) throw unknownDirection(id, directions, file);
    for (const [key, items] of Object.entries(writtenRules(rules, directions[index]?.rules)))
      apply(appendToList(yaml, ['directions', index, 'rules', key], items), `rules for ${id}`);
  }
  const ids = nextIds(directions, edit.directions?.length ?? 0);
  for (const [index, direction] of (edit.directions ?? []).entries())
    apply(appendToList(yaml, ['directions'], [writtenDirection(direction, ids[index])]), 'a direction');

  const edited = document.slice(0, block.start) + yaml + document.slice(block.end);
  return { change: { path: file, content: bom + withCatalogue(edited, reread(edited, file)) }, ids };
}

export const unknownDirection = (id: string, directions: Direction[], file: string) =>
  new SkfError(
    `${file} has no direction ${id}.`,
    directions.length > 0
      ? `Its ids are ${directions.map(({ id }) => id).join(', ')}.`
      : 'Add a direction first.',
  );

/** The compass was valid before, so a fault is the edit's, and a line number would point at nothing. */
function reread(edited: string, file: string) {
  try {
    return parseCompass(edited, file);
  } catch (error) {
    if (!(error instanceof SkfError)) throw error;
    const problem = error.problem.replaceAll(`${file}:`, '').replace(/^\d+: (directions\.\d+\.)?/gm, '');
    throw new SkfError(problem, 'Nothing was written. Correct that, then run the command again.');
  }
}

function nextIds(directions: Direction[], count: number): string[] {
  const highest = Math.max(0, ...directions.map(({ id }) => Number(/^D(\d{1,9})$/i.exec(id)?.[1] ?? 0)));
  return Array.from({ length: count }, (_, index) => `D${String(highest + index + 1).padStart(3, '0')}`);
}

function writtenDirection(direction: NewDirection, id: string | undefined): object {
  const { name, description, category, priority, readiness, readiness_evidence, dependencies } = direction;
  return withoutBlanks({
    ...{
      id,
      name: oneLine(name),
      description,
      category,
      priority,
      readiness,
      readiness_evidence,
      dependencies,
    },
    decision: direction.decision,
    rules: writtenRules(direction.rules ?? {}),
  });
}

function writtenRules(rules: NewRules, present?: Rules): Record<string, unknown[]> {
  const lists = ruleKinds.map((rule) => {
    const known = present?.[rule].map(describeMatcher) ?? [];
    const fresh = rules[rule]?.filter((matcher) => !known.includes(describeMatcher(matcher)));
    return [rule, fresh?.map(({ kind, value, language, names }) => ({ [kind]: value, language, names }))];
  });
  const scope = rules.scope?.filter((entry) => !present?.scope.includes(entry));
  return withoutBlanks({ scope, ...Object.fromEntries(lists) });
}

const withoutBlanks = <Value>(record: Record<string, Value | undefined>) =>
  Object.fromEntries(
    Object.entries(record).filter(([, value]) => value && Object.keys(value).length > 0),
  ) as Record<string, Value>;
