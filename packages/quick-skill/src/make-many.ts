import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import pLimit from 'p-limit';
import type { SkillJob, Workspace } from './make-skill';
import type { Batch } from './store-skills';
import { attempt } from './worker';

/** A thread holds up to 300 MB of syntax trees, and takes as long to warm up as a few packages take to read. */
const limits = { threads: 3, jobsPerThread: 6 };

/** Two jobs at a time, so that a thread reads one package while it waits for another. */
const perThread = 2;

async function threadPool(threads: number) {
  const { Tinypool } = await import('tinypool');
  const filename = join(dirname(require.resolve('skf/package.json')), 'packages/quick-skill/dist/worker.js');
  return new Tinypool({
    filename,
    name: 'attempt',
    minThreads: threads,
    maxThreads: threads,
    concurrentTasksPerWorker: perThread,
  });
}

/** Runs every job. One that fails is reported, and stops no other. */
export async function makeMany(workspace: Workspace, jobs: SkillJob[]): Promise<Batch> {
  const threads = Math.max(
    1,
    Math.min(availableParallelism(), limits.threads, Math.floor(jobs.length / limits.jobsPerThread)),
  );
  const pool = threads > 1 ? await threadPool(threads) : undefined;
  const run: typeof attempt = pool ? (task) => pool.run(task) : attempt;
  let done = 0;
  const progress = setInterval(
    () => process.stderr.write(`${done} of ${jobs.length} packages read…\n`),
    2000,
  );
  try {
    const results = await pLimit(threads * perThread).map(jobs, (job) =>
      run({ workspace, job }).finally(() => done++),
    );
    return {
      made: results.filter((result) => 'draft' in result),
      failures: results.filter((result) => 'error' in result),
      isMany: true,
    };
  } finally {
    clearInterval(progress);
    await pool?.destroy();
  }
}
