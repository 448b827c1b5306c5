// A signature as tokens nested by their brackets, so that it can be printed again whatever its layout was.

export interface Group {
  open: string;
  close: string;
  /** What stands between the commas. A trailing comma leaves an empty last item. */
  items: Token[][];
}
export type Token = string | Group;

const closers: Record<string, string> = { '(': ')', '[': ']', '{': '}', '<': '>' };
const deepest = 100;

/** The outermost group has no brackets. Past a depth that no real signature reaches, nothing more nests. */
export function nestTokens(tokens: string[], openers: string): Group {
  const root: Group = { open: '', close: '', items: [[]] };
  const parents: Group[] = [];
  let group = root;
  for (const token of tokens) {
    if (token === ',') group.items.push([]);
    else if (token === group.close) group = parents.pop() ?? root;
    else if (openers.includes(token) && parents.length < deepest) {
      const inner: Group = { open: token, close: closers[token] ?? '', items: [[]] };
      group.items.at(-1)?.push(inner);
      parents.push(group);
      group = inner;
    } else group.items.at(-1)?.push(token);
  }
  return root;
}

export const filledItems = (group: Group) => group.items.filter((item) => item.length > 0);

/** Whether it is `(x,)`: the one place where a trailing comma means something. */
export const isOneTuple = ({ open, items }: Group) =>
  open === '(' && items.length === 2 && items[1]?.length === 0;
