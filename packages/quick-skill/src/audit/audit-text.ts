import { groupBy } from '@skf/core/group-by';
import { oneLine, truncate } from '@skf/core/safe-text';
import { template } from '@skf/core/template';
import type { Audit } from './audit-skill';
import source from './audit.txt.ejs';

const render = template(source, oneLine);

/** The JSON report has no such limits. */
const shown = { names: 30, groups: 16, sites: 20, citations: 5, gaps: 5 };

type Change = Audit['changes'][number];

const nameOf = ({ name, member }: Change) => (member ? `${name}.${member}` : name);

const firstOf = (items: string[], most: number) =>
  items.slice(0, most).join(', ') + (items.length > most ? ` and ${items.length - most} more` : '');

/** The first overload that one side has and the other lacks. */
function differing(own = '', other = ''): string {
  const others = other.split('\n');
  return truncate(own.split('\n').find((signature) => !others.includes(signature)) ?? '', 200);
}

/** What touches this workspace comes first and in full; the rest by name. */
export function auditText(audit: Audit): string {
  const touching = audit.changes.filter(({ imports }) => imports.length > 0);
  const others = groupBy(
    audit.changes.filter(({ imports }) => imports.length === 0),
    ({ severity, change, module, member }) => `${severity} ${change}${member ? ' members' : ''} in ${module}`,
  );
  const isMain = (heading: string) => Number(heading.endsWith(` in ${audit.package}`));
  return render({
    ...audit,
    shown,
    counts: [...groupBy(audit.changes, ({ change }) => change)]
      .map(([change, all]) => `${all.length} ${change}`)
      .join(', '),
    touching: touching.map((change) => ({
      ...change,
      name: nameOf(change),
      before: change.change === 'changed' && differing(change.before, change.after),
      after: change.change === 'changed' && differing(change.after, change.before),
      projects: [...groupBy(change.imports, ({ project }) => project ?? '(no project)')].map(
        ([project, sites]) => ({
          project,
          sites: firstOf(
            sites.map(
              ({ file, line, uses }) =>
                `${file}:${line}${uses.length > 0 ? ` (used on line ${firstOf(uses.map(String), 5)})` : ''}`,
            ),
            shown.sites,
          ),
        }),
      ),
    })),
    others: [...others]
      .sort(([a], [b]) => isMain(b) - isMain(a))
      .map(([heading, changes]) => `${heading}: ${firstOf(changes.map(nameOf), shown.names)}`),
  }).trimEnd();
}
