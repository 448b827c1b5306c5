import Config from '@npmcli/config';
import { definitions, flatten, shorthands } from '@npmcli/config/lib/definitions';
import { errorMessage, SkfError } from '@skf/core/errors';
import { dirname, join } from 'node:path';

export type NpmOptions = Record<string, unknown> & { registry: string };

export const publicRegistry = String(definitions['registry']?.default);

/** The settings that npm itself would use in the workspace: registries, tokens, proxies and certificates. */
export async function npmOptions(workspaceRoot: string): Promise<NpmOptions> {
  const config = new Config({
    definitions,
    flatten,
    shorthands,
    npmPath: join(
      dirname(process.execPath),
      process.platform === 'win32' ? '' : '../lib',
      'node_modules/npm',
    ),
    argv: [],
    cwd: workspaceRoot,
    // The loader exports its settings into the environment that it is given.
    env: { ...process.env },
  } as ConstructorParameters<typeof Config>[0]);
  try {
    await config.load();
    return { ...config.flat } as NpmOptions;
  } catch (error) {
    throw new SkfError(`Cannot read npm's settings: ${errorMessage(error)}`, 'Correct your .npmrc.');
  }
}

export function registryOf(name: string, options: NpmOptions): string {
  const scoped = name.startsWith('@') ? options[`${name.split('/')[0]}:registry`] : undefined;
  return String(scoped ?? options.registry).replace(/\/?$/, '/');
}
