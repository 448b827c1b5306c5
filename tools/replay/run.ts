// npx tsx tools/replay/run.ts NAME CLONE: judges each labelled commit of NAME.json against NAME.compass.md.
import { tempFolder } from '@skf/testing/folders';
import { mustRun, run, skfBin } from '@skf/testing/programs';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

type Label = 'advancing' | 'drifting' | 'neutral';
const labelOf: Record<string, Label> = {
  ADVANCES: 'advancing',
  SUPPORTS: 'advancing',
  NEUTRAL: 'neutral',
  DRIFT: 'drifting',
  CLOSES: 'drifting',
};

async function replay([name, clone]: string[]): Promise<void> {
  if (!name || !clone) throw new Error('Usage: npx tsx tools/replay/run.ts NAME PATH_TO_A_CLONE');
  const { commits } = JSON.parse(readFileSync(join(__dirname, `${name}.json`), 'utf8')) as {
    commits: Record<Label, string[]>;
  };
  const cwd = tempFolder();
  await mustRun('git', ['clone', '--quiet', '--shared', '--no-checkout', resolve(clone), '.'], { cwd });
  const labelled = Object.entries(commits).flatMap(([label, ids]) =>
    ids.map((commit) => ({ label, commit })),
  );
  let agreed = 0;
  for (const { label, commit } of labelled) {
    const options = [
      '--compass',
      join(__dirname, `${name}.compass.md`),
      '--base',
      `${commit}^`,
      '--head',
      commit,
    ];
    const { stdout } = await run(
      process.execPath,
      [skfBin, 'check-bearing', ...options, '--format', 'json'],
      { cwd },
    );
    const { impacts, error } = JSON.parse(stdout) as {
      impacts?: { impact: string; explanation: string }[];
      error?: string;
    };
    const { impact = 'ERROR', explanation = error } = impacts?.[0] ?? {};
    if (labelOf[impact] === label) agreed++;
    else console.log(`${commit.slice(0, 9)} is labelled ${label}, but got ${impact}: ${explanation}`);
  }
  console.log(`${name}: ${agreed} of ${labelled.length} agree`);
}

void replay(process.argv.slice(2));
