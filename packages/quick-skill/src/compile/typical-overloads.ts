import { groupBy } from '@skf/core/group-by';
import { bracketed } from '../api/signature-text';

interface Form {
  signature: string;
  /** The name of its first parameter. */
  way: string;
  result?: string;
  fit: number;
}

function formOf(signature: string): Form {
  const call = /^(interface|type|class|namespace|const) /.test(signature)
    ? undefined
    : bracketed(signature, '(');
  const parameters = call?.items ?? [];
  const required = parameters.filter((parameter) => !/^(\.\.\.|\*|[\w$]+\?)|=(?!>)/.test(parameter));
  const specialCases = parameters.filter((parameter) =>
    /: (['"]|None\b|null\b|undefined|ellipsis|Literal)|^callback\b/.test(parameter),
  );
  return {
    signature,
    way: call
      ? (/[\w$]+/.exec(parameters.find((parameter) => parameter !== 'self') ?? '')?.[0] ?? '')
      : signature,
    result: call?.after.replace(/\d/g, ''),
    fit:
      parameters.length -
      2 * required.length -
      1.5 * specialCases.length -
      Math.floor(signature.length / 200) / 10,
  };
}

/** The form that requires least and allows most, and then the last, which by custom is the general one. */
function bestOf(forms: Form[]): string[] {
  // Where `map` mostly gives `Result[]`, the form that gives `boolean[]` is a special case, however short.
  const [usual = [], rival = []] = [...groupBy(forms, ({ result }) => result).values()].sort(
    (a, b) => b.length - a.length,
  );
  const isClear = usual.length > 2 && usual.length > rival.length;
  const [best] = (isClear ? usual : forms).toReversed().sort((a, b) => b.fit - a.fit);
  return best ? [best.signature] : [];
}

/** One overload for each way to start a call, the best supported way first: `listen(port, …)` before `listen(path, …)`. */
export function typicalOverloads(signatures: string[]): string[] {
  // A macro's arms run from its simplest use to its most general.
  if (signatures.length < 2 || /^\w+!/.test(signatures[0] ?? ''))
    return [...signatures.slice(0, 1), ...signatures.slice(1).reverse()];
  const ways = groupBy(signatures.slice(0, 200).map(formOf), ({ way }) => way);
  const [first = '', ...others] = [...ways.values()].sort((a, b) => b.length - a.length).flatMap(bestOf);
  // `pull(callback?)` adds nothing to `pull(remote?, branch?, callback?)`.
  const addsNothing = (signature: string) =>
    bracketed(signature, '(')?.items.every(
      (parameter) => /^\w+\?/.test(parameter) && first.includes(parameter),
    ) && /\(\w+\?/.test(first);
  return [first, ...others.filter((signature) => !addsNothing(signature))];
}
