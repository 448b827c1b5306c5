import type { Declaration } from '@skf/code-reader/api';
import { codeSpan } from '@skf/core/safe-text';
import { memberLine } from './api-lines';
import { fitting, fittingList } from './budget';

export interface TypeSection {
  heading: string;
  lines: string[];
}

/** A type's leading members with their signatures, then the others by name. */
export function typeSection(heading: string, members: Declaration[], tokens: number): TypeSection {
  const namesRoom = Math.min(0.3 * tokens, 3 * members.length);
  const lines = fitting(members, tokens - namesRoom, memberLine).map(({ text }) => text);
  const rest = [...new Set(members.slice(lines.length).map(({ name }) => name))];
  return {
    heading,
    lines:
      rest.length > 0
        ? [...lines, `- ${lines.length > 0 ? 'Also: ' : ''}${codeSpan(fittingList(rest, namesRoom + 20))}`]
        : lines,
  };
}
