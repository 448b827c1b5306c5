// The names in each public module of a crate, by rustdoc's JSON.
import { mustRun } from '@skf/testing/programs';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cargoEnv } from '../debian-crates';
import type { Truth } from './score';

interface Item {
  name: string | null;
  attrs: unknown[];
  inner: {
    module?: { items: number[]; is_stripped: boolean };
    enum?: { variants: number[] };
    use?: { name: string; id: number | null; is_glob: boolean };
  };
}
interface Documented {
  root: number;
  index: Record<number, Item | undefined>;
  paths: Record<number, { crate_id: number; path: string[]; kind: string } | undefined>;
}
/** An item in the JSON of the crate that declares it. */
interface Place {
  doc: Documented;
  id: number;
}

const isMarked = (item: Item | undefined, word: string) =>
  JSON.stringify(item?.attrs ?? []).includes(`doc(${word})`);

/** `packages` gives the Cargo package id of each library by its name in code. */
export async function rustdocNames(
  library: string,
  packages: Map<string, string>,
  cwd: string,
): Promise<Truth> {
  const docs = new Map<string, Documented>();
  async function document(name: string): Promise<Documented | undefined> {
    const id = packages.get(name);
    if (id && !docs.has(name)) {
      const env = {
        ...cargoEnv,
        RUSTC_BOOTSTRAP: name,
        RUSTDOCFLAGS: '-Zunstable-options --output-format json --document-hidden-items',
      };
      await mustRun('cargo', ['rustdoc', '--lib', '--package', id], { cwd, env });
      docs.set(
        name,
        JSON.parse(
          readFileSync(join(cargoEnv.CARGO_TARGET_DIR, 'doc', `${name}.json`), 'utf8'),
        ) as Documented,
      );
    }
    return docs.get(name);
  }

  /** Where a `use` leads, as far as that is something with names inside. */
  async function container({ doc, id }: Place): Promise<Place | undefined> {
    const summary = doc.paths[id];
    if (doc.index[id]) return { doc, id };
    if (!summary || !/module|enum/.test(summary.kind)) return undefined;
    const other = await document(summary.path[0] ?? '');
    const same = Object.entries(other?.paths ?? {}).find(
      ([, one]) => one?.kind === summary.kind && one.path.join() === summary.path.join(),
    );
    return other && same && { doc: other, id: Number(same[0]) };
  }

  async function namesIn({ doc, id }: Place, seen: Set<Item | undefined>): Promise<[string, Place?][]> {
    const item = doc.index[id];
    if (seen.has(item)) return [];
    seen.add(item);
    const [own, brought]: [[string, Place?][], [string, Place?][]] = [[], []];
    for (const childId of item?.inner.module?.items ?? item?.inner.enum?.variants ?? []) {
      const child = doc.index[childId];
      const { use } = child?.inner ?? {};
      // Hidden items are asked for, and dropped here, because rustdoc would also drop what a glob takes from a hidden module.
      const isHidden =
        use && !use.is_glob && !isMarked(child, 'inline') && isMarked(doc.index[use.id ?? -1], 'hidden');
      if (isHidden || isMarked(child, 'hidden')) continue;
      const target = use ? use.id !== null && (await container({ doc, id: use.id })) : { doc, id: childId };
      if (!use?.is_glob) own.push([use?.name ?? child?.name ?? '_', target || undefined]);
      else if (target) brought.push(...(await namesIn(target, seen)));
    }
    return [...own, ...brought].filter(([name]) => name !== '_');
  }

  const truth: Truth = new Map();
  async function visit(path: string, place: Place, ancestors: (Item | undefined)[]): Promise<void> {
    const names = await namesIn(place, new Set());
    truth.set(path, new Set(names.map(([name]) => name)));
    for (const [name, inner] of names) {
      const item = inner?.doc.index[inner.id];
      // The root of a re-exported crate is that crate's API, and a public module counts under its own name.
      if (name !== item?.name && !item?.inner.module?.is_stripped && !isMarked(item, 'hidden')) continue;
      if (
        inner &&
        item?.inner.module &&
        inner.id !== inner.doc.root &&
        !ancestors.includes(item) &&
        !truth.has(`${path}::${name}`)
      )
        await visit(`${path}::${name}`, inner, [...ancestors, item]);
    }
  }
  const doc = await document(library);
  if (doc) await visit(library, { doc, id: doc.root }, []);
  return truth;
}
