// npm run oracle -- ECOSYSTEM [PACKAGE...]: compares the names in real skills with those that the
// language's own tools list, and checks every cited line. Without packages, it takes the pinned set.
import { errorMessage } from '@skf/core/errors';
import { mustRun, skfBin } from '@skf/testing/programs';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { printTable, target } from '../bench/report';
import { score, type Case, type Entry } from './score';

const oracles: Record<string, () => Promise<{ corpus(packages: string[]): Promise<Case[]> }>> = {
  npm: () => import('./npm'),
  python: () => import('./python'),
  rust: () => import('./rust'),
};

async function entriesOf({ cwd, args, env }: Case): Promise<Entry[]> {
  const skills = join(cwd, 'skills');
  rmSync(skills, { recursive: true, force: true });
  await mustRun(process.execPath, [skfBin, 'quick-skill', ...args], { cwd, env });
  const map = readdirSync(skills, { recursive: true, encoding: 'utf8' }).find((file) =>
    file.endsWith('provenance-map.json'),
  );
  return (
    JSON.parse(readFileSync(join(skills, map ?? 'provenance-map.json'), 'utf8')) as { entries: Entry[] }
  ).entries;
}

const percent = (share: number) => `${(Math.floor(share * 1000) / 10).toFixed(1)}%`;

async function main([ecosystem = '', ...packages]: string[]): Promise<void> {
  const oracle = oracles[ecosystem];
  if (!oracle) throw new Error(`Name an ecosystem: ${Object.keys(oracles).join(', ')}.`);
  const rows: (string | number)[][] = [];
  let failed = 0;
  for (const subject of await (await oracle()).corpus(packages)) {
    try {
      const { names, recall, precision, apart, ...faults } = await score(subject, await entriesOf(subject));
      const aside = [...apart].map(([reason, count]) => `${count} ${reason}`).join('; ');
      rows.push([subject.name, names, percent(recall), percent(precision), faults.miscited.length, aside]);
      if (recall < 0.99 || precision < 0.99 || faults.miscited.length > 0) failed++;
      for (const [kind, list] of Object.entries(faults))
        if (list.length > 0)
          console.log(`${subject.name}: ${list.length} ${kind}: ${list.slice(0, 8).join(', ')}`);
    } catch (error) {
      console.log(`${subject.name}: ${errorMessage(error)}`);
      rows.push([subject.name, 'failed', '', '', '', '']);
      failed++;
    }
  }
  printTable(['Package', 'Names', 'Recall', 'Precision', 'Wrong lines', 'Counted apart'], rows);
  target(`packages of ${rows.length} under 99% or with a wrong line`, failed, { under: 1 });
}

void main(process.argv.slice(2));
