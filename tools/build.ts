import { build } from 'esbuild';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';

const root = join(__dirname, '..');
const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')) as Record<string, object>;

/** A package's generators and executors, and whatever its manifest lists under `entries`. */
function entriesOf(folder: string): string[] {
  const { entries = [] } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as {
    entries?: string[];
  };
  const patterns = ['src/generators/*/generator.ts', 'src/executors/*/{executor,batch}.ts', ...entries];
  return globSync(patterns, { cwd: folder, absolute: true });
}

async function buildPackage(folder: string): Promise<void> {
  rmSync(join(folder, 'dist'), { recursive: true, force: true });
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: entriesOf(folder),
    outbase: join(folder, 'src'),
    outdir: join(folder, 'dist'),
    bundle: true,
    platform: 'node',
    target: 'node20.20',
    external: ['skf', ...Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies })],
    loader: { '.ejs': 'text', '.md': 'text', '.d.ts': 'copy' },
    // import() becomes a deferred require(), which starts faster than Node's ES module loader.
    supported: { 'dynamic-import': false },
    metafile: true,
    logLevel: 'warning',
  });
  const undeclared = Object.keys(metafile.inputs).find((file) => file.includes('node_modules/'));
  if (undeclared)
    throw new Error(`${undeclared} would be bundled. Add its package to the root dependencies.`);
}

for (const folder of globSync('packages/*', {
  cwd: root,
  absolute: true,
  onlyDirectories: true,
  expandDirectories: false,
})) {
  void buildPackage(folder);
}
