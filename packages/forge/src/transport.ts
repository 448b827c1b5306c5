import type { Flag } from './contract';
import { listed } from './intent/phrase';

const hazards: [token: RegExp, name: string][] = [
  [/`/, 'a backtick'],
  [/\$\(/, '$(…)'],
  [/\$[{\w]/, 'a $variable'],
  [/'/, 'a single quote'],
];

/** Whether a shell would run, replace or cut any of the payload, were it pasted into an argument. */
export function transportFlags(payload: string): Flag[] {
  const found = hazards.flatMap(([token, name]) => (token.test(payload) ? name : []));
  const message = `The prompt holds ${listed(found)}, which a shell acts on. Hand over the file; do not paste it into a command line.`;
  return found.length > 0 ? [{ code: 'transport-unsafe', message }] : [];
}
