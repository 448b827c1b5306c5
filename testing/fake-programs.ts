import { chmodSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from './folders';

/** A PATH that holds node and these shell scripts, and so none of the machine's own tools. */
export function pathWith(scripts: Record<string, string>): string {
  const files = Object.entries(scripts).map(([name, script]) => [name, `#!/bin/sh\n${script}\n`]);
  const folder = tempFolder(Object.fromEntries(files));
  for (const name of Object.keys(scripts)) chmodSync(join(folder, name), 0o755);
  if (!('node' in scripts)) symlinkSync(process.execPath, join(folder, 'node'));
  return folder;
}
