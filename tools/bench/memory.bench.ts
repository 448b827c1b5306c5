import { pathWith } from '@skf/testing/fake-programs';
import { tempFolder, writeFiles, type Files } from '@skf/testing/folders';
import { nxWorkspace } from '@skf/testing/nx-workspace';
import { checkout, mustRun } from '@skf/testing/programs';
import { buildSync } from 'esbuild';
import { join } from 'node:path';
import { forkiAnswers } from './forki-answers';
import { sideBySide } from './measure';
import { noOpPlugin } from './no-op-plugin';
import { printTable, show, target } from './report';

const count = 50_000;
const subjects = [
  'logging',
  'caching',
  'queues',
  'routing',
  'billing',
  'search',
  'auth',
  'storage',
  'deploys',
];

function decisions<Entry>(write: (title: string, date: string, index: number) => Entry): Entry[] {
  return Array.from({ length: count }, (_, index) => {
    const date = new Date(Date.UTC(2024, 0, 1 + (index % 1000))).toISOString().slice(0, 10);
    return write(`${subjects[index % subjects.length]}: lib${index} over pkg${index}`, date, index);
  });
}

const reason = 'The platform team owns the format — and is on call for it, so one library is cheaper to run.';
const report = `## forki Decision\n\n### Binary\nA: one\nB: other\n\n### Roles\n${'| Decision | the platform team | each product team |\n'.repeat(4)}\n### Trade-off\nA: gains speed, loses safety\nB: gains safety, loses speed\n\n### Choice\n**Option A** — ${reason}\n`;

function stores(): Record<string, Files> {
  const records = decisions((title, date, index) => {
    const fields = { type: 'decision', slug: `d-${index}`, title, body: report, context: title, date };
    return JSON.stringify({ ...fields, tags: title.split(/\W+/), scope: 'generic', session: 'manual' });
  });
  const daily = Array.from({ length: 1000 }, (_, day) => [
    `.harnish/assets/decision-${day}.jsonl`,
    records.slice(day * 50, day * 50 + 50).join('\n'),
  ]);
  return {
    'decisions.md': {
      'forge-memory/decisions.md': decisions((title, date) => `## ${date} ${title}\n${reason}\n`).join('\n'),
    },
    'one harnish file': { '.harnish/harnish-assets.jsonl': records.join('\n') },
    '1,000 harnish files': Object.fromEntries(daily) as Files,
  };
}

/** One search in a fresh process, as users get it. Every body has a word of the query. */
async function searching(): Promise<void> {
  const outfile = join(tempFolder(), 'search.js');
  const contents = `
    const { searchDecisions } = require('@skf/core/memory/search');
    const [start, usage] = [performance.now(), process.cpuUsage()];
    const { decisions } = searchDecisions('.', 'Which logging library: lib49995 or winston?');
    const { user, system } = process.cpuUsage(usage);
    if (!decisions.some(({ title }) => title.includes('lib49995'))) throw new Error('The best match was missed.');
    console.log(JSON.stringify({ wall: (performance.now() - start) / 1e3, cpu: (user + system) / 1e6 }));`;
  buildSync({ stdin: { contents, resolveDir: checkout }, bundle: true, platform: 'node', outfile });
  for (const [name, files] of Object.entries(stores())) {
    const cwd = tempFolder(files);
    const runs: { wall: number; cpu: number }[] = [];
    for (let round = 0; round < 5; round++)
      runs.push(JSON.parse((await mustRun('node', [outfile], { cwd })).stdout));
    const { wall = NaN, cpu = NaN } = runs.sort((a, b) => a.wall - b.wall)[2] ?? {};
    target(`seconds to search ${count} decisions in ${name} (CPU ${cpu.toFixed(2)} s)`, wall, { under: 0.5 });
  }
}

async function generators(): Promise<void> {
  const { root, nxBin, git, commit } = nxWorkspace({
    '.harnish/assets/.gitkeep': '',
    'answers.yaml': forkiAnswers,
  });
  writeFiles(root, noOpPlugin);
  commit();
  // Tools that answer at once leave skf's own share.
  const PATH = `${pathWith({ 'ast-grep': 'echo 1.0', gh: 'echo 1.0', qmd: 'echo 1.0' })}:${process.env['PATH']}`;
  const firstRun = (...args: string[]) => ({
    argv: [nxBin, 'g', ...args],
    cwd: root,
    env: { PATH },
    prepare: () => [git('checkout', '.'), git('clean', '-fd')],
  });
  const { 'no-op': floor, ...measured } = await sideBySide(
    {
      'no-op': firstRun('no-op:nothing'),
      'setup-forge': firstRun('skf:setup-forge'),
      'forge-compass': firstRun('skf:forge-compass', 'A canvas app with an agent'),
      remember: firstRun('skf:remember', 'We use pnpm.'),
      forki: firstRun('skf:forki', 'pino vs winston', '--answers', 'answers.yaml'),
    },
    7,
  );
  const rows = Object.entries({ 'no-op': floor, ...measured });
  printTable(
    ['Generator', 'Whole run', 'CPU'],
    rows.map(([name, run]) => [name, show(run), `${run.cpuSeconds.toFixed(2)} s`]),
  );
  for (const [name, { seconds }] of Object.entries(measured))
    target(`seconds that ${name} adds to a no-op generator`, seconds - floor.seconds, { under: 0.15 });
}

export async function benchmark(): Promise<void> {
  await searching();
  await generators();
}
