import { nameInCode } from '../api/declarations';
import type { Example, PackageDocs } from '../docs/package-docs';
import type { Library } from '../extract';

/** How much the package's own docs use each name. */
export interface Mentions {
  /** Top-level names. */
  names: Map<string, number>;
  /** Methods and properties. */
  members: Map<string, number>;
  /** Object keys and keyword arguments. */
  keys: Map<string, number>;
  /** Names imported from a particular module, as "module name". */
  imported: Map<string, number>;
  /** What the docs call each module when they import it whole or take its default. */
  aliases: Map<string, { local: string; isDefault: boolean; isRequired?: boolean }>;
  /** The names and members that each example uses; members start with a dot. */
  used: Map<Example, Set<string>>;
}

const weights = { readme: 1, guide: 0.3, comment: 0.1, inline: 0.25 };

const word = /(\.|::)?([A-Za-z_$][\w$]*)(?=(\s?[(<!`]|\s?[:=](?![:=]))?)/g;

/** What an example can use without importing it is the language's, not the package's. */
const builtIn =
  /^(catch|function|if|for|while|switch|return|await|async|import|require|typeof|void|print|Ok|Err|Some|None|Error|Promise|Map|Set|Date|Object|Array|String|Number)$/;

export function countMentions({ modules, dialect }: Library, docs: PackageDocs): Mentions {
  const mentions: Mentions = {
    names: new Map(),
    members: new Map(),
    keys: new Map(),
    imported: new Map(),
    aliases: new Map(),
    used: new Map(),
  };
  if (!dialect) return mentions;
  const add = (counts: Map<string, number>, name: string, weight: number) =>
    counts.set(name, (counts.get(name) ?? 0) + weight);

  // Examples lean on the imports of earlier ones, so what any of them binds holds for all.
  const moduleNames = new Set(modules.map(({ name }) => name));
  const qualifiers = new Map(modules.map(({ name }) => [name.split(/\.|::/).at(-1) ?? name, name]));
  const namespaces = new Set(
    modules[0]?.exports.flatMap(({ name, declaration }) => (declaration.kind === 'namespace' ? name : [])),
  );
  const seenModules = new Set<string>();
  const locals = new Map<string, { module: string; name: string }>();
  for (const { module, name, local, isRequired } of docs.examples.flatMap(({ imports }) => imports)) {
    if (!local || !moduleNames.has(module) || locals.has(local)) continue;
    const isWhole = name === undefined || name === 'default';
    locals.set(local, { module, name: name ?? 'default' });
    if (isWhole || namespaces.has(name)) qualifiers.set(local, module);
    // The docs' first way of importing a module is the one to teach.
    if (isWhole && !seenModules.has(module))
      mentions.aliases.set(module, { local, isDefault: name === 'default', isRequired });
    seenModules.add(module);
  }

  const [main] = modules;
  const byDefault = main?.exports.find(({ name }) => name === 'default');
  const usualName = main && byDefault && nameInCode(byDefault, main.name);
  if (main && usualName && !locals.has(usualName))
    locals.set(usualName, { module: main.name, name: 'default' });

  function count(code: string, weight: number, self?: string): Set<string> {
    const used = new Set<string>();
    const imported = new Set<string>();
    const keys = new Set<string>();
    let previous = { name: '', end: 0 };
    for (const found of code.matchAll(word)) {
      const [text, access, name = '', next = ''] = found;
      const bound = locals.get(name);
      const module = access && previous.end === found.index ? qualifiers.get(previous.name) : undefined;
      if (module) imported.add(`${module} ${name}`);
      else if (!access && bound) imported.add(`${bound.module} ${bound.name}`);
      if (access) used.add(`.${name}`);
      else if (/[:=]/.test(next)) keys.add(name);
      if (
        module ||
        (!access && (bound || ((/[(<!`]/.test(next) || /^[A-Z]/.test(name)) && !builtIn.test(name))))
      )
        used.add(module ? name : (bound?.name ?? name));
      previous = { name, end: found.index + text.length };
    }
    for (const name of used) {
      if (name === self || name === `.${self}`) continue;
      if (name.startsWith('.')) add(mentions.members, name.slice(1), weight);
      else add(mentions.names, name, weight);
    }
    for (const key of keys) add(mentions.keys, key, weight);
    for (const key of imported) if (!key.endsWith(` ${self}`)) add(mentions.imported, key, weight);
    return used;
  }

  docs.examples.forEach((example, index) => {
    // A README opens with what a newcomer needs.
    const weight = weights[example.from] * (example.from === 'readme' ? 1 + 2 / (index + 1) : 1);
    mentions.used.set(example, count(example.code.replace(dialect.notCode, '""'), weight, example.subject));
  });
  // A word alone in prose may be a name, a member or a key.
  for (const { code, from } of docs.inlineCode)
    count(/^[\w$]+$/.test(code) ? `${code}() x.${code} ${code}:` : code, weights[from]);
  return mentions;
}
