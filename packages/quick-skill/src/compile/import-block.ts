import { codeBlock } from '@skf/core/safe-text';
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
  const leading = ranked
    .slice(0, 5)
    .filter(({ score, declaration }, index) => index === 0 || (score > 5 && !isTypeOnly(declaration)));
  const lines = [...new Set(leading.map(({ module }) => module))].map((module) => {
    const exports = leading.filter((exported) => exported.module === module);
    const byDefault = exports.find(({ name }) => name === 'default');
    const alias = aliases.get(module);
    const hasDefault = modules.some(
      ({ name, exports: all }) => name === module && all.some((each) => each.name === 'default'),
    );
    const whole = byDefault
      ? dialect.importWhole(module, shownAs(byDefault), true)
      : alias && dialect.importWhole(module, alias.local, alias.isDefault && hasDefault);
    return whole ?? dialect.importNames(module, [...new Set(exports.map(({ name }) => name))]);
  });
  return codeBlock(lines.join('\n'), dialect.fence);
}
