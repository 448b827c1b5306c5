import { bracketed } from '../api/signature-text';

export const severities = ['LOW', 'MEDIUM', 'HIGH', 'CRITICAL'] as const;
export type Severity = (typeof severities)[number];

export interface Grade {
  severity: Severity;
  reason: string;
}

export const bySeverity = (a: { severity: Severity }, b: { severity: Severity }) =>
  severities.indexOf(b.severity) - severities.indexOf(a.severity);

const breaking: Grade = { severity: 'CRITICAL', reason: 'signature changed' };

const isOptional = (parameter: string) =>
  /^(\.\.\.|\*|\/$)|^[\w$]+\?/.test(parameter) || withoutDefault(parameter) !== parameter;
const withoutDefault = (parameter: string) => parameter.replace(/^([\w$]+)=.*| = [^<>]*$/, '$1');
const withoutName = (parameter: string) => parameter.replace(/^(\.\.\.)?[\w$]+(?=\??:)/, '$1');

/** What became of one overload, for its callers. Python's callers may pass any parameter by name. */
function gradeOverload(before: string, after: string, namesMatter: boolean): Grade | undefined {
  if (before === after) return undefined;
  const [old, now] = [bracketed(before, '('), bracketed(after, '(')];
  if (!old || !now || old.before !== now.before || old.after !== now.after) return breaking;
  const shape = (parameter = '') =>
    (namesMatter ? withoutDefault(parameter) : withoutName(withoutDefault(parameter))).replace(
      /^([\w$]*)\?/,
      '$1',
    );
  // Keyword-only parameters have no order, so a new one may stand anywhere among them.
  const keywordsFrom = namesMatter ? old.items.findIndex((parameter) => parameter.startsWith('*')) : -1;
  const pairs = old.items.map((was, index) => ({
    was,
    is:
      keywordsFrom >= 0 && index >= keywordsFrom
        ? now.items.find((parameter) => shape(parameter) === shape(was))
        : now.items[index],
  }));
  if (
    pairs.some(
      ({ was, is }) => is === undefined || shape(was) !== shape(is) || (isOptional(was) && !isOptional(is)),
    )
  )
    return breaking;
  const added = now.items.filter((parameter) => !pairs.some(({ is }) => is === parameter));
  if (!added.every(isOptional)) return { severity: 'CRITICAL', reason: 'new required parameter' };
  const defaultOf = (parameter = '') => parameter.slice(withoutDefault(parameter).length);
  if (pairs.some(({ was, is }) => defaultOf(was) && defaultOf(was) !== defaultOf(is)))
    return { severity: 'HIGH', reason: 'default changed' };
  if (added.length > 0 || pairs.some(({ was, is = '' }) => isOptional(is) && !isOptional(was)))
    return { severity: 'MEDIUM', reason: 'new optional parameter' };
  return { severity: 'LOW', reason: 'parameter renamed' };
}

/** Each old overload is graded against the new one that is kindest to it, and the worst grade stands. */
export function gradeSignature(before: string, after: string, namesMatter: boolean): Grade | undefined {
  if (before === after) return undefined;
  const [olds, nows] = [new Set(before.split('\n')), new Set(after.split('\n'))];
  const grades = [...olds]
    .filter((old) => !nows.has(old))
    .flatMap(
      (old) =>
        [...nows]
          .flatMap((now) => gradeOverload(old, now, namesMatter) ?? [])
          .sort(bySeverity)
          .at(-1) ?? [],
    );
  if (nows.size > olds.size) grades.push({ severity: 'MEDIUM', reason: 'new overload' });
  return grades.sort(bySeverity)[0];
}
