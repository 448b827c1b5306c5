import { truncate } from '@skf/core/safe-text';
import { roleNames, roles, sides, type Binary, type RoleTable } from '../deliberation';
import { Again, type Interview } from '../interview';
import { isUnsure, normalised, saysSomething } from '../replies';

export const mostAttempts = 3;

export const cellKey = (role: string, side: string) => `${role}.${side}`.toLowerCase();

/** Step 3. Every cell is the person's; after a back-jump they may keep one with "keep". */
export async function askRoles(interview: Interview, binary: Binary, attempt: number, before?: RoleTable) {
  const table = Object.fromEntries(roleNames.map((role) => [role, { A: '?', B: '?' }])) as RoleTable;
  for (const role of roleNames) {
    for (const side of sides) {
      const earlier = before?.[role][side];
      const ways = `a name, a system or nobody${earlier ? `; keep for "${earlier}"` : ''}`;
      const question = {
        key: cellKey(role, side),
        step: 3,
        context: `Step 3 attempt ${attempt}/${mostAttempts}\n${drawRoles(binary, table)}`,
        text: `${role} under ${side} (${binary[side]}): who ${roles[role]}? (${ways})`,
      };
      table[role][side] = await interview.ask(question, (reply) => {
        if (normalised(reply) === 'keep') return earlier ?? new Again();
        if (isUnsure(reply)) return new Again('Is it nobody, or do you need to think more?');
        return saysSomething(reply) ? reply : new Again();
      });
    }
  }
  return table;
}

export function drawRoles(binary: Binary, table: RoleTable): string {
  const rows = [
    ['Role', `A: ${binary.A}`, `B: ${binary.B}`],
    ...roleNames.map((role) => [role, table[role].A, table[role].B]),
  ].map((cells) => cells.map((cell) => truncate(cell, 28)));
  const widths = [0, 1, 2].map((column) => Math.max(...rows.map((cells) => cells[column]?.length ?? 0)));
  const [header, ...body] = rows.map((cells) =>
    cells
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join(' │ ')
      .trimEnd(),
  );
  return [header, widths.map((width) => '─'.repeat(width)).join('─┼─'), ...body].join('\n');
}
