import { buildSync } from 'esbuild';
import { join } from 'node:path';
import { tempFolder } from './folders';

/** A program for a process of its own, which can be killed or given limits. Its imports start at `folder`. */
export function nodeScript(folder: string, contents: string): string {
  const outfile = join(tempFolder(), 'script.cjs');
  const stdin = { contents, resolveDir: folder };
  buildSync({ stdin, outfile, bundle: true, platform: 'node', loader: { '.ejs': 'text' } });
  return outfile;
}
