// Reads the one-line signatures of the API model, which all languages bracket alike.

const mark = /"(?:[^"\\]|\\.)*"|(?<![&<\w]|[,+:] (?='\w+(?:[,>]| \+)))'(?:[^'\\]|\\.)*'|[=-]>|[()[\]{}<>,]/g;

export interface Bracketed {
  before: string;
  items: string[];
  after: string;
}

/** Splits a signature around its first outermost `(…)` or `<…>`, and that list at its own commas. */
export function bracketed(signature: string, open: '(' | '<'): Bracketed | undefined {
  const cuts: number[] = [];
  let depth = 0;
  for (const { 0: text, index } of signature.matchAll(mark)) {
    if (text.length > 1) continue;
    if ('([{<'.includes(text)) {
      if (depth++ === 0 && text === open) cuts.push(index);
    } else if (text === ',') {
      if (depth === 1 && cuts.length > 0) cuts.push(index);
    } else if (--depth === 0 && cuts.length > 0) {
      const items = cuts
        .map((cut, at) => signature.slice(cut + 1, cuts[at + 1] ?? index).trim())
        .filter(Boolean);
      return { before: signature.slice(0, cuts[0]), items, after: signature.slice(index + 1) };
    }
  }
  return undefined;
}
