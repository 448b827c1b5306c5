// Macros are not expanded. The items that one merely wraps are read, under the attributes that it gives them.
import type { SgNode } from '@ast-grep/napi';
import type { MacroCall, Place } from './items';

export interface MacroRules {
  patterns: string[];
  /** Where it takes items and gives them back: the attributes that it puts on each. */
  wraps?: string[];
  /** Where it takes nothing: what it stands for, and the number of lines before that. */
  fixed?: { code: string; offset: number };
  /** What all its arms write. */
  output: string;
}

function attributesBefore(node: SgNode): string[] {
  const sources: string[] = [];
  for (const sibling of node.prevAll()) {
    const text = sibling.text();
    if (text[0] === '[') sources.unshift(`#${text}`);
    else if (text.startsWith('//')) sources.unshift(text);
    else if (text !== '#') break;
  }
  return sources;
}

export function readMacroRules(definition: SgNode): MacroRules {
  const arms = definition.namedChildren().filter((child) => child.kind() === 'macro_rule');
  const patterns = arms.map((arm) => arm.field('left')?.text() ?? '');
  const [pattern = ''] = patterns;
  const output = arms[0]?.field('right');
  const passed = (/(\$\w+) ?: ?item\b/.exec(pattern) ??
    /^.\s*\$\(\s*(\$\w+) ?: ?tt\s*\)\s*\*\s*.$/.exec(pattern))?.[1];
  const given =
    passed && arms.length === 1 && output?.find({ rule: { kind: 'metavariable', regex: `^\\${passed}$` } });
  const isFixed = arms.length === 1 && /^.\s*.$/.test(pattern);
  return {
    patterns,
    wraps: given ? attributesBefore(given) : undefined,
    fixed:
      isFixed && output ? { code: output.text().slice(1, -1), offset: output.range().start.line } : undefined,
    output: arms.map((arm) => arm.field('right')?.text()).join('\n'),
  };
}

export interface Passage {
  code: string;
  place: Place;
}

/** The branches of `cfg_if! { if #[cfg(a)] {…} else {…} }` and `cfg_select! { a => {…} _ => {…} }`. */
export function cfgBranches(tree: SgNode, place: Place): Passage[] {
  const passages: Passage[] = [];
  const failed: string[] = [];
  let test = '';
  for (const part of tree.children().slice(1)) {
    const text = part.text();
    if (text[0] === '{') {
      const predicate = /\[\s*cfg\s*\(([^]*)\)\s*\]/.exec(test)?.[1] ?? /^,?([^]*)=>$/.exec(test)?.[1] ?? '_';
      const tests = [...failed, ...(predicate === '_' ? [] : [`all(${predicate})`])];
      const inherited = [...place.inherited, ...tests.map((one) => `#[cfg(${one})]`)];
      passages.push({
        code: text.slice(1, -1),
        place: { ...place, inherited, offset: place.offset + part.range().start.line },
      });
      failed.push(`not(all(${predicate}))`);
      test = '';
    } else if (!/^\/[/*]/.test(text)) test += text;
  }
  return passages;
}

/** Widely used macros whose input is nearly Rust, respelled as the items that they declare. Lines stay put. */
const respellings: Record<string, (input: string) => string> = {
  bitflags: (input) =>
    input
      .replace(/\bstruct\s+(\w+) *:[^{;\n]+(\s*\{)/g, 'struct $1; impl $1 $2')
      .replace(/\bconst (\w+)(\s*=)/g, 'pub const $1: Self$2'),
  lazy_static: (input) => input.replace(/\bstatic ref\b/g, 'static'),
  thread_local: (input) => `${input};`,
};

export const isRespelled = (name: string) => Object.hasOwn(respellings, name);

export function wrappedItems({ name, input, place }: MacroCall, wraps: string[] = []): Passage {
  // As in `feature! { #![feature = "x"] items }`, where the macro makes a cfg of its first attribute.
  const [head = '', predicate = ''] = /^\s*#!\[([^\]]*)\]/.exec(input) ?? [];
  const inherited = wraps.map((source) => source.replace(/\$\w+/g, () => predicate));
  const code = head.replace(/[^\n]/g, '') + input.slice(head.length);
  const respell = isRespelled(name) ? respellings[name] : undefined;
  return {
    code: respell?.(code) ?? code,
    place: { ...place, inherited: [...place.inherited, ...inherited] },
  };
}
