// What could not be read of a crate, as far as it may touch the public API.
import type { Gap } from '../api';
import type { Crate, Module, Unexpanded } from './crate';
import type { PublicModule, PublicName } from './public-modules';
import type { Resolver } from './resolver';

export function gapsOf(crate: Crate, modules: PublicModule[], resolver: Resolver): Gap[] {
  const gaps = [...crate.gaps];
  const names = modules.flatMap((module) => module.names);
  // The public modules and those that their globs draw on: any `pub` item in them is part of the API.
  const open = new Set(modules.map(({ module }) => module));
  for (const module of open) {
    for (const { glob, source } of resolver
      .globs(module, true)
      .filter(({ glob }) => !glob.attributes.hidden)) {
      if (source.target.type === 'module') open.add(source.target);
      if (source.target.type === 'unread' && module.crate === crate)
        gaps.push({
          file: glob.file,
          reason: `It re-exports all of \`${source.target.path.join('::')}\`, which could not be read.`,
        });
    }
  }
  for (const other of new Set([...open].map((module) => module.crate)))
    if (other !== crate)
      gaps.push(...other.gaps.map((gap) => ({ ...gap, file: `${other.folder.name}/${gap.file}` })));
  return [...gaps, ...names.flatMap((name) => unreadName(name, crate)), ...macroGaps(crate, open, names)];
}

function unreadName({ target }: PublicName, crate: Crate): Gap[] {
  if (target.type !== 'unread' || target.by?.module.crate !== crate) return [];
  const [source = ''] = target.path;
  if (/^(std|core|alloc)$/.test(source)) return [];
  const reason = target.foreign
    ? `It re-exports from \`${source}\`, which could not be read, so those names have no signatures.`
    : 'Some names that it re-exports are not in the source, so they have no signatures. A macro or build script may make them.';
  return [{ file: target.by.file, reason }];
}

function macroGaps(crate: Crate, open: Set<Module>, names: PublicName[]): Gap[] {
  const types = new Set(
    names.flatMap(({ target }) => (target.type === 'named' && /^[A-Z]/.test(target.name) ? target.name : [])),
  );
  const namesType = (code = '') => code.split(/\W+/).some((word) => types.has(word));
  const matters = ({ call, module, owner }: Unexpanded) => {
    if (owner !== undefined) return namesType(owner);
    return open.has(module) || (/\bimpl\b/.test(call.input.text) && namesType(call.input.text));
  };
  const macrosByFile = new Map<string, Set<string>>();
  for (const { call } of crate.unexpanded.filter(matters))
    macrosByFile.set(call.file, (macrosByFile.get(call.file) ?? new Set<string>()).add(`\`${call.name}!\``));
  return [...macrosByFile].map(([file, macros]) => ({
    file,
    reason: `Items that exist only after macro expansion may be missing: ${[...macros].sort().join(', ')}.`,
  }));
}
