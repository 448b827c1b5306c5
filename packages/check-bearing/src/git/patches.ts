import { diffArguments, type ChangedFile } from './changed-files';
import { readTexts } from './files';
import type { Git } from './git';

/** A line of a unified diff. An unchanged line has its place in the head. */
export interface PatchLine {
  sign: '+' | '-' | ' ';
  line: number;
  text: string;
}

/** The lines of each file's hunks, by its path. */
export async function readPatches(git: Git, base: string, head: string | undefined, files: ChangedFile[]) {
  const options = ['--unified=3', '--inter-hunk-context=0', '--src-prefix=a/', '--dst-prefix=b/'];
  const wanted = new Map(files.map(({ path }) => [path, [] as PatchLine[]]));
  const diff = await git.run(diffArguments(base, head, options));
  for (const patch of diff.split(/^diff --git /m)) {
    const [header = '', ...hunks] = patch.split(/\n@@ /);
    const name = [...header.matchAll(/^(?:---|\+\+\+) ("?[ab]\/.*?)\t?$/gm)].at(-1)?.[1];
    const lines = name === undefined ? undefined : wanted.get(unquoted(name).slice(2));
    for (const hunk of lines ? hunks : []) {
      const [range = '', ...body] = hunk.split(/\r?\n/);
      let [before, after] = [Number(/-(\d+)/.exec(range)?.[1]), Number(/\+(\d+)/.exec(range)?.[1])];
      for (const text of body) {
        const sign = text[0];
        if (sign !== '+' && sign !== '-' && sign !== ' ') continue;
        lines?.push({ sign, line: sign === '-' ? before : after, text: text.slice(1) });
        if (sign !== '+') before++;
        if (sign !== '-') after++;
      }
    }
  }
  const untracked = files.flatMap(({ untracked, head }) => (untracked && head ? [head] : []));
  for await (const [{ path }, text] of readTexts(git, untracked)) {
    const lines = text?.replace(/\n$/, '').split('\n') ?? [];
    wanted.set(
      path,
      lines.map((text, index) => ({ sign: '+', line: index + 1, text })),
    );
  }
  return wanted;
}

const escapes: Record<string, string> = { a: '\x07', b: '\b', t: '\t', n: '\n', v: '\v', f: '\f', r: '\r' };

/** Git writes an unusual path as a C string, with its bytes in octal. */
function unquoted(name: string): string {
  if (!name.startsWith('"')) return name;
  const bytes = Buffer.from(name.slice(1, -1))
    .toString('latin1')
    .replace(/\\(?:([0-7]{3})|(.))/g, (_, octal: string | undefined, letter: string) =>
      octal ? String.fromCharCode(parseInt(octal, 8)) : (escapes[letter] ?? letter),
    );
  return Buffer.from(bytes, 'latin1').toString();
}
