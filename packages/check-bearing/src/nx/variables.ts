// How the hook speaks to Nx's hasher and to the executor.
import type { Refs } from './command-line';

export const variables = {
  /** Hashed by every task: the base, the head, the compass and its age, and the projects' tags. */
  run: 'SKF_CHECK_BEARING',
  /** Not hashed: the refs as they were typed. */
  refs: 'SKF_CHECK_BEARING_REFS',
};

/** The run's fingerprint where there is nothing to check. */
export const noCompass = 'no-compass';

const sharePrefix = 'SKF_SHARE_';
const unhashedPrefix = 'once-';

/** Hashed by one project's task: its share of the change. Roots that give the same name share one value. */
export const shareVariable = (root: string) => sharePrefix + root.toUpperCase().replace(/[^A-Z\d]/g, '_');

/** A value that never repeats, so that no cached result can be served for it. */
export const onceOnly = () => `${unhashedPrefix}${Date.now()}-${Math.random()}`;
export const isOnceOnly = (name: string) => Boolean(process.env[name]?.startsWith(unhashedPrefix));

export function setUnhashed(refs: Refs): void {
  // Left by an outer Nx command, or by an earlier one in this daemon.
  for (const name of Object.keys(process.env)) if (name.startsWith(sharePrefix)) process.env[name] = '';
  process.env[variables.run] = onceOnly();
  process.env[variables.refs] = JSON.stringify(refs);
}

export const typedRefs = () => JSON.parse(process.env[variables.refs] ?? '{}') as Refs;
