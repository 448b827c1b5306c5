import { truncate } from '@skf/core/safe-text';
import { bracketed } from '../api/signature-text';

const roomy = 110;
const longest = 280;

function withoutConstraints(signature: string): string {
  const generics = bracketed(signature, '<');
  if (!generics || /[(=:]/.test(generics.before)) return signature;
  const names = generics.items.map((item) => item.replace(/^const /, '').replace(/( extends| =|:) .*/, ''));
  return `${generics.before}<${names.join(', ').length > 24 ? '…' : names.join(', ')}>${generics.after}`;
}

/** `core.ZodType` is filed as `ZodType`, an optional parameter is undefined anyway, and a section names its own type. */
const withoutNoise = (signature: string) =>
  signature
    .replace(/^impl\b[^{]*\{ (.*) \}$/, '$1')
    .replace(/^@[\w.]*dataclass\b.*? (?=class )/, '@dataclass ')
    .replace(/#\[cfg_attr\([^[\]]*\] |;$/g, '')
    .replace(/\(this: \w+(, |(?=\)))/g, '(')
    // In `interface App extends core.App`, the qualifier is all that tells the two apart.
    .replace(/(?<![\w'".])[a-z_]\w*\.(\$?[A-Z][a-z]\w*)/g, (qualified, name: string) =>
      name === /^(?:interface|type|class) ([\w$]+)/.exec(signature)?.[1] ? qualified : name,
    )
    .replace(/(\?: [^,()]+) \| undefined(?=[,)]|$)/g, '$1');

/** The type with the arguments below this depth left out. */
function toDepth(type: string, most: number): string {
  let depth = 0;
  return type.replace(/[=-]>|[<>]|[^<>=-]+|./g, (text) => {
    if (text === '<') return ++depth > most + 1 ? '' : depth > most ? '<…' : text;
    return (text === '>' ? --depth : depth) > most ? '' : text;
  });
}

const shortType = (type: string, room: number) =>
  [type, toDepth(type, 1)].find((text) => text.length <= room) ?? toDepth(type, 0);

function withShortTypes(signature: string): string {
  const call = bracketed(signature, '(');
  if (!call) return signature;
  const room = Math.max(36, Math.floor(roomy / call.items.length));
  const parameters = call.items.map((item) => shortType(item, room));
  return `${call.before}(${parameters.join(', ')})${shortType(call.after, call.after.includes(' where ') ? 110 : 45)}`;
}

/** `options: { secret: Key; alg?: Name }` as `options: { secret, alg? }`. */
function withKeysOnly(parameter: string): string {
  const [, name, body] = /^([\w$]+\??): \{ (.*) \}$/.exec(parameter) ?? [];
  const properties = body && bracketed(`(${body.replaceAll(';', ',')})`, '(')?.items;
  return properties
    ? `${name}: { ${properties.map((property) => property.replace(/[:(].*/, '')).join(', ')} }`
    : parameter;
}

/** Parameter names are what a caller cannot guess, so they go last. */
function withoutLaterTypes(signature: string): string {
  const call = bracketed(signature, '(');
  if (!call || signature.length <= longest) return signature;
  const parameters = call.items.map((item, index) =>
    index < 2
      ? truncate(item.length > 70 ? withKeysOnly(item) : item, 110)
      : item.replace(/^([^:=]+): .*?( = .{1,20})?$/, '$1$2'),
  );
  const list = parameters.join(', ');
  return `${call.before}(${list.length > longest ? `${list.slice(0, list.lastIndexOf(', ', longest))}, …` : list})${truncate(call.after, 60)}`;
}

/** A signature for SKILL.md: detail goes, least useful first, until it is short. The references keep it whole. */
export function shortSignature(signature: string): string {
  const steps = [withoutConstraints, withShortTypes, withoutLaterTypes];
  const short = steps.reduce(
    (text, step) => (text.length > roomy ? step(text) : text),
    withoutNoise(signature),
  );
  return truncate(short, short.includes('(') ? longest + 130 : longest);
}
