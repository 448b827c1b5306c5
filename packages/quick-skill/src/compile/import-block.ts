import { codeBlock } from '@skf/core/safe-text';
import { allMembers } from '../api/declarations';
import type { Library } from '../extract';
import type { Mentions } from '../rank/mentions';
import { isTypeOnly } from '../rank/score';
import type { Ranking } from './api-sections';

/** How to import the leading names: whole, where the package's own docs do that, and else by name. */
export function importBlock(
  { modules, dialect }: Library,
  { ranked, shownAs }: Ranking,
  { aliases }: Mentions,
): string {
  if (!dialect) return '';
  const enough = Math.min(5, 0.8 * (ranked[0]?.score ?? 0));
  const leading = ranked
    .slice(0, 5)
    // A second import of one name would hide the first.
    .filter((exported, index, all) => all.findIndex((each) => shownAs(each) === shownAs(exported)) === index)
    .filter(
      ({ score, declaration }, index) =>
        index === 0 || (score > enough && !(dialect.erasesTypes && isTypeOnly(declaration))),
    );
  const lines = [...new Set(leading.map(({ module }) => module))].flatMap((module) => {
    const exports = leading.filter((exported) => exported.module === module);
    const byName = (names: string[]) =>
      names.length > 0 ? [dialect.importNames(module, [...new Set(names)])] : [];
    const names = exports.map(({ name }) => name).filter((name) => name !== 'default');
    const byDefault = exports.find(({ name }) => name === 'default');
    if (byDefault) {
      const local = shownAs(byDefault);
      const { declaration } = byDefault;
      const properties = new Set(
        [...allMembers(declaration), ...(declaration.exports ?? [])].map(({ name }) => name),
      );
      // The names of a CommonJS module are properties of its default, and Node cannot always import them.
      const isEsm = /\.m[jt]s$/.test(declaration.file);
      const others = names.filter((name) => name !== local && (isEsm || !properties.has(name)));
      return [dialect.importWhole(module, local, true), ...byName(others)];
    }
    const alias = aliases.get(module);
    if (!alias) return byName(names);
    const hasDefault = modules.some(
      ({ name, exports: all }) => name === module && all.some((each) => each.name === 'default'),
    );
    // Under Node, `import * as` misses most names of hand-written CommonJS, which is what @types describes.
    const isCommonJs = alias.isRequired && exports[0]?.declaration.package?.startsWith('@types/');
    return (
      dialect.importWhole(module, alias.local, isCommonJs || (alias.isDefault && hasDefault)) ?? byName(names)
    );
  });
  return codeBlock(lines.join('\n'), dialect.fence);
}
