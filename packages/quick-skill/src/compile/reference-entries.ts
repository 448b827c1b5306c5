// The whole API as Markdown entries, each a heading and its lines.
import type { ApiModule, Declaration, Export } from '@skf/code-reader/api';
import { codeBlock, codeSpan, plainText, prose, truncate } from '@skf/core/safe-text';
import {
  conditionOf,
  byName,
  deprecationOf,
  lineage,
  reachableFrom,
  signaturesAs,
} from '../api/declarations';
import { homesOf } from '../api/homes';
import type { Library } from '../extract';
import { citation, gate } from './api-lines';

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
  return [
    `- ${codeSpan(owner + (member.kind === 'call' ? '()' : member.name))}: ${first}${summary}${deprecation(member.deprecated)}${gate(member.condition)} (${place})`,
    ...rest.map((signature) => `  - ${signature}`),
  ];
}

function entryOf(
  key: string,
  exported: Export,
  origin: string,
  { source, dialect }: Library,
): ReferenceEntry {
  const { name, declaration } = exported;
  const title = name === 'default' ? declaration.name : name;
  const ancestors = lineage(declaration)
    .slice(1)
    .filter(({ members }) => members?.length)
    .map((base) => base.name);
  const example = declaration.examples?.find((code) => code.length <= limits.example);
  const about =
    `${summaryOf(declaration)}${deprecation(deprecationOf(exported))}${gate(conditionOf(exported))}`.trim();
  const lines = [
    `${origin} ${citation(declaration, source)}${about && `\n${about}`}\n`,
    ...signaturesAs(name, declaration).map((signature) => `- ${signatureSpan(signature)}`),
    ...nameLists('- Inherits the members of', ancestors),
    ...nameLists(
      '- Holds',
      (declaration.exports ?? []).map((inner) => inner.name),
    ),
    ...(declaration.members ?? []).flatMap((member) =>
      memberLines(title + (member.kind === 'call' ? '' : dialect?.separator), member, declaration.file),
    ),
    ...(example ? [`\n${codeBlock(example, dialect?.fence)}`] : []),
  ];
  return {
    key,
    heading:
      /^[a-z\d][\w$.]*$/i.test(title) && !title.includes('$A') ? title : plainText(truncate(title, 200)),
    lines,
  };
}

/** One list of entries for the main module, by name, and one for all other modules, by module. */
export function referenceEntries(library: Library): { main: ReferenceEntry[]; others: ReferenceEntry[] } {
  const [main, ...others] = library.modules;
  const known = new Set(
    library.modules.flatMap(({ exports }) => exports.map(({ declaration }) => declaration)),
  );
  const homes = homesOf(library.modules);
  const namesAtHome = new Map<Declaration, string[]>();
  for (const module of library.modules) {
    for (const { name, declaration } of module.exports) {
      if (homes.get(declaration) === module)
        namesAtHome.set(declaration, [...(namesAtHome.get(declaration) ?? []), name]);
    }
  }
  const namespaced = new Map<Declaration, Export>();

  function entriesOf(module: ApiModule, keyOf: (name: string) => string): ReferenceEntry[] {
    const repeated = new Map<string, string[]>();
    const fresh = module.exports.filter(({ name, declaration }) => {
      const home = homes.get(declaration) ?? module;
      const nameThere = namesAtHome.get(declaration);
      if (home === module || (name !== 'default' && !nameThere?.includes(name))) return true;
      const names = repeated.get(home.name) ?? [];
      names.push(nameThere?.includes(name) ? name : `${nameThere?.[0]} as default`);
      repeated.set(home.name, names);
      return false;
    });
    const supporting = reachableFrom(
      fresh.map(({ declaration }) => declaration),
      known,
    );
    for (const { name, declaration } of [
      ...fresh,
      ...supporting.map((type) => ({ name: type.name, declaration: type })),
    ]) {
      for (const inner of declaration.exports ?? []) {
        if (!namespaced.has(inner.declaration))
          namespaced.set(inner.declaration, {
            ...inner,
            name: name === 'default' ? inner.name : `${name}.${inner.name}`,
          });
      }
    }
    const from = codeSpan(module.name);
    const entries = [
      ...fresh.map((exported) => ({
        exported,
        origin: `${exported.name === 'default' ? 'Default export' : 'Export'} of ${from}.`,
      })),
      ...supporting.map((declaration) => {
        const inner = namespaced.get(declaration);
        return inner
          ? {
              exported: { ...inner, name: inner.name.slice(inner.name.lastIndexOf('.') + 1) },
              origin: `${codeSpan(inner.name)} in ${from}.`,
            }
          : { exported: { name: declaration.name, declaration }, origin: `Used by ${from}; not exported.` };
      }),
    ]
      .map((entry) => ({
        ...entry,
        name: entry.exported.name === 'default' ? entry.exported.declaration.name : entry.exported.name,
      }))
      .sort(byName)
      .map(({ name, exported, origin }) => entryOf(keyOf(name), exported, origin, library));
    if (repeated.size === 0 || module === main) return entries;
    const lines = [...repeated].flatMap(([first, names]) => nameLists(`- As in ${codeSpan(first)}:`, names));
    return [{ key: module.name, heading: `Module ${from}`, lines }, ...entries];
  }

  return {
    main: main ? entriesOf(main, (name) => name) : [],
    others: others.toSorted(byName).flatMap((module) => entriesOf(module, () => module.name)),
  };
}
