import { codeSpan, oneLine, prose, truncate } from '@skf/core/safe-text';
import { frontmatter } from '@skf/skill-store/skill-rules';
import type { Library } from '../extract';

/** Where a skill goes, and whom it is for. */
export interface Placement {
  name: string;
  /** From the workspace root. */
  folder: string;
  /** The projects that use this version, where others use another. */
  usedBy?: string[];
}

const languageNames = {
  typescript: 'TypeScript',
  javascript: 'JavaScript',
  python: 'Python',
  rust: 'Rust',
  unknown: 'not detected',
};

/** Why a skill has no API, or undefined where it has one. */
export function minimalReason({ dialect, modules }: Library): string | undefined {
  if (modules.length > 0) return undefined;
  const cause = dialect
    ? 'No exports were found in the source'
    : 'The source is not JavaScript, TypeScript, Python or Rust';
  return `${cause}, so this is a minimal skill made from its README.`;
}

/** Words for a description or a snippet, which agents read as they are: no markup, and nothing that acts. */
export const bareWords = (text: string) =>
  oneLine(text)
    .replace(/<!--.*?(-->|$)|[`<>]|\$(?=ARGUMENTS|\{CLAUDE_)/g, ' ')
    .replace(/(?<![\w.])@(?=\S)/g, '')
    .replace(/ +/g, ' ')
    .trim();

/** The frontmatter, Overview and Description of SKILL.md. */
export function aboutPackage(
  library: Library,
  { name, folder, usedBy }: Placement,
  introduction: string[],
  leadingNames: string[],
) {
  const { source, modules } = library;
  const summary = source.description || modules[0]?.summary || introduction[0] || '';
  const paragraphs = [summary, ...introduction].filter(
    (text, index, all) =>
      text &&
      !all.slice(index + 1).some((later) => later.toLowerCase().includes(text.slice(0, 30).toLowerCase())),
  );
  const what = bareWords(truncate(prose(summary.slice(0, 2000)).replace(/\\|&#\d+;/g, ''), 220)).replace(
    /(?<=[^.!?…])$/,
    '.',
  );
  const release = [source.name, source.version].filter(Boolean).join(' ');
  const where = usedBy?.length ? ` in ${truncate(usedBy.join(', '), 150)}` : '';
  const imported = modules[0]?.name ?? source.name;
  const such = leadingNames.length > 0 ? ` (${leadingNames.join(', ')})` : '';
  const quoted = (text: string) =>
    /^@[\w.-]+\/[\w./-]+( [\w.+-]+)?$/.test(text) ? `"${text}"` : bareWords(text);
  return {
    name,
    frontmatter: frontmatter(
      name,
      `API and usage of ${quoted(truncate(release, 200))}. ${what} Use when writing, reviewing or debugging code${bareWords(where) && ` ${bareWords(where)}`} that imports ${quoted(truncate(imported, 200))} ${bareWords(truncate(such, 200))}`.trimEnd() +
        '.',
    ),
    packageLine: `${codeSpan(truncate(release, 250))}${usedBy?.length ? `, as used by ${codeSpan(truncate(usedBy.join(', '), 300))}` : ''}`,
    repository: source.repository
      ? prose(truncate(source.repository, 300))
      : source.origin === 'project'
        ? 'this workspace'
        : 'not recorded',
    language: languageNames[library.language],
    description:
      paragraphs.length > 0
        ? paragraphs.slice(0, 2).map((text) => prose(truncate(text, 400)))
        : ['The package does not describe itself.'],
    minimalReason: minimalReason(library) ?? 'Every export is deprecated.',
    referenceFolder: `${/^[\w./-]+$/.test(folder) ? folder : JSON.stringify(bareWords(folder))}/references`,
  };
}
