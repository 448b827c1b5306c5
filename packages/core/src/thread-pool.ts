import { dirname, join } from 'node:path';

/** Threads that run a function of a package's `worker.ts`. Any bundle may ask, so the file is found from skf's package.json. */
export async function threadPool(
  skfManifest: string,
  owner: string,
  name: string,
  threads: number,
  tasksEach = 1,
) {
  const { Tinypool } = await import('tinypool');
  return new Tinypool({
    filename: join(dirname(skfManifest), 'packages', owner, 'dist/worker.js'),
    name,
    minThreads: threads,
    maxThreads: threads,
    concurrentTasksPerWorker: tasksEach,
  });
}
