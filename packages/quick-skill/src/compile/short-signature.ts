import { truncate } from '@skf/core/safe-text';
import { bracketed } from '../api/signature-text';

const roomy = 150;
const longest = 280;

function withoutConstraints(signature: string): string {
  const generics = bracketed(signature, '<');
  if (!generics || /[(=:]/.test(generics.before)) return signature;
  const names = generics.items.map((item) => item.replace(/^const /, '').replace(/ (extends|=) .*/, ''));
  return `${generics.before}<${names.length > 3 ? '…' : names.join(', ')}>${generics.after}`;
}

function withShortTypes(signature: string): string {
  const call = bracketed(signature, '(');
  if (!call) return signature;
  const room = Math.max(45, Math.floor(roomy / call.items.length));
  const parameters = call.items.map((item) => (item.length > room ? item.replace(/<.*>/, '<…>') : item));
  return `${call.before}(${parameters.join(', ')})${call.after.length > 60 ? call.after.replace(/<.*>/, '<…>') : call.after}`;
}

/** Parameter names are what a caller cannot guess, so they go last. */
function withoutLaterTypes(signature: string): string {
  const call = bracketed(signature, '(');
  if (!call || signature.length <= longest) return signature;
  const parameters = call.items.map((item, index) =>
    index < 2 ? truncate(item, 70) : item.replace(/^([^:=]+): .*?( = .{1,20})?$/, '$1$2'),
  );
  const list = parameters.join(', ');
  return `${call.before}(${list.length > longest ? `${list.slice(0, list.lastIndexOf(', ', longest))}, …` : list})${truncate(call.after, 60)}`;
}

/** A signature for SKILL.md: detail goes, least useful first, until it is short. The references keep it whole. */
export function shortSignature(signature: string): string {
  const steps = [withoutConstraints, withShortTypes, withoutLaterTypes];
  const short = steps.reduce((text, step) => (text.length > roomy ? step(text) : text), signature);
  return truncate(short, short.includes('(') ? longest + 130 : longest);
}
