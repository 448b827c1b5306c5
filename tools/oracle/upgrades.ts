// npm run oracle:upgrades [-- NAME@OLD NAME@NEW ...]: the names that audit-skill says an upgrade removes,
// against those that the TypeScript checker finds in the old version and not in the new.
import { readFiles } from '@skf/testing/folders';
import { nxWorkspace } from '@skf/testing/nx-workspace';
import { installPackedPlugin } from '@skf/testing/packed-plugin';
import { mustRun } from '@skf/testing/programs';
import { printTable, target } from '../bench/report';
import { installedPackages } from '../npm-packages';
import { checkerNames } from './checker-names';

const pinned = [
  'zod@3.23.8',
  'zod@4.1.12',
  'commander@7.2.0',
  'commander@12.1.0',
  'immer@9.0.21',
  'immer@10.1.1',
  'hono@3.12.12',
  'hono@4.6.0',
  'yaml@1.10.2',
  'yaml@2.6.0',
];

interface Change {
  change: string;
  module: string;
  name: string;
  member?: string;
}

const split = (spec: string) => spec.split(/(?<=.)@/) as [name: string, version: string];

async function namesOf(spec: string): Promise<Set<string>> {
  const cwd = await installedPackages(`upgrade-${spec.replace(/\W/g, '-')}`, [spec]);
  return new Set(
    [...checkerNames(split(spec)[0], cwd)].flatMap(([module, names]) =>
      [...names.keys()].map((name) => `${module} ${name}`),
    ),
  );
}

async function removedByAudit(old: string, next: string): Promise<Set<string>> {
  const { root: cwd, nxBin } = nxWorkspace();
  const options = { cwd, env: { SKILLS_API_URL: 'http://127.0.0.1:9' } };
  await mustRun(nxBin, ['g', 'skf:quick-skill', `npm:${old}`, '--name', 'old'], options);
  await mustRun(
    nxBin,
    ['g', 'skf:audit-skill', 'old', '--against', split(next)[1], '--out', 'audit.json'],
    options,
  );
  const { changes } = JSON.parse(readFiles(cwd)['audit.json'] ?? '') as { changes: Change[] };
  return new Set(
    changes.flatMap(({ change, module, name, member }) =>
      change === 'removed' && !member ? `${module} ${name}` : [],
    ),
  );
}

async function main(specs: string[]): Promise<void> {
  await installPackedPlugin([24]);
  const rows = [];
  let worst = 1;
  for (let at = 0; at < specs.length; at += 2) {
    const [old = '', next = ''] = specs.slice(at);
    const kept = await namesOf(next);
    const removed = [...(await namesOf(old))].filter((name) => !kept.has(name));
    const reported = await removedByAudit(old, next);
    const missed = removed.filter((name) => !reported.has(name));
    const extra = [...reported].filter((name) => !removed.includes(name));
    if (missed.length + extra.length > 0)
      console.log(`${old}: missed ${missed.slice(0, 8).join(', ')}; extra ${extra.slice(0, 8).join(', ')}`);
    rows.push([`${old} to ${split(next)[1]}`, removed.length, removed.length - missed.length, extra.length]);
    worst = Math.min(worst, 1 - missed.length / Math.max(1, removed.length));
  }
  printTable(['Upgrade', 'Removed, by the checker', 'Found by the audit', 'Reported besides'], rows);
  target('lowest share of removed names found', worst, { atLeast: 0.99 });
}

void main(process.argv.length > 2 ? process.argv.slice(2) : pinned);
