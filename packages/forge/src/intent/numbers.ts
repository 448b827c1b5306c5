import { listed, pattern } from './phrase';

const small =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const tens = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const values = new Map([
  ...small.map((word, value) => [word, value] as const),
  ...tens.map((word, index) => [word, (index + 2) * 10] as const),
  ['couple', 2],
  ['dozen', 12],
]);

/** A number in digits, or in words below a hundred. */
export const number = pattern`(?<![\w.])(?:\d{1,6}(?:\.\d{1,3})?|${tens.join('|')}(?:[- ]${small.slice(1, 10).join('|')})?\b|${small.join('|')}\b|(?:a )?(?:couple(?: of)?|dozen)\b)`;

export function toNumber(text: string): number {
  if (/^\d/.test(text)) return parseFloat(text);
  const words = text.toLowerCase().split(/[- ]/);
  return words.reduce((sum, word) => sum + (values.get(word) ?? 0), 0);
}

/** "16:9" as 1.78, and "1536x1024" as 1.5. */
export function proportion(ratio: string): number {
  const [width = NaN, height = NaN] = ratio.split(/[:x]/).map(Number);
  return width / height;
}

/** The first of the choices that lies nearest to the wanted number, by ratio. */
export function nearest<Choice>(choices: Choice[], wanted: number, measure: (choice: Choice) => number) {
  const distance = (choice: Choice) => Math.abs(Math.log(measure(choice) / wanted));
  return choices.filter((choice) => measure(choice) > 0).sort((a, b) => distance(a) - distance(b) || 0)[0];
}

/** "4, 6 or 8", or "4 to 15" for an unbroken run. */
export function spelledOut(choices: string[]): string {
  const isRun =
    choices.length > 3 && choices.every((choice, index) => Number(choice) === Number(choices[0]) + index);
  return isRun ? `${choices[0]} to ${choices.at(-1)}` : listed(choices, 'or');
}
