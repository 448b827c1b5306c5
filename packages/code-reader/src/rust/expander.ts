import { posix } from 'node:path';
import type { AstGrep } from '../ast-grep';
import { firstFault } from '../syntax-gap';
import { stringValue } from './attributes';
import type { Crate } from './crate';
import { readBody, type Item, type MacroCall } from './items';
import { cfgBranches, isRespelled, wrappedItems, type Passage } from './macros';

export interface Expansion {
  items: Item[];
  /** False where the macro may make more than these. */
  whole: boolean;
}

const choosesByCfg = /^cfg_(if|select|match)$/;
const declaresNothing = /^(compile_error|doctest|doc_comment|global_asm|\w*assert\w*)$/;
const holdsItems = /\b(pub|impl|mod|struct|enum|macro_rules)\b/;
const mostCalls = 200_000;
const unknown: Expansion = { items: [], whole: false };

/** Reads the items that stand in a crate's macro calls. */
export class Expander {
  private calls = 0;

  constructor(
    private readonly crate: Crate,
    private readonly astGrep: AstGrep,
  ) {}

  knows = (name: string) => choosesByCfg.test(name) || this.crate.macros.has(name);

  expand(call: MacroCall): Expansion {
    const { name, input, place, file } = call;
    if (this.calls++ > mostCalls) return unknown;
    if (name === 'include') {
      const path = stringValue(input.trim());
      if (!path) return unknown;
      return {
        items: this.crate.parse(posix.join(posix.dirname(file), path), place.inherited).items,
        whole: true,
      };
    }
    if (choosesByCfg.test(name)) {
      const tree = this.astGrep
        .parse('rust', `m!{${input}}`)
        .root()
        .find({ rule: { kind: 'token_tree' } });
      return tree ? this.read(...cfgBranches(tree, place)) : unknown;
    }
    const definitions = this.crate.macros.get(name) ?? [];
    const giving = definitions.filter(({ rules }) => rules?.wraps ?? rules?.fixed?.code.trim());
    const [definition] = giving;
    // A macro may be defined twice: to give its items under a cfg, and to drop them otherwise.
    const gate = giving.length === 1 && definitions.length > 1 ? definition?.attributes.condition || [] : [];
    const gates = gate.map((test) => `#[cfg(${test})]`);
    const { wraps, fixed } = definition?.rules ?? {};
    if (wraps) return this.read(wrappedItems(call, [...gates, ...wraps]));
    if (fixed && definition) {
      const inherited = [...place.inherited, ...gates];
      const code = fixed.code.replaceAll('$crate', 'crate');
      return this.read({ code, place: { file: definition.file, offset: fixed.offset, inherited } });
    }
    const isOwn = definitions.length > 0;
    if (!isOwn && declaresNothing.test(name)) return { items: [], whole: true };
    if (isRespelled(name)) return this.read(wrappedItems(call));
    if (!holdsItems.test(input)) return unknown;
    const { items, whole } = this.read(wrappedItems(call));
    if (whole) return { items, whole: !isOwn };
    // In a macro's own syntax a function may be anyone's method, but a type is a type.
    return {
      items: items.filter((item) => item.type === 'named' && /struct|enum|trait/.test(item.kind)),
      whole,
    };
  }

  private read(...passages: Passage[]): Expansion {
    const roots = passages.map(({ code, place }) => ({
      root: this.astGrep.parse('rust', code).root(),
      place,
    }));
    return {
      items: roots.flatMap(({ root, place }) => readBody(root, place).items),
      whole: !roots.some(({ root }) => firstFault(root)),
    };
  }
}
