import { SkfError } from './errors';

/**
 * A generator's free-text argument. Its schema admits a number and leftover words (`_`), which Nx
 * would refuse in its own terms. They are not joined up: the shell and Nx have altered them (1.10 is 1.1).
 */
export function quotedText(text: string | number, options: object, example: string): string {
  if ('_' in options)
    throw new SkfError('The text came as several arguments.', `Put all of it in quotes: ${example}`);
  if (typeof text === 'string') return text;
  throw new SkfError('The text is only a number.', `Say what it is about, in quotes: ${example}`);
}
