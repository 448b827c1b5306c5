/** One use of what an import binds. */
export interface Use {
  line: number;
  /** As the module exports it: `default` for a default import, `*` for the module as a whole. */
  name: string;
  /** What is taken from it first, such as `string` in `z.string()`. */
  member?: string;
}

export interface ModuleReference {
  /** As written. A computed part, as in import(`./${page}.js`), is `*`. */
  module: string;
  line: number;
}

export interface Import extends ModuleReference {
  /** The names that it takes, used or not. */
  names: string[];
  /** A re-exported name is one use. */
  uses: Use[];
}

export interface Export {
  name: string;
  line: number;
  /** Declared in another file, under this same name. */
  passedOn?: boolean;
}

export interface Span {
  start: number;
  end: number;
}

/** One file's facts. Each is worked out when it is asked for. */
export interface SourceFile {
  language: 'js' | 'python' | 'rust';
  /** The parser gave up, so the facts come from a rougher scan of the text. */
  unparsed: boolean;
  /** Quicker than `imports`, as it follows no use. */
  modules(): ModuleReference[];
  imports(): Import[];
  exports(): Export[];
  comments(): Span[];
}

export type LineFinder = (offset: number) => number;

export function lineFinder(text: string): LineFinder {
  let starts: number[] | undefined;
  return (offset) => {
    starts ??= [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
    let [low, high] = [0, starts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  };
}

/** The text with spaces for these spans, so that every offset and line stays where it was. */
export function blankOut(text: string, spans: Span[]): string {
  let kept = '';
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    kept += text.slice(kept.length, start);
    kept += text.slice(kept.length, end).replace(/[^\n]/g, ' ');
  }
  return kept + text.slice(kept.length);
}
