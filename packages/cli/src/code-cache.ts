// What module.enableCompileCache does from Node 22 on, for one bundle.
import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';

/** The cache only saves time, so a folder that cannot be read or written is no error. */
function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** A cache holds only the functions that have run. Saving it again now and then adds those of other inputs. */
const savingShare = 0.1;

/** Runs a CommonJS bundle. What a command compiled is kept beside the bundle, and goes when skf is replaced. */
export function runCompiled(bundle: string, command: string): void {
  // V8 checks its own version and flags, but of the source only its length.
  const cache = join(
    dirname(bundle),
    '.compiled',
    `${command.replace(/\W/g, '')}-${statSync(bundle).mtimeMs}`,
  );
  const cachedData = attempt(() => readFileSync(cache));
  const script = new Script(`(function (require, __dirname) {${readFileSync(bundle, 'utf8')}\n})`, {
    filename: bundle,
    cachedData,
  });
  if (!cachedData || script.cachedDataRejected || Math.random() < savingShare) {
    process.once('exit', (status) =>
      attempt(() => {
        if (status === 2) return;
        mkdirSync(dirname(cache), { recursive: true });
        writeFileSync(`${cache}.${process.pid}`, script.createCachedData());
        renameSync(`${cache}.${process.pid}`, cache);
      }),
    );
  }
  (script.runInThisContext() as (load: NodeJS.Require, folder: string) => void)(
    createRequire(bundle),
    dirname(bundle),
  );
}
