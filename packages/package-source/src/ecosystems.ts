import type { EcosystemRules } from './ecosystem';
import { npm } from './npm/rules';
import type { Ecosystem } from './package-source';
import { pypi } from './pypi/rules';
import { crates } from './crates/rules';

/** One ecosystem, or all in the order in which a bare name is tried. */
export const ecosystems = (only?: Ecosystem): EcosystemRules[] =>
  [npm, pypi, crates].filter(({ ecosystem }) => !only || ecosystem === only);
