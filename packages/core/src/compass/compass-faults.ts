// What a schema cannot see: misspelt keys, ids that point nowhere, cycles, bad globs.
import type { DataPath } from '../yaml-data';
import { matcherKinds, ruleKinds } from './compass';
import {
  compassSchema,
  directionSchema,
  matcherSchema,
  rulesSchema,
  signalsSchema,
  type WrittenCompass,
  type WrittenDirection,
  type WrittenMatcher,
} from './compass-schema';
import { globFault } from './scope';

export interface Fault {
  path: DataPath;
  message: string;
  /** A key of the team's own, such as `owner`, is passed over with a warning. */
  harmless?: boolean;
}

export function* faultsOf(compass: WrittenCompass): Generator<Fault> {
  yield* unknownKeys(compass, compassSchema, [], true);
  const ids = compass.directions.map(({ id }) => id);
  const known = new Set(ids);
  for (const [index, direction] of compass.directions.entries()) {
    const at = ['directions', index];
    if (ids.indexOf(direction.id) < index)
      yield { path: [...at, 'id'], message: `The id ${direction.id} is used twice` };
    for (const key of ['dependencies', 'enables', 'conflicts'] as const) {
      for (const [item, id] of direction[key].entries()) {
        if (!known.has(id)) yield { path: [...at, key, item], message: `No direction has the id ${id}` };
      }
    }
    yield* unknownKeys(direction, directionSchema, at, true);
    for (const key of ['id', 'name', 'priority'] as const) {
      if (!direction[key]?.trim()) yield { path: [...at, key], message: `The direction has no ${key}` };
    }
    yield* unknownKeys(direction.signals, signalsSchema, [...at, 'signals']);
    yield* ruleFaults(direction, [...at, 'rules']);
  }
  const cycle = dependencyCycle(compass.directions);
  if (cycle) {
    const path = ['directions', ids.indexOf(cycle[0] ?? ''), 'dependencies'];
    yield { path, message: `The dependencies form a cycle: ${cycle.join(' -> ')}` };
  }
}

function* ruleFaults({ rules }: WrittenDirection, at: DataPath): Generator<Fault> {
  yield* unknownKeys(rules, rulesSchema, at);
  for (const [index, glob] of rules.scope.entries()) {
    const message = globFault(glob.replace(/^!/, ''));
    if (message) yield { path: [...at, 'scope', index], message };
  }
  for (const rule of ruleKinds) {
    for (const [index, matcher] of rules[rule].entries()) {
      const path = [...at, rule, index];
      const unknown = [...unknownKeys(matcher, matcherSchema, path)];
      const message = matcherFault(matcher);
      yield* unknown.length > 0 || !message ? unknown : [{ path, message }];
    }
  }
}

function matcherFault(matcher: WrittenMatcher): string | undefined {
  if (matcherKinds.filter((kind) => matcher[kind]).length !== 1)
    return `Give each matcher exactly one of ${matcherKinds.join(', ')}`;
  if (matcher.code && !matcher.language) return 'A code pattern needs its language, as in language: ts';
  if (matcher.language && !matcher.code) return 'Only a code matcher takes a language';
  if (matcher.names && !matcher.import) return 'Only an import matcher takes names';
  const glob = matcher.path ?? (matcher.import ?? matcher.export ?? matcher.dependsOn)?.replace(/^[./]+/, '');
  return glob ? globFault(glob) : undefined;
}

function* unknownKeys(
  value: object,
  { entries }: { entries: object },
  at: DataPath,
  open = false,
): Generator<Fault> {
  const known = Object.keys(entries);
  for (const key of Object.keys(value).filter((key) => !known.includes(key))) {
    const path = [...at, key];
    const meant = known.find((name) => resembles(key, name));
    if (meant) yield { path, message: `Unknown key "${key}". Did you mean "${meant}"?` };
    else if (!open) yield { path, message: `Unknown key "${key}". Use ${known.join(', ')}` };
    else if (key in rulesSchema.entries)
      yield { path, message: `"${key}" belongs under a direction's rules` };
    else if (key in directionSchema.entries || key in signalsSchema.entries)
      yield { path, message: `"${key}" does not belong here. Check its indentation` };
    else yield { path, message: `skf does not read the key "${key}"`, harmless: true };
  }
}

/** Whether one word is a slip for the other: another case, a shared stem, or a letter or two off. */
function resembles(typed: string, known: string): boolean {
  const [a = '', b = ''] = [typed, known].map((word) => word.toLowerCase().replace(/[-_ ]/g, ''));
  if (a.length >= 6 && a.slice(0, 6) === b.slice(0, 6)) return true;
  const within = (x: string, y: string, edits: number): boolean => {
    if (x === y) return true;
    if (x[0] === y[0]) return within(x.slice(1), y.slice(1), edits);
    const swapped = (x[1] ?? '') + (x[0] ?? '') + x.slice(2);
    return (
      edits > 0 &&
      (within(x.slice(1), y, edits - 1) ||
        within(x, y.slice(1), edits - 1) ||
        within(x.slice(1), y.slice(1), edits - 1) ||
        within(swapped, y, edits - 1))
    );
  };
  return within(a, b, b.length > 4 ? 2 : 1);
}

function dependencyCycle(directions: WrittenDirection[]): string[] | undefined {
  const needs = new Map(directions.map(({ id, dependencies }) => [id, dependencies]));
  const cleared = new Set<string>();
  const trail: string[] = [];
  const visit = (id: string): boolean => {
    if (cleared.has(id)) return false;
    if (trail.push(id) - 1 > trail.indexOf(id) || needs.get(id)?.some(visit)) return true;
    cleared.add(id);
    trail.pop();
    return false;
  };
  return [...needs.keys()].some(visit) ? trail.slice(trail.indexOf(trail.at(-1) ?? '')) : undefined;
}
