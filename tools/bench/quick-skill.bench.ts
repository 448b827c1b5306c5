// The whole `skf quick-skill` process beside the tools that people use to get at a package's API.
import { writeFiles } from '@skf/testing/folders';
import { nxWorkspace } from '@skf/testing/nx-workspace';
import { installFolder } from '@skf/testing/packed-plugin';
import { buildSync } from 'esbuild';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { installedPackages } from '../npm-packages';
import { typesFileOf } from '../oracle/checker-names';
import { pinned } from '../oracle/npm-corpus';
import { geometricMean, measure, sideBySide, type Command } from './measure';
import { noOpPlugin } from './no-op-plugin';
import { printTable, show, target } from './report';

const ordinary = ['zod', 'yaml', 'simple-git', 'hono', 'date-fns', 'express', 'rxjs', 'lodash'];
const veryLarge = ['typescript', '@aws-sdk/client-ec2'];
/** Small, large and ten times as large. skf was not tuned to them. */
const untuned = { ufo: '1.6.4', 'mobx-state-tree': '9.0.0', openai: '7.83.0' };
const peers = ['typedoc@0.28.20', '@microsoft/api-extractor@7.61.0', 'typescript@6.0.3'];
const rounds = 5;

const node = (cwd: string, ...args: string[]): Command => ({ argv: [process.execPath, ...args], cwd });

/** Each run starts without the skill, so that it writes every file. */
const afresh = (command: Command): Command => ({
  ...command,
  prepare: () => rmSync(join(command.cwd, 'skills'), { recursive: true, force: true }),
});

const skf = (cwd: string, name: string) =>
  afresh(node(cwd, join(installFolder(24), 'node_modules/.bin/skf'), 'quick-skill', name, '--offline'));

/** The peers get the main entry point alone, while skf reads every one. */
function peerCommands(cwd: string, tools: string, name: string) {
  const entry = typesFileOf(name, cwd) ?? name;
  const compilerOptions = { target: 'esnext', module: 'preserve', skipLibCheck: true, types: [] };
  writeFiles(cwd, {
    'tsconfig.json': { compilerOptions, files: [entry] },
    'typedoc.json': {
      entryPoints: [entry],
      json: 'out/typedoc.json',
      skipErrorChecking: true,
      excludeExternals: false,
      disableSources: true,
      logLevel: 'Error',
    },
    'api-extractor.json': {
      mainEntryPointFilePath: entry,
      projectFolder: '.',
      apiReport: { enabled: false },
      docModel: { enabled: true, apiJsonFilePath: 'out/api.json' },
      dtsRollup: { enabled: false },
      tsdocMetadata: { enabled: false },
    },
  });
  const bin = (program: string) => join(tools, 'node_modules/.bin', program);
  return {
    typedoc: node(cwd, bin('typedoc')),
    // It stops with an error on `export =`. That time counts, in its favour.
    extractor: { ...node(cwd, bin('api-extractor'), 'run', '--local'), statuses: [0, 1] },
    checker: node(cwd, join(tools, 'list-names.js'), entry),
  };
}

async function besidePeers(cwd: string, names: string[]) {
  const tools = await installedPackages('quick-skill-peers', peers);
  buildSync({
    entryPoints: [join(__dirname, 'list-names.ts')],
    outdir: tools,
    format: 'cjs',
    logLevel: 'error',
  });
  const results = [];
  for (const name of names)
    results.push({
      name,
      ...(await sideBySide({ skf: skf(cwd, name), ...peerCommands(cwd, tools, name) }, rounds)),
    });
  printTable(
    ['Package', 'skf', 'TypeDoc', 'API Extractor', 'Checker, names only'],
    results.map(({ name, skf, typedoc, extractor, checker }) => [
      name,
      ...[skf, typedoc, extractor, checker].map(show),
    ]),
  );
  return results;
}

async function againstTargets(cwd: string): Promise<void> {
  const results = await besidePeers(cwd, ordinary);
  for (const [peer, label, atLeast] of [
    ['typedoc', 'TypeDoc', 10],
    ['extractor', 'API Extractor', 5],
    ['checker', 'the checker', 4],
  ] as const) {
    target(
      `times faster than ${label}`,
      geometricMean(results.map((result) => result[peer].seconds / result.skf.seconds)),
      { atLeast },
    );
    console.log(
      `       by CPU time: ${geometricMean(results.map((result) => result[peer].cpuSeconds / result.skf.cpuSeconds)).toFixed(1)}`,
    );
  }
  target('highest peak memory, MB', Math.max(...results.map((result) => result.skf.peakMb)), { under: 150 });
}

async function underNx(corpus: string): Promise<void> {
  const { root: cwd, nxBin } = nxWorkspace(noOpPlugin);
  const rows = [];
  for (const name of ['simple-git', 'hono', 'date-fns']) {
    const folder = join(corpus, 'node_modules', name);
    const generator = afresh(
      node(cwd, nxBin, 'g', 'skf:quick-skill', folder, '--offline', '--no-interactive'),
    );
    const times = await sideBySide(
      { noOp: node(cwd, nxBin, 'g', 'no-op:nothing'), generator, bin: skf(cwd, folder) },
      rounds,
    );
    rows.push({ name, ...times, added: times.generator.seconds - times.noOp.seconds });
  }
  console.log();
  printTable(
    ['Package', 'No-op generator', 'skf:quick-skill', 'Added', 'skf bin'],
    rows.map(({ name, noOp, generator, added, bin }) => [
      name,
      show(noOp),
      show(generator),
      `${added.toFixed(2)} s`,
      show(bin),
    ]),
  );
  const total = (seconds: number[]) => seconds.reduce((sum, value) => sum + value);
  target(
    "time added under Nx, as a share of the bin's",
    total(rows.map(({ added }) => added)) / total(rows.map(({ bin }) => bin.seconds)),
    { under: 1.25 },
  );
}

export async function benchmark(): Promise<void> {
  const cwd = await installedPackages('quick-skill-bench', pinned);
  const specs = Object.entries(untuned).map((spec) => spec.join('@'));
  await besidePeers(await installedPackages('quick-skill-untuned', specs), Object.keys(untuned));
  await againstTargets(cwd);
  await underNx(cwd);
  console.log();
  for (const name of veryLarge) {
    const measured = await measure(skf(cwd, name), rounds);
    target(`${name} (${show(measured)}), seconds`, measured.seconds, { under: 10 });
  }
}
