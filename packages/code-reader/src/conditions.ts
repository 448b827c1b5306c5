/** Tests that must all hold. None means always. */
export type Condition = string[];

/** How a language writes conditions. */
export interface Logic {
  not(test: string): string;
  all(tests: string[]): string;
  any(tests: string[]): string;
}

export const allOf = (...conditions: Condition[]): Condition => [...new Set(conditions.flat())];

const implies = (a: Condition, b: Condition) => b.every((test) => a.includes(test));

export const conditionText = (condition: Condition, logic: Logic) =>
  condition.length > 1 ? logic.all(condition) : condition[0];

/** When a name exists that is declared once under each of these. `if` and `else` together mean always. */
export function anyOf(conditions: Condition[], logic: Logic): Condition {
  let options: Condition[] = [];
  // Backwards, so that each `else` has absorbed what follows it by the time that it meets its `if`.
  for (const condition of conditions.toReversed()) {
    let option = condition;
    for (const test of condition.toReversed()) {
      const rest = option.filter((other) => other !== test);
      if (options.some((other) => implies([...rest, logic.not(test)], other))) option = rest;
    }
    if (options.some((other) => implies(option, other))) continue;
    options = [option, ...options.filter((other) => !implies(other, option))];
  }
  const [first = [], ...others] = options;
  if (others.length === 0) return first;
  const shared = first.filter((test) => others.every((other) => other.includes(test)));
  const own = options.map((option) => option.filter((test) => !shared.includes(test)));
  return [...shared, logic.any(own.map((option) => conditionText(option, logic) ?? '').sort())];
}
