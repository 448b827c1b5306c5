import type { SgRoot } from '@ast-grep/napi';
import type { Gap, PackageFolder } from '../api';
import type { AstGrep } from '../ast-grep';
import { sourceReader, syntaxGap } from '../source-file';
import { lazyImports } from './lazy-imports';
import { fileOf, findModules, type ModuleFiles } from './module-files';
import { outline, type Outline } from './outline';
import { readBlock } from './read-block';
import type { Block, Statement } from './statements';
import { evaluate, type Value } from './values';

export interface Module extends ModuleFiles {
  owner: PythonPackage;
  file: string;
  doc?: string;
  /** Its code adds to its own globals. */
  makesNames: boolean;
  /** The stub's, then the source's. */
  statements: Statement[];
  /** The statements that bind each name, less those that a `del` undid. */
  bindings: Map<string, Statement[]>;
}

type Text = Outline & { file: string };

const addsToGlobals =
  /(?:globals|\n *(?:locals|vars))\(\)(?:\[[^\]\n]*\] = |\.update\()|= globals\(\)\n|(?:= |setattr\()sys\.modules\[__name__\]/;
const errorKind = 0xffff;

const filesOf = ({ stub, source }: ModuleFiles) => [stub ?? [], source ?? []].flat();

/** The modules of one distribution, each parsed when it is first needed. */
export class PythonPackage {
  readonly gaps: Gap[] = [];
  readonly files: Map<string, ModuleFiles>;
  private readonly read: (file: string) => string | undefined;
  private readonly blocks = new Map<string, Block>();
  private readonly makingNames = new Set<string>();
  private readonly modules = new Map<string, Module>();

  constructor(
    readonly folder: PackageFolder,
    private readonly astGrep: AstGrep,
  ) {
    this.files = findModules(folder, this.gaps);
    this.read = sourceReader(folder.root, this.gaps);
  }

  /** Parses these on other threads, a few files ahead of this one, which reads the trees. */
  private async parseAhead(modules: ModuleFiles[]): Promise<void> {
    const files = modules.flatMap(filesOf).filter((file) => !this.blocks.has(file));
    const next = async (): Promise<void> => {
      for (let file = files.pop(); file; file = files.pop()) {
        const text = this.textOf(file);
        this.keep(text, await this.astGrep.parseAsync('python', text.code));
      }
    };
    await Promise.all([next(), next(), next()]);
  }

  /** Reads these modules and those that they import from, which is faster than one by one as they are needed. */
  async preload(modules: ModuleFiles[]): Promise<void> {
    await this.parseAhead(modules);
    const imported = modules.flatMap((module) =>
      filesOf(module)
        .flatMap((file) => this.block(file).statements)
        .flatMap((one) => (one.type === 'import' && this.files.get(absoluteName(module, one.from))) || []),
    );
    await this.parseAhead([...new Set(imported)]);
  }

  module(name: string): Module | undefined {
    const files = this.files.get(name);
    if (!files || this.modules.has(name)) return this.modules.get(name);
    const [stub, source] = [this.block(files.stub), this.block(files.source)];
    const module: Module = {
      ...files,
      owner: this,
      file: fileOf(files) ?? name.replaceAll('.', '/'),
      doc: source.doc ?? stub.doc,
      makesNames:
        this.makingNames.has(files.source ?? '') ||
        source.statements.some((one) => one.type === 'call' && one.value.includes('globals()')),
      statements: [...stub.statements, ...source.statements],
      bindings: new Map(),
    };
    this.modules.set(name, module);
    module.bindings = bindingsOf(module.statements);
    const lazy = lazyImports(module);
    if (lazy.length > 0) module.bindings = bindingsOf([...module.statements, ...lazy]);
    return module;
  }

  valueOf(code: string, lookUp: (name: string) => Value): Value {
    return evaluate(this.astGrep.parse('python', `(${code}\n)`).root(), lookUp);
  }

  private block(file: string | undefined): Block {
    if (!file) return { statements: [] };
    const known = this.blocks.get(file);
    if (known) return known;
    const text = this.textOf(file);
    return this.keep(text, this.astGrep.parse('python', text.code));
  }

  private textOf(file: string): Text {
    const whole = this.read(file) ?? '';
    if (addsToGlobals.test(whole)) this.makingNames.add(file);
    return { file, ...outline(whole) };
  }

  private keep({ file, brokenLine }: Text, tree: SgRoot): Block {
    const root = tree.root();
    // The parser skips the default of a type parameter, which is newer than it, and loses nothing by that.
    const fault = root.findAll(errorKind).find((node) => node.parent()?.kind() !== 'type_parameter');
    const line = brokenLine ?? (fault && fault.range().start.line + 1);
    if (line) this.gaps.push(syntaxGap(file, line));
    const block = readBlock(root, { file, condition: [], typing: file.endsWith('.pyi') });
    this.blocks.set(file, block);
    return block;
  }
}

export function bindingsOf(statements: Statement[]): Map<string, Statement[]> {
  const bindings = new Map<string, Statement[]>();
  for (const statement of statements) {
    const { type, name, context } = statement;
    const bound = bindings.get(name);
    if (type === 'call' || type === 'add' || type === 'return') continue;
    if (type !== 'del') bindings.set(name, bound?.push(statement) ? bound : [statement]);
    else if (
      bound?.every((earlier) => context.condition.every((test) => earlier.context.condition.includes(test)))
    )
      bindings.delete(name);
  }
  return bindings;
}

/** The absolute name of the module in `from NAME import`. */
export function absoluteName({ name, isPackage }: ModuleFiles, from: string): string {
  const dots = /^\.*/.exec(from)?.[0].length ?? 0;
  if (dots === 0) return from;
  const parts = name.split('.');
  const base = parts.slice(0, Math.max(0, parts.length - dots + (isPackage ? 1 : 0)));
  return [...base, from.slice(dots)].filter(Boolean).join('.');
}
