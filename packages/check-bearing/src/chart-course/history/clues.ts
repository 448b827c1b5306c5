// Tests that every file with a match passes. Most of a workspace fails them, and so is never parsed.
import { once } from '@skf/core/once';
import { canRead } from '@skf/code-reader/matching/read-source';
import type { Matcher } from '@skf/core/compass/compass';
import { pathTest, projectTest } from '@skf/core/compass/scope';
import { isBuiltin } from 'node:module';
import { projectImported, type Workspace } from '../../workspace/workspace';
import { rankedBy } from '../proposal';

interface Glance {
  path: string;
  text: string;
  /** Whatever looks like the module of an import, in comments and strings too. */
  modules(): string[];
}

const specifier =
  /\b(?:from|import|require)(?:[\s(]|\/\*[^*]{0,200}\*\/|\/\/.{0,200}\n){0,200}['"`](?=([^'"`\n]+))/g;

export const glanceAt = (path: string, text: string): Glance => ({
  path,
  text,
  modules: once(() => Array.from(text.matchAll(specifier), ([, module = '']) => module)),
});

/** By its path alone, so that the rest are not even read. */
export function mayHold({ kind, value, language }: Matcher): (path: string) => boolean {
  if (kind === 'path') return pathTest(value);
  return kind === 'text' || language === 'css' || language === 'html' ? () => true : canRead;
}

export function clueTo({ kind, value, names }: Matcher, workspace: Workspace): (file: Glance) => boolean {
  if (kind === 'path') return () => true;
  if (kind === 'dependsOn') {
    const matches = projectTest(value);
    return ({ path, modules }) =>
      modules().some((module) => {
        const project = projectImported(workspace, module, path);
        return project && matches(project);
      });
  }
  const start =
    kind === 'code' ? value.replace(/\$+[A-Z_\d]*/g, ' ') : value.replace(/^node:|\/?[*?{[(][^]*|\/$/g, '');
  const [word = ''] = rankedBy(start.match(/[a-z\d]+/gi) ?? [], ({ length }) => length);
  if (kind !== 'import') return ({ text }) => text.includes(word);

  const mention = new RegExp(word, 'i');
  // A path from the root also matches relative imports, which need not spell any of it.
  const couldBe = (module: string) =>
    value.startsWith('node:')
      ? isBuiltin(module) || module.startsWith('node:')
      : module.replace(/^node:/, '').startsWith(start) || (module.startsWith('.') && /^[^@].*\//.test(value));
  return ({ path, text, modules }) =>
    (/\.(json|pyi?|rs|toml|txt)$/.test(path) ? mention.test(text) : modules().some(couldBe)) &&
    (names?.some((name) => /^(\*|default)$/.test(name) || text.includes(name)) ?? true);
}
