// A peer in the quick-skill benchmark: the TypeScript checker, listing the names that one file exports.
import ts from 'typescript';

const entry = process.argv[2] ?? '';
const program = ts.createProgram([entry], {
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.Preserve,
  types: [],
});
const checker = program.getTypeChecker();
const source = program.getSourceFile(entry);
const entryModule = source && checker.getSymbolAtLocation(source);
if (!entryModule) throw new Error(`${entry} is not a module.`);
console.log(
  checker
    .getExportsOfModule(entryModule)
    .map(({ name }) => name)
    .join('\n'),
);
