import { resolve } from 'node:path';
import { SkfError } from '../errors';
import { megabyte, readText } from '../text-file';
import { parseYaml, type DataPath } from '../yaml-data';
import {
  matcherKinds,
  matchersOf,
  type Compass,
  type Direction,
  type Matcher,
  type Priority,
  type RuleKind,
} from './compass';
import { faultsOf, type Fault } from './compass-faults';
import { compassSchema, type WrittenDirection } from './compass-schema';
import { findDataBlock } from './data-block';
import { readSettings } from './settings';

export const compassSizeLimit = 4 * megabyte;
const directionLimit = 2000;

/** The workspace's compass, or undefined where it has none. An invalid one throws. */
export function readCompass(root: string, file = readSettings(root).compass): Compass | undefined {
  const text = readText(resolve(root, file), compassSizeLimit);
  return text === undefined ? undefined : parseCompass(text, file);
}

/** A compass document's directions. Errors name `file` and the line. */
export function parseCompass(document: string, file: string): Compass {
  if (document.length > compassSizeLimit)
    throw new SkfError(`${file} is larger than the limit of 4 MB.`, 'Make the file smaller.');
  const { yaml, firstLine } = findDataBlock(retyped(document), file);
  const { data, lineOf } = parseYaml(yaml, compassSchema, { file, firstLine });
  const located = ({ path, message }: Fault) =>
    `${file}:${lineOf(path)}: ${message.replace(/(?<!\?)$/, '.')}`;

  const faults: Fault[] =
    data.directions.length > directionLimit
      ? [{ path: ['directions'], message: `There are more than ${directionLimit} directions` }]
      : [...faultsOf(data)];
  const generated = data.generated ? isoDate(data.generated) : undefined;
  if (generated === null)
    faults.push({ path: ['generated'], message: `Write the date "${data.generated}" as YYYY-MM-DD` });
  const errors = faults.filter(({ harmless }) => !harmless);
  if (errors.length > 0)
    throw new SkfError(
      errors.slice(0, 10).map(located).join('\n'),
      `Correct ${file}, then run the command again.`,
    );

  return {
    file,
    generated: generated ?? undefined,
    focus: data.focus ?? undefined,
    directions: data.directions.map((written, index) =>
      toDirection(written, (...path) => lineOf(['directions', index, ...path])),
    ),
    warnings: faults.map(located),
  };
}

/** YAML takes neither a lone CR for a line end nor a no-break space, as pasted from a web page, for a space. */
const retyped = (document: string) => document.replace(/\r(?!\n)/g, '\n').replaceAll('\u00a0', ' ');

function toDirection(written: WrittenDirection, lineOf: (...path: DataPath) => number): Direction {
  const matchers = (rule: RuleKind) =>
    written.rules[rule].flatMap(({ language, names, ...matcher }, index) =>
      matcherKinds.flatMap((kind): Matcher[] => {
        const value = matcher[kind];
        return value ? [{ kind, value, language, names, line: lineOf('rules', rule, index) }] : [];
      }),
    );
  const { id, name, readiness_evidence, dependencies, enables, conflicts, signals } = written;
  const direction: Direction = {
    ...{ id, name, readiness_evidence, dependencies, enables, conflicts, signals },
    priority: written.priority as Priority,
    description: written.description ?? undefined,
    category: written.category ?? undefined,
    readiness: written.readiness ?? undefined,
    decision: written.decision ?? undefined,
    accepted: written.accepted.map(({ reason }) => ({ reason })),
    rules: {
      scope: written.rules.scope,
      toward: matchers('toward'),
      away: matchers('away'),
      closes: matchers('closes'),
      keep: matchers('keep'),
    },
    line: lineOf(),
  };
  return matchersOf(direction).length > 0 ? direction : { ...direction, rules: undefined };
}

/** Null where the text is no date, or one such as 01/02/2027 that reads two ways. Without a zone it is UTC. */
function isoDate(text: string): string | null {
  if (!/^\d{4}[-/.]\d|[a-z]{3}.*\b\d{4}\b/i.test(text)) return null;
  const hasZone = /(Z|UTC|GMT|:\d\d(\.\d+)?\s*[+-]\d\d:?\d\d)$/i.test(text);
  const time = Date.parse(hasZone ? text : `${text.replace(/(?<=\d)T(?=\d)/, ' ')} UTC`);
  return Number.isNaN(time) ? null : new Date(time).toISOString().replace('.000Z', 'Z');
}
