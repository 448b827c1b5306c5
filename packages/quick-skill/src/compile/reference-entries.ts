// The whole API as Markdown entries, each a heading and its lines.
import type { Declaration } from '@skf/code-reader/api';
import { codeBlock, codeSpan, plainText, prose, truncate } from '@skf/core/safe-text';
import { conditionOf, deprecationOf, lineage, signaturesAs } from '../api/declarations';
import type { Library } from '../extract';
import { callText, citation, gate } from './api-lines';
import { fileModules, type Filed } from './filing';

export interface ReferenceEntry {
  /** What the entry is filed under: a name of the main module, or another module. */
  key: string;
  heading: string;
  lines: string[];
}

/** In characters, so that any one line fits in a file. */
const limits = { signature: 4000, summary: 600, example: 900, names: 150 };

const signatureSpan = (signature: string) => codeSpan(truncate(signature, limits.signature));
const summaryOf = ({ summary = '' }: { summary?: string }) => prose(truncate(summary, limits.summary));
const deprecation = (notice?: string) =>
  notice === undefined ? '' : ` **Deprecated.** ${summaryOf({ summary: notice })}`.trimEnd();

function nameLists(label: string, names: string[]): string[] {
  const lines = [];
  for (let from = 0; from < names.length; from += limits.names) {
    lines.push(
      `${label} ${codeSpan(truncate(names.slice(from, from + limits.names).join(', '), 2 * limits.signature))}`,
    );
  }
  return lines;
}

function memberLines(owner: string, member: Declaration, ownerFile: string): string[] {
  const [first = '', ...rest] = member.signatures.map(signatureSpan);
  const place = member.file === ownerFile ? `line ${member.line}` : codeSpan(`${member.file}:${member.line}`);
  const summary = member.summary ? ` — ${summaryOf(member)}` : '';
  // Each overload's line holds the name, so that grep finds them all.
  const label = codeSpan(owner + (member.kind === 'call' ? '()' : member.name));
  return [
    `- ${label}: ${first}${summary}${deprecation(member.deprecated)}${gate(member.condition)} (${place})`,
    ...[...rest, ...callText(member.name, member)].map((signature) => `  - ${label}: ${signature}`),
  ];
}

function entryOf(key: string, exported: Filed, { source, dialect }: Library): ReferenceEntry {
  const { name, declaration, origin } = exported;
  const ancestors = lineage(declaration)
    .slice(1, limits.names)
    .filter(({ members }) => members?.length)
    .map((base) => base.name);
  const example = declaration.examples?.find((code) => code.length <= limits.example);
  const about =
    `${summaryOf(declaration)}${deprecation(deprecationOf(exported))}${gate(conditionOf(exported))}`.trim();
  const lines = [
    `${origin} ${citation(declaration, source)}${about && `\n${about}`}\n`,
    ...signaturesAs(name, declaration).map((signature) => `- ${signatureSpan(signature)}`),
    ...(declaration.kind === 'variable' ? callText(name, declaration).map((calls) => `  - ${calls}`) : []),
    ...nameLists('- Inherits the members of', ancestors),
    ...nameLists(
      '- Holds',
      (declaration.exports ?? []).map((inner) => inner.name),
    ),
    ...(declaration.members ?? []).flatMap((member) =>
      memberLines(name + (member.kind === 'call' ? '' : dialect?.separator), member, declaration.file),
    ),
    ...(example ? [`\n${codeBlock(example, dialect?.fence)}`] : []),
  ];
  return {
    key,
    // A heading is left as it is wherever that is safe, so that grep finds it.
    heading: /^(?!.*\$ARGUMENTS)[\w$.]{1,200}$/.test(name) ? name : plainText(truncate(name, 200)),
    lines,
  };
}

/** One list of entries for the main module, by name, and one for all other modules, by module. */
export function referenceEntries(library: Library): { main: ReferenceEntry[]; others: ReferenceEntry[] } {
  const [main, ...others] = fileModules(library.modules);
  return {
    main: (main?.entries ?? []).map((filed) => entryOf(filed.name, filed, library)),
    others: others.flatMap(({ name, entries, elsewhere }) => {
      const lines = [...elsewhere].flatMap(([home, names]) => nameLists(`- As in ${codeSpan(home)}:`, names));
      return [
        { key: name, heading: `Module ${codeSpan(name)}`, lines },
        ...entries.map((filed) => entryOf(name, filed, library)),
      ];
    }),
  };
}
