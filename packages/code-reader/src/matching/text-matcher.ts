import type { Matcher } from '@skf/core/compass/compass';
import { hitLimit, type Find, type Hit } from './open-file';

/**
 * A literal outside comments, however a formatter has wrapped or quoted it. One that opens a comment itself,
 * such as `// @ts-ignore`, is found too.
 */
export function findText({ value }: Matcher): Find {
  const escaped = value.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const pattern = new RegExp(escaped.replace(/\s+/g, '\\s+').replace(/['"]/g, `['"]`), 'g');
  return ({ text, lineAt, comments }) => {
    if (text.search(pattern) < 0) return [];
    const spans = comments().toSorted((a, b) => a.start - b.start);
    let next = 0;
    const hits: Hit[] = [];
    for (const { index } of text.matchAll(pattern)) {
      while ((spans[next]?.end ?? Infinity) <= index) next++;
      if ((spans[next]?.start ?? Infinity) >= index) hits.push({ line: lineAt(index), key: value });
      if (hits.length > hitLimit) break;
    }
    return hits;
  };
}
