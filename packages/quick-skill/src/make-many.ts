import { threadPool } from '@skf/core/thread-pool';
import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import type { SkillJob, Workspace } from './make-skill';
import type { Batch } from './store-skills';
import { attempt } from './worker';

/** A thread holds up to 300 MB of syntax trees, and takes as long to warm up as a few packages take to read. */
const limits = { threads: 3, jobsPerThread: 6 };

/** Two jobs at a time, so that a thread reads one package while it waits for another. */
const perThread = 2;

/** Runs every job. One that fails is reported, and stops no other. */
export async function makeMany(workspace: Workspace, jobs: SkillJob[]): Promise<Batch> {
  const threads = Math.max(
    1,
    Math.min(availableParallelism(), limits.threads, Math.floor(jobs.length / limits.jobsPerThread)),
  );
  const pool =
    threads > 1
      ? await threadPool(require.resolve('skf/package.json'), 'quick-skill', 'attempt', threads, perThread)
      : undefined;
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
