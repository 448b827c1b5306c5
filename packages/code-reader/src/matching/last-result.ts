/** Hundreds of matchers ask the same thing about a file before the next file comes. */
export function lastResult<Key, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  let last: { key: Key; result: Result } | undefined;
  return (key) => (last?.key === key ? last : (last = { key, result: compute(key) })).result;
}
