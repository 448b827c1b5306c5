// An item as a declaration, without its members and links.
import { posix } from 'node:path';
import type { Declaration, Doc } from '../api';
import { conditionText, type Condition } from '../conditions';
import { cfgLogic, type Attributes } from './attributes';
import type { Crate, Module } from './crate';
import { readDocComment } from './doc-comment';
import type { Named } from './items';
import type { Unread } from './bindings';
import { macroArm, oneLineRust } from './signature';

export const cfgText = (condition: Condition | false) => conditionText(condition || [], cfgLogic);

function docText({ doc }: Attributes, file: string, crate: Crate): string {
  const included = (path: string) => crate.read(posix.join(posix.dirname(file), path)) ?? '';
  return doc
    .map((part) => (typeof part === 'string' ? part.replace(/^ /, '') : included(part.include)))
    .join('\n');
}

export function moduleDoc({ item, attributes, file, crate }: Module): Doc {
  const outer = item ? docText(item.attributes, item.file, crate) : '';
  const doc = readDocComment(`${outer}\n\n${docText(attributes, file, crate)}`);
  return { ...doc, deprecated: item?.attributes.deprecated ?? attributes.deprecated };
}

/** Arms that start with `@` or `__` are the macro's own workings. */
function macroSignatures({ name, arms = [], attributes: { procMacro } }: Named): string[] {
  if (procMacro) return [procMacro.usage(name)];
  const patterns = arms.map(({ pattern }) => pattern.text);
  const offered = patterns.filter((pattern) => !/^.\s*(@|__)/.test(pattern));
  return [...new Set((offered.length > 0 ? offered : patterns).map((pattern) => macroArm(name, pattern)))];
}

/** `main` is the crate that users name, which may be the front of the one that declares the item. */
export function describe(item: Named, crate: Crate, main: Crate): Declaration {
  const posingAsMain = new RegExp(
    `^.*use ${crate.root.name.replace(/\W/g, '')} as ${main.root.name.replace(/\W/g, '')};\n`,
    'gm',
  );
  const { name, kind, file, line, header, attributes } = item;
  return {
    name,
    kind,
    signatures:
      kind === 'macro'
        ? macroSignatures(item)
        : [[...attributes.shown.toSorted(), oneLineRust(header)].join(' ')],
    file,
    line,
    ...readDocComment(docText(attributes, file, crate).replace(posingAsMain, '')),
    deprecated: attributes.deprecated,
  };
}

export function describeModule(module: Module): Declaration {
  const { name, item, file } = module;
  const { summary, deprecated } = moduleDoc(module);
  const signatures = [item ? `mod ${name}` : `extern crate ${name}`];
  return {
    name,
    kind: 'namespace',
    signatures,
    file: item?.file ?? file,
    line: item?.line ?? 1,
    summary,
    deprecated,
  };
}

/** All that is known of it is the `use` that names it, and what the spelling of the name suggests. */
export function describeUnread({ path, by }: Unread): Declaration {
  const name = by?.name ?? '';
  const kind =
    path.length === 1
      ? 'namespace'
      : /^[A-Z]\w*[a-z]/.test(name)
        ? 'type'
        : /^[A-Z]/.test(name)
          ? 'variable'
          : 'function';
  const doc = by && readDocComment(docText(by.attributes, by.file, by.module.crate));
  return {
    name,
    kind,
    signatures: [`use ${path.join('::')}`],
    file: by?.file ?? '',
    line: by?.line ?? 1,
    ...doc,
  };
}
