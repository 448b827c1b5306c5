import { SkfError } from '@skf/core/errors';
import { oneLine } from '@skf/core/safe-text';
import { longestReply } from './interview';

export interface Topic {
  text: string;
  /** What the choice is about, where the topic says: "Logging" in "Logging: pino or winston". */
  subject?: string;
  options: string[];
}

export const exampleCommand = 'nx g skf:forki "Logging: pino vs winston"';

export const versus = / (?:vs\.?|versus) /i;

export function readTopic(typed: string): Topic {
  const text = oneLine(typed);
  if (text === '' || text.length > longestReply)
    throw new SkfError(
      `The topic must have 1 to ${longestReply} characters.`,
      `Give it in quotes: ${exampleCommand}`,
    );
  const [, subject, rest = text] = /^(.+?)[:?] (.+)$/.exec(text) ?? [];
  const options = optionsIn(rest);
  if (options.length > 1) return { text, subject, options };
  const whole = optionsIn(text);
  return whole.length > 1
    ? { text, options: whole }
    : { text, subject: text.replace(/[?.]$/, ''), options: [] };
}

/** "vs" parts options wherever it stands. Without it, "or" does, and the commas of its list. */
export function optionsIn(text: string): string[] {
  const choice = text
    .replace(/^(?:should|shall|do) (?:we|I) (?:use |pick |choose |go with )?/i, '')
    .replace(/[?.]$/, '');
  const parts = choice.split(versus);
  const listed = parts.length === 1 && / or /i.test(choice) ? choice.split(/,? or /i) : parts;
  const [first = '', ...others] = listed;
  return [...(others.length > 0 && parts.length !== 2 ? first.split(/, (?![^(]*\))/) : [first]), ...others]
    .map((option) => option.trim())
    .filter(Boolean);
}
