// What the test of an `if` at the top of a module or class means for the names under it.
import type { Logic } from '../conditions';

const operand = (test: string) => (/ (and|or|if) /.test(test) ? `(${test})` : test);

export const pythonLogic: Logic = {
  not: (test) =>
    /^not (\([^()]*\)|(?!.* (and|or|if) ).*)$/.exec(test)?.[1]?.replace(/^\((.*)\)$/, '$1') ??
    `not ${operand(test)}`,
  all: (tests) => tests.map(operand).join(' and '),
  any: (tests) => tests.map(operand).join(' or '),
};

/** Every Python that is still in use is at least this new. */
const oldestMinor = 9;
const versionTest =
  /^(?:\w+\.)?version_info(?:\[[\d: ]+\]|\.major)? ([<>]=?|[=!]=) \(?(\d+)(?:, (\d+))?[\d, ]*\)?$/;

/**
 * `typing` and `runtime` hold only for type checkers and only when run. `older` holds on older Pythons, so
 * what its `else` declares is the better description.
 */
export function meaningOf(test: string): boolean | 'typing' | 'runtime' | 'older' | 'unknown' {
  if (/^(\w+\.)?_?(TYPE_CHECKING|MYPY)$/.test(test)) return 'typing';
  if (/^(\w+\.)?TYPE_CHECKING or not /.test(test)) return true;
  if (/^(\w+\.)?TYPE_CHECKING (and|or) /.test(test)) return 'typing';
  if (/^not (\w+\.)?_?(TYPE_CHECKING|MYPY)$/.test(test)) return 'runtime';
  if (/(^|and )__name__ == "__main__"/.test(test) && !test.includes(' or ')) return false;
  if (/^(False|0|(\w+\.)?_?PY2|not (\w+\.)?_?PY3)$/.test(test)) return false;
  if (/^(True|1|(\w+\.)?_?PY3|not (\w+\.)?_?PY2)$/.test(test)) return true;
  const [, operator = '', major, minor] = versionTest.exec(test) ?? [];
  if (!operator) return 'unknown';
  if (minor === undefined && /[=!]=/.test(operator)) return (major === '3') === (operator === '==');
  if (major === '2' || (major === '3' && Number(minor ?? 0) <= oldestMinor && operator !== '<='))
    return /^(>|!)/.test(operator);
  return operator[0] === '<' ? 'older' : 'unknown';
}
