// The calls that stand for an assignment: those of Object, and the helpers that transpilers emit.
import type { CallExpression, Node } from 'oxc-parser';
import { assignedIn, type Assignments } from './assignments';
import { calledName, dotted, gottenBy, isFunction, propertiesOf, stringOf, unwrapped } from './syntax';

type Helper = (to: Assignments, given: [Node, ...Node[]], call: CallExpression, statement: Node) => void;

/** What a property descriptor gives. */
function described(descriptor: Node | undefined): Node | undefined {
  const field = (wanted: string) =>
    propertiesOf(descriptor).find(({ name }) => name === wanted)?.property.value;
  return field('value') ?? gottenBy(field('get'));
}

/** esbuild fills an object of its own, and then says `module.exports = __toCommonJS(object)`. */
export const convertedObject = (value: Node) =>
  value.type === 'CallExpression' && calledName(value) === '__toCommonJS' ? value.arguments[0] : undefined;

const isConverted = (to: Assignments, object: Node) =>
  to.scope.file.statements.some((statement) => {
    const converted =
      statement.type === 'ExpressionStatement' && convertedObject(unwrapped(statement.expression));
    return converted && dotted(converted) === dotted(object);
  });

const inherit: Helper = (to, [child, parent]) => to.inherit(child, parent);

/** By name, without case or underscores. */
const objectHelpers: Record<string, Helper> = {
  inherits: inherit,
  setprototypeof: inherit,
  defineproperty(to, [object, key, descriptor], _, statement) {
    const name = stringOf(key);
    if (key && name !== undefined)
      to.setProperty(object, { name, key, value: described(descriptor) ?? key, statement });
  },
  defineproperties(to, [object, descriptors]) {
    for (const assigned of assignedIn(descriptors))
      to.setProperty(object, { ...assigned, value: described(assigned.value) ?? assigned.key });
  },
  assign(to, [object, ...sources]) {
    if (to.isExports(object)) sources.forEach((source) => to.exportAll(source));
    else for (const assigned of sources.flatMap(assignedIn)) to.setProperty(object, assigned);
  },
};

const commonJsHelpers: Record<string, Helper> = {
  ...objectHelpers,
  exportstar: (to, [source]) => to.exportAll(source),
  reexport: (to, [, source, exports]) => source && exports && to.exportAll(source),
  // esbuild and SWC give an object of getters. Old TypeScript gives a module.
  export(to, [object, getters]) {
    if (!getters) to.exportAll(object);
    else if (to.isExports(object) || isConverted(to, object))
      for (const assigned of assignedIn(getters))
        to.export(
          isFunction(assigned.value)
            ? { ...assigned, value: gottenBy(assigned.value) ?? assigned.key }
            : assigned,
        );
  },
  // Babel's and Rollup's `export *` is `Object.keys(source).forEach(…)`, writing to the exports.
  foreach(to, [copy], { callee }) {
    const keys = callee.type === 'MemberExpression' ? callee.object : undefined;
    const source =
      keys?.type === 'CallExpression' && dotted(keys.callee) === 'Object.keys' && keys.arguments[0];
    if (source && /\bexports\b/.test(to.scope.file.textOf(copy))) to.exportAll(source);
  },
};

export function applyHelperCall(to: Assignments, call: CallExpression, statement: Node): void {
  const helpers = to.exportsNames.size > 0 ? commonJsHelpers : objectHelpers;
  const name = calledName(call).replaceAll('_', '').toLowerCase();
  const [first, ...rest] = call.arguments;
  if (first && Object.hasOwn(helpers, name)) helpers[name]?.(to, [first, ...rest], call, statement);
}
