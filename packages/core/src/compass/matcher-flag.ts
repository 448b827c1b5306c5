// Matchers as people type them in a flag or at a prompt.
import { SkfError } from '../errors';
import { codeLanguages, matcherKinds, type CodeLanguage, type Matcher } from './compass';

/** A matcher that is not in a file yet. */
export type NewMatcher = Omit<Matcher, 'line'>;

export const matcherExamples =
  'chalk, @angular/core#Input, tag:type:ui, project:api, export:Logger, text:FORCE_COLOR, path:**/*.js, code:ts:eval($$$)';

/** Reads a list of matchers with commas between them. A word without a kind is an import. */
export const parseMatchers = (typed: string): NewMatcher[] => splitAtCommas(typed).map(parseMatcher);

/** A comma inside brackets belongs to a glob or a pattern, and `\,` is a comma. */
export function splitAtCommas(typed: string): string[] {
  const items = [''];
  let depth = 0;
  for (const [piece] of typed.matchAll(/\\,|[^]/g)) {
    if ('([{'.includes(piece)) depth++;
    else if (depth > 0 && ')]}'.includes(piece)) depth--;
    if (piece === ',' && depth === 0) items.push('');
    else items[items.length - 1] += piece === '\\,' ? ',' : piece;
  }
  return items.map((item) => item.trim()).filter(Boolean);
}

function parseMatcher(typed: string): NewMatcher {
  const [, prefix = '', rest = ''] = /^([a-z-]+):\s*([^]*)$/i.exec(typed) ?? [];
  const word = prefix.toLowerCase().replace('-', '');
  if (word === 'tag' || word === 'project')
    return { kind: 'dependsOn', value: word === 'tag' ? `tag:${rest}` : rest };
  const kind = matcherKinds.find((known) => known.toLowerCase() === word);
  const value = kind ? rest : typed;
  const isUnknownKind = !kind && prefix !== '' && !/^(node|bun|npm|jsr|virtual|astro|cloudflare)$/.test(word);
  if (value === '' || isUnknownKind || ((kind ?? 'import') === 'import' && /\s/.test(value)))
    throw new SkfError(`"${typed}" is not a matcher.`, `Write it like one of these: ${matcherExamples}`);
  if (kind === 'code') {
    const language: CodeLanguage | undefined = codeLanguages.find((name) => value.startsWith(`${name}:`));
    return { kind, value: language ? value.slice(language.length + 1) : value, language: language ?? 'ts' };
  }
  if (kind && kind !== 'import') return { kind, value };
  const [, module, names] = /^(.+)#(.+)$/.exec(value) ?? [];
  return module && names
    ? { kind: 'import', value: module, names: names.split('+') }
    : { kind: 'import', value };
}

/** The spelling that `parseMatchers` reads back. */
export function matcherFlag({ kind, value, language, names }: NewMatcher): string {
  const escaped = splitAtCommas(value).length > 1 ? value.replaceAll(',', '\\,') : value;
  if (kind === 'import')
    return `${value.includes(':') ? 'import:' : ''}${escaped}${names ? `#${names.join('+')}` : ''}`;
  return `${kind}:${language ? `${language}:` : ''}${escaped}`;
}
