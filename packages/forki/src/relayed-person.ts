import { SkfError } from '@skf/core/errors';
import { megabyte, readText } from '@skf/core/text-file';
import { resolve } from 'node:path';
import * as v from 'valibot';
import { roleNames, sides } from './deliberation';
import type { Person, Question } from './interview';
import { checks } from './steps/comprehension';
import { cellKey } from './steps/roles';

const answerKeys = [
  ...['past', 'one', 'binary', 'constraint', 'reduction'],
  ...roleNames.flatMap((role) => sides.map((side) => cellKey(role, side))),
  ...['examples', 'tradeoff', 'choice', 'reason'],
  ...checks.map(({ key }) => key),
  ...['record', 'tags', 'direction', 'toward', 'away', 'priority'],
];

/** Their answer is itself a list. */
const listKeys = ['tags', 'toward', 'away'];

/** By key, a question's answers in the order it was asked. */
export type Answers = Map<string, string[]>;

export async function readAnswers(root: string, file: string): Promise<Answers> {
  const text = readText(resolve(root, file), megabyte);
  if (text === undefined)
    throw new SkfError(`There is no answers file at ${file}.`, 'Give its path from the workspace root.');
  const { parseYaml } = await import('@skf/core/yaml-data');
  const shape = v.custom<Record<string, unknown>>(isMap, 'Write one "key: answer" a line');
  const { data, lineOf } = parseYaml(text, shape, { file, asText: true });

  const answers: Answers = new Map();
  const read = (value: unknown, path: string[]) => {
    const key = path
      .join('.')
      .toLowerCase()
      .replace(/[\s_-]/g, '');
    const refuse = (problem: string, nextStep: string) =>
      new SkfError(`${file}:${lineOf(path)}: ${problem}`, nextStep);
    const replies = [value ?? []].flat();
    if (isMap(value) && path.length < 2 && !answerKeys.includes(key))
      for (const [name, inner] of Object.entries(value)) read(inner, [...path, name]);
    else if (key === 'version') {
      if (String(value) !== '1') throw refuse('this skf reads version 1.', 'Upgrade skf.');
    } else if (!answerKeys.includes(key))
      throw refuse(`forki has no question "${path.join('.')}".`, `The keys are: ${answerKeys.join(', ')}.`);
    else if (answers.has(key)) throw refuse(`${key} is answered twice.`, 'Keep one, or make them a list.');
    else if (replies.some((reply) => reply !== null && typeof reply === 'object'))
      throw refuse(`the answer to ${key} is not text.`, 'Put it in quotes.');
    else {
      const texts = replies.map((reply) => String(reply ?? ''));
      answers.set(key, listKeys.includes(key) && texts.length > 1 ? [texts.join(', ')] : texts);
    }
  };
  read(data, []);
  return answers;
}

const isMap = (value: unknown): value is Record<string, unknown> =>
  Object.prototype.toString.call(value) === '[object Object]';

/** Gives each answer once. Where they run out, the run ends on that question. */
export function relayedPerson(answers: Answers, file?: string): Person {
  const used = new Map<string, number>();
  return async (question) => {
    const count = used.get(question.key) ?? 0;
    const reply = answers.get(question.key)?.[count];
    if (reply === undefined) throw unanswered(question, count, file);
    used.set(question.key, count + 1);
    return reply;
  };
}

function unanswered({ key, step, text, context, problem }: Question, given: number, file?: string): SkfError {
  const place = file ?? 'a YAML file';
  const action =
    given === 0 || listKeys.includes(key)
      ? `put "${key}: ANSWER" in ${place}`
      : `add the new answer to "${key}" in ${place}, as item ${given + 1} of a list`;
  return new SkfError(
    [`forki needs an answer at Step ${step}. Nothing was written.`, problem, context, text]
      .filter(Boolean)
      .join('\n\n'),
    `\nAsk the person, ${action}, and run the command again${file ? '' : ' with --answers FILE'}.`,
  );
}
