import { build, type Metafile } from 'esbuild';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { licenceNotices } from './licence-notices';

const root = join(__dirname, '..');
const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')) as Record<string, object>;

interface BuildSettings {
  /** Entry points besides generators and executors. */
  entries?: string[];
  /** Dependencies to compile in, because finding and compiling their files would slow every start. */
  inlined?: string[];
}

const isThirdParty = (file: string) => file.includes('node_modules/');

function refuseUndeclared({ inputs }: Metafile, inlined: string[]): void {
  const undeclared = Object.entries(inputs)
    .flatMap(([file, { imports }]) => (isThirdParty(file) ? [] : imports))
    .find(({ path, original = '' }) => isThirdParty(path) && !inlined.includes(original));
  if (undeclared)
    throw new Error(`${undeclared.path} would be bundled. Add its package to the root dependencies.`);
}

/** esbuild leaves regular expressions as written, and one "…" in them makes the whole file three times slower to read. */
function escapeToAscii(file: string): void {
  const escape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  writeFileSync(file, readFileSync(file, 'utf8').replace(/[\u0080-\uffff]/g, escape));
}

async function buildPackage(folder: string): Promise<void> {
  const { entries = [], inlined = [] } = JSON.parse(
    readFileSync(join(folder, 'package.json'), 'utf8'),
  ) as BuildSettings;
  const patterns = ['src/generators/*/generator.ts', 'src/executors/*/{executor,batch}.ts', ...entries];
  const dependencies = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });
  const outdir = join(folder, 'dist');
  rmSync(outdir, { recursive: true, force: true });
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: globSync(patterns, { cwd: folder, absolute: true }),
    outbase: join(folder, 'src'),
    outdir,
    bundle: true,
    platform: 'node',
    target: 'node20.20',
    external: ['skf', ...dependencies.filter((name) => !inlined.includes(name))],
    loader: { '.ejs': 'text', '.md': 'text', '.d.ts': 'copy' },
    // import() becomes a deferred require(), which starts faster than Node's ES module loader.
    supported: { 'dynamic-import': false },
    // Names stay, so that a stack trace can be read.
    minifyWhitespace: inlined.length > 0,
    lineLimit: inlined.length > 0 ? 200 : 0,
    metafile: true,
    logLevel: 'warning',
    logOverride: { 'empty-import-meta': 'error' },
  });
  refuseUndeclared(metafile, inlined);
  if (inlined.length === 0) return;
  const thirdParty = Object.keys(metafile.inputs).filter(isThirdParty);
  writeFileSync(join(outdir, 'LICENSES.txt'), licenceNotices(root, thirdParty));
  for (const output of Object.keys(metafile.outputs)) escapeToAscii(join(root, output));
}

for (const folder of globSync('packages/*', {
  cwd: root,
  absolute: true,
  onlyDirectories: true,
  expandDirectories: false,
})) {
  void buildPackage(folder);
}
