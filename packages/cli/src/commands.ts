import type { OptionsSchema } from '@skf/core/options-schema';

interface Command {
  schema: OptionsSchema;
  /** Returns the exit status: 0 passed, 1 gate failed, 2 error. */
  run(options: never, cwd: string): Promise<number>;
}

/** Each command loads only when it is called. */
export const commands = new Map<string, () => Promise<Command>>([
  ['quick-skill', () => import('@skf/quick-skill/command')],
  ['check-bearing', () => import('@skf/check-bearing/command')],
]);
