import { oneLine, truncate } from '@skf/core/safe-text';
import { template } from '@skf/core/template';
import { createHash } from 'node:crypto';
import type { Finding } from '../finding';
import type { Inspection } from '../inspect';
import source from './question.md.ejs';

export interface Question {
  kind: 'touched' | 'untouched' | 'cross-cutting';
  directions: string[];
  prompt: string;
  /** Whether some of the change was left out to keep within the limits. */
  isCut: boolean;
}

/** In characters: about 15,000 tokens of diff. */
export const limits = { diff: 60_000, list: 12_000, line: 400 };
const batchSize = 5;

const render = template<object>(source, String);

export const digestOf = (text: string) => createHash('sha256').update(text).digest('hex');

function fit(lines: string[], limit: number): { text: string; isCut: boolean } {
  let used = 0;
  const kept = lines.filter((line) => (used += line.length + 1) <= limit);
  const isCut = kept.length < lines.length;
  return {
    text: [...kept, ...(isCut ? [`[${lines.length - kept.length} more lines are left out]`] : [])].join('\n'),
    isCut,
  };
}

/** The smallest files are shown whole, and the others share what room is left, so that no one file crowds out the rest. */
function diffOf({ patches }: Inspection, findings: Finding[], paths: string[]) {
  const cited = new Map(
    findings.flatMap(({ evidence }) => evidence.map(({ file, line }) => [file, line] as const)),
  );
  const files = paths
    .map((path) => ({ path, lines: patches.get(path) ?? [] }))
    .sort((a, b) => a.lines.length - b.lines.length);
  let room = limits.diff;
  let isCut = false;
  const parts = files.flatMap(({ path, lines }, index) => {
    const share = Math.min(room, Math.max(1000, room / (files.length - index)));
    const shown = lines.map(({ sign, line, text }) => `${sign}${line} ${truncate(text, limits.line)}`);
    // A file that must be cut is shown from just before its signal.
    const from = fit(shown, share).isCut
      ? Math.max(0, lines.findIndex(({ line }) => line === cited.get(path)) - 5)
      : 0;
    const part = fit([`File ${oneLine(path)}`, ...shown.slice(from)], share);
    isCut ||= part.isCut || from > 0 || lines.some(({ text }) => text.length > limits.line);
    room -= part.text.length;
    return share > 100 ? [part.text] : [];
  });
  return { text: parts.join('\n\n'), isCut };
}

function question(
  kind: Question['kind'],
  findings: Finding[],
  inspection: Inspection,
  commits: string[],
): Question {
  const { change, comparison, patches } = inspection;
  const files = change.files.filter(({ path }) => patches.has(path));
  const cited = new Set(findings.flatMap(({ evidence }) => evidence.map(({ file }) => file)));
  const isCited = ({ path, base }: (typeof files)[number]) =>
    cited.has(path) || cited.has(base?.path ?? path);
  const shown = files.filter((file) => kind === 'cross-cutting' || isCited(file)).map(({ path }) => path);
  const { title = '', body = '' } = comparison.pullRequest ?? {};
  const sections = {
    Files: fit(
      files.map(({ path, base, head, lines }) =>
        oneLine(
          `${path} ${!head ? 'deleted' : base ? 'changed' : 'added'} ${lines ? `+${lines.added} -${lines.removed}` : ''}`,
        ),
      ),
      limits.list,
    ),
    Messages: fit(
      [title, body, ...commits].filter(Boolean).map((text) => truncate(oneLine(text), 2000)),
      limits.list,
    ),
    Diff: diffOf(inspection, findings, shown),
  };
  const material = Object.entries(sections)
    .flatMap(([name, { text }]) => (text ? [`${name}:\n${text}`] : []))
    .join('\n\n');
  const directions = findings.map(({ direction, impact, explanation }) => {
    const {
      id,
      name,
      description,
      signals,
      dependencies,
      category,
      readiness,
      readiness_evidence,
      enables,
      conflicts,
    } = direction;
    if (kind === 'cross-cutting') return { id, name, description, dependencies, impact, explanation };
    const more = kind === 'touched' && {
      category,
      readiness,
      readiness_evidence,
      dependencies,
      enables,
      conflicts,
    };
    return { id, name, description, ...more, signals };
  });
  return {
    kind,
    directions: directions.map(({ id }) => id),
    // The tag is named after its own content, which therefore cannot hold the closing tag.
    prompt: render({ kind, directions, material, seal: digestOf(material).slice(0, 16) }),
    isCut: sections.Files.isCut || sections.Diff.isCut,
  };
}

/** For directions without rules: one question for each that the change touches, and one for every five others. */
export function directionQuestions(inspection: Inspection, commits: string[]): Question[] {
  const open = inspection.findings.filter(({ direction }) => !direction.rules);
  const untouched = open.filter(({ evidence }) => evidence.length === 0);
  const batches = Array.from({ length: Math.ceil(untouched.length / batchSize) }, (_, index) =>
    untouched.slice(index * batchSize, (index + 1) * batchSize),
  );
  return [
    ...open
      .filter(({ evidence }) => evidence.length > 0)
      .map((finding) => question('touched', [finding], inspection, commits)),
    ...batches.map((batch) => question('untouched', batch, inspection, commits)),
  ];
}

export const crossCuttingQuestion = (inspection: Inspection, findings: Finding[], commits: string[]) =>
  question('cross-cutting', findings, inspection, commits);
