// A crate's tree of modules, read from its library's root file down.
import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Gap, PackageFolder } from '../api';
import type { AstGrep } from '../ast-grep';
import { allOf, type Condition } from '../conditions';
import { sourceReader } from '../source-file';

import { readAttributes, type Attributes } from './attributes';
import { Expander } from './expander';
import type { Body, Impl, Item, MacroCall, Mod, Named, Use } from './items';
import { readManifest, type Manifest } from './manifest';

export interface Module {
  type: 'module';
  crate: Crate;
  name: string;
  parent?: Module;
  /** Where its items are. */
  file: string;
  /** Its `mod` line. */
  item?: Mod;
  /** Its own and those of the modules around it. */
  condition: Condition;
  /** From inside it. */
  attributes: Attributes;
  /** What each name is bound by; the globs are under `*`. */
  scope: Map<string, (Declared | Module | Import)[]>;
}
export type Declared = Named & { module: Module };
export type PlacedImpl = Impl & { module: Module };
export type Import = Use & { module: Module };

/** A macro call that may make items that were not read. `owner` is the header of the impl or trait around it. */
export interface Unexpanded {
  call: MacroCall;
  module: Module;
  owner?: string;
}

/** Where a module's `mod` items look for their files, without and with `#[path]`. */
interface Folders {
  children: string;
  paths: string;
}

const foldersBeside = (file: string) => ({ children: posix.dirname(file), paths: posix.dirname(file) });

const endless = 'Its modules or macros nest without end, so names may be missing.';
const isWithinFile = (module: Module | undefined, file: string): boolean =>
  !!module && (module.file === file || isWithinFile(module.parent, file));
const deepest = 256;
const mostModules = 20_000;

export class Crate {
  readonly gaps: Gap[] = [];
  readonly impls: PlacedImpl[] = [];
  readonly unexpanded: Unexpanded[] = [];
  readonly read: (file: string) => string | undefined;
  readonly manifest: Manifest;
  readonly root: Module;
  /** Every `macro_rules!` by name: they are in scope by position, not by module. */
  readonly macros = new Map<string, Declared[]>();
  private readonly expander: Expander;
  /** Calls of macros that may be defined further on. */
  private readonly postponed: (() => Promise<void>)[] = [];
  private modules = 0;

  static async load(folder: PackageFolder, astGrep: AstGrep): Promise<Crate> {
    const crate = new Crate(folder, astGrep);
    const { root, expander, postponed } = crate;
    const body = crate.has(root.file) ? expander.readFile(root.file) : { items: [], inner: [] };
    root.attributes = readAttributes(body.inner);
    await crate.fill(root, body.items, foldersBeside(root.file), 0);
    for (const expand of postponed) await expand();
    return crate;
  }

  private constructor(
    readonly folder: PackageFolder,
    astGrep: AstGrep,
  ) {
    this.read = sourceReader(folder.root, this.gaps);
    this.manifest = readManifest(this.read('Cargo.toml'), folder.name, this.gaps);
    this.expander = new Expander(this, astGrep);
    const [name, file] = [this.manifest.crateName, posix.normalize(this.manifest.libraryFile)];
    this.root = {
      type: 'module',
      crate: this,
      name,
      file,
      condition: [],
      attributes: readAttributes([]),
      scope: new Map(),
    };
  }

  private has = (file: string) => existsSync(join(this.folder.root, file));

  private async fill(module: Module, items: Item[], folders: Folders, depth: number): Promise<void> {
    // Syntax trees are freed only between turns of the event loop.
    await setImmediate();
    for (const item of items) {
      if (depth > deepest || this.modules > mostModules)
        return void this.gaps.push({
          file: item.file,
          reason: endless,
        });
      if (item.type === 'mod') await this.addModule(module, item, folders, depth + 1);
      else if (item.type === 'call') {
        const expand = () =>
          this.fill(module, this.expand({ call: item, module }, depth), folders, depth + 1);
        if (this.expander.knows(item.name)) await expand();
        else this.postponed.push(expand);
      } else if (item.type === 'impl')
        this.impls.push({ ...item, module, members: this.membersOf(item, module) });
      else if (item.type === 'use') bind(module, item.name, { ...item, module });
      else this.declare({ ...item, module, members: this.membersOf(item, module) });
    }
  }

  private expand(use: Unexpanded, depth: number): Item[] {
    const { items, whole } = this.expander.expand(use.call, use.module, depth);
    if (!whole) this.unexpanded.push(use);
    return items;
  }

  /** The trait says what an impl of it holds, so the macros in one are of no account. */
  private membersOf(owner: Impl | Named, module: Module, items = owner.members, depth = 0): Item[] {
    if (owner.type === 'impl' && owner.trait) return items;
    return items.flatMap((call) =>
      call.type === 'call'
        ? this.membersOf(owner, module, this.expand({ call, module, owner: owner.header }, depth), depth + 1)
        : call,
    );
  }

  private declare(item: Declared): void {
    const { procMacro, macroExport } = item.attributes;
    if (procMacro)
      bind(this.root, procMacro.name ?? item.name, {
        ...item,
        name: procMacro.name ?? item.name,
        kind: 'macro',
      });
    else if (item.kind !== 'macro') bind(item.module, item.name, item);
    else {
      this.macros.set(item.name, [...(this.macros.get(item.name) ?? []), item]);
      if (macroExport) bind(this.root, item.name, Object.assign(item, { visibility: 'pub' }));
    }
  }

  private async addModule(parent: Module, item: Mod, folders: Folders, depth: number): Promise<void> {
    const { name, attributes } = item;
    const add = async (file: string, body: Body, inner: Folders, when: Condition) => {
      const own = readAttributes(body.inner);
      if (!own.condition) return;
      if (!item.body && isWithinFile(parent, file)) return void this.gaps.push({ file, reason: endless });
      const condition = allOf(parent.condition, attributes.condition || [], when, own.condition);
      const module: Module = {
        type: 'module',
        crate: this,
        name,
        parent,
        file,
        item,
        condition,
        attributes: own,
        scope: new Map(),
      };
      this.modules++;
      bind(parent, name, module);
      await this.fill(module, body.items, inner, depth);
    };
    if (item.body) {
      const path = attributes.paths[0]?.path;
      const folder = path ? posix.join(folders.paths, path) : posix.join(folders.children, name);
      return add(item.file, item.body, { children: folder, paths: folder }, []);
    }
    for (const { path, condition } of attributes.paths) {
      const file = posix.join(folders.paths, path);
      await add(file, this.expander.readFile(file), foldersBeside(file), condition);
    }
    if (attributes.paths.some(({ condition }) => condition.length === 0)) return;
    const children = posix.join(folders.children, name);
    const file = [`${children}.rs`, `${children}/mod.rs`].find(this.has);
    if (file) await add(file, this.expander.readFile(file), { children, paths: posix.dirname(file) }, []);
    else if (attributes.paths.length === 0)
      this.gaps.push({
        file: item.file,
        reason: `The file of its module \`${name}\` is not in the package.`,
      });
  }
}

function bind({ scope }: Module, name: string, binding: Declared | Module | Import): void {
  const bound = scope.get(name);
  if (bound) bound.push(binding);
  else scope.set(name, [binding]);
}
