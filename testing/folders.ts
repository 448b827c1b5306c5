import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';

/** Contents by relative path. An object is written as JSON, and null deletes. */
export type Files = Record<string, string | Uint8Array | object | null>;

const made: string[] = [];
const removeMade = () => made.splice(0).forEach((folder) => rmSync(folder, { recursive: true, force: true }));
const { afterAll } = globalThis as { afterAll?: (hook: () => void) => void };
if (afterAll) afterAll(removeMade);
else process.once('exit', removeMade);

/** A folder outside the checkout, removed when the test file or the process ends. */
export function tempFolder(files: Files = {}): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'skf-')));
  made.push(folder);
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder: string, files: Files): void {
  for (const [path, content] of Object.entries(files)) {
    const file = join(folder, path);
    if (content === null) rmSync(file, { recursive: true, force: true });
    else {
      mkdirSync(dirname(file), { recursive: true });
      const isData = typeof content === 'string' || ArrayBuffer.isView(content);
      writeFileSync(
        file,
        isData ? (content as string | Uint8Array) : `${JSON.stringify(content, null, 2)}\n`,
      );
    }
  }
}

/** Every file's text, apart from what git, Nx and the package manager keep. */
export function readFiles(folder: string): Record<string, string> {
  const paths = globSync('**', { cwd: folder, dot: true, ignore: ['**/node_modules', '.git', '.nx'] });
  return Object.fromEntries(paths.sort().map((path) => [path, readFileSync(join(folder, path), 'utf8')]));
}
