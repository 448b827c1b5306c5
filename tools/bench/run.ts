// npm run bench [-- NAME...]: runs every NAME.bench.ts in this folder, or those named.
import { installPackedPlugin } from '@skf/testing/packed-plugin';
import { readdirSync } from 'node:fs';

async function main(wanted: string[]): Promise<void> {
  const known = readdirSync(__dirname).flatMap((file) => /^(.+)\.bench\.ts$/.exec(file)?.[1] ?? []);
  const unknown = wanted.find((name) => !known.includes(name));
  if (unknown) throw new Error(`There is no benchmark "${unknown}". Choose from: ${known.join(', ')}.`);
  await installPackedPlugin([24]);
  for (const name of wanted.length > 0 ? wanted : known) {
    console.log(`\n## ${name}\n`);
    const { benchmark } = (await import(`./${name}.bench.ts`)) as { benchmark(): Promise<void> };
    await benchmark();
  }
}

void main(process.argv.slice(2));
