import { posix } from 'node:path';
import type { AstGrep } from '../ast-grep';
import { syntaxGap } from '../source-file';
import { stringValue } from './attributes';
import type { Crate, Declared, Module } from './crate';
import { asWritten, knownMacros, type Wrapped } from './foreign-macros';
import type { Body, Item, MacroCall } from './items';
import { readBody } from './read-items';
import { lineEndsIn, type Passage } from './lexing';
import { expandRules } from './macro-rules';
import { lex, passageOf } from './macro-tokens';
import { outline } from './outline';
import { isInside } from './bindings';

export interface Expansion {
  items: Item[];
  /** False where the macro may make more than these. */
  whole: boolean;
}

const declaresNothing = /^(compile_error|panic|doctest|doc_comment|global_asm|\w*assert\w*)$/;
const holdsItems = /\b(pub|impl|mod|struct|enum|macro_rules)\b/;
const [deepest, longestInput] = [200, 50_000];
const unknown: Expansion = { items: [], whole: false };

/** Turns a crate's files and macro calls into items. */
export class Expander {
  /** In tokens, with a charge for each call. Macros that call each other without end stop here. */
  private budget = 4_000_000;
  /** Macros that went on calling themselves, or kept growing as they did. */
  private readonly endless = new Set<string>();

  constructor(
    private readonly crate: Crate,
    private readonly astGrep: AstGrep,
  ) {}

  readFile(file: string, inherited: string[] = []): Body {
    const text = this.crate.read(file) ?? '';
    const { body, faults } = this.parse(
      { text, locate: (row) => ({ file, line: row + 1 }) },
      inherited,
      true,
    );
    if (faults[0] !== undefined) this.crate.gaps.push(syntaxGap(file, faults[0] + 1));
    return body;
  }

  knows = (name: string) => knownMacros.has(name) || this.crate.macros.has(name);

  expand(call: MacroCall, module: Module, depth: number): Expansion {
    const { name, input, inherited, file } = call;
    if (depth > deepest || (depth > 12 && input.text.length > longestInput)) this.endless.add(name);
    if ((this.budget -= 40) < 0 || this.endless.has(name)) return unknown;
    const known = knownMacros.get(name);
    const definitions = known ? [] : this.definitionsFor(call, module);
    if (known) return this.read(known(input), call);
    if (definitions.length > 0) {
      const tokens = lex(input);
      const outputs = definitions.flatMap(({ arms = [], attributes }) => {
        const output = expandRules(arms, tokens);
        this.budget -= 2 * tokens.length + (output?.length ?? 0);
        const gates = definitions.length > 1 ? attributes.condition || [] : [];
        return output
          ? { passage: passageOf(output), attributes: gates.map((test) => `#[cfg(${test})]`) }
          : [];
      });
      if (outputs.length > 0) return this.read(outputs, call);
    } else if (name === 'include') {
      const path = stringValue(input.text.trim());
      return path
        ? { items: this.readFile(posix.join(posix.dirname(file), path), inherited).items, whole: true }
        : unknown;
    } else if (declaresNothing.test(name)) return { items: [], whole: true };
    if (!holdsItems.test(input.text)) return unknown;
    const { items, whole } = this.read(asWritten(input), call);
    // In a macro's own syntax a function may be anyone's method, but a type is a type.
    const sure = whole
      ? items
      : items.filter((item) => item.type === 'named' && /struct|enum|trait/.test(item.kind));
    return { items: sure, whole: whole && definitions.length === 0 };
  }

  /** The nearest definition before the call, with its twins under other cfgs. */
  private definitionsFor({ name, from }: MacroCall, module: Module): Declared[] {
    const all = from && this.crate.manifest.dependencies.has(from) ? [] : (this.crate.macros.get(name) ?? []);
    const nearest = all.findLast((macro) => isInside(module, macro.module)) ?? all.at(-1);
    const gateOf = (macro?: Declared) => String(macro?.attributes.condition);
    const isTwin = (macro: Declared) =>
      macro.module === nearest?.module && gateOf(macro) && gateOf(macro) !== gateOf(nearest);
    return all.filter((macro) => macro === nearest || (gateOf(nearest) && isTwin(macro)));
  }

  private read(parts: Wrapped[], { inherited }: MacroCall): Expansion {
    const parsed = parts.map(({ passage, attributes }) => this.parse(passage, [...inherited, ...attributes]));
    return {
      items: parsed.flatMap(({ body }) => body.items),
      whole: parsed.every(({ faults }) => faults.length === 0),
    };
  }

  /** What a macro makes may be a trait's items, which need no `pub`. */
  private parse({ text, locate }: Passage, inherited: string[], isFile = false) {
    const { code, cut, unpairedAt } = outline(text);
    const root = this.astGrep.parse('rust', code).root();
    const faults = unpairedAt === undefined ? [] : [lineEndsIn(text.slice(0, unpairedAt)).length];
    return { body: readBody(root, { locate, cut, inherited, faults }, isFile ? undefined : false), faults };
  }
}
