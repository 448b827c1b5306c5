/** Tests that must all hold. None means always. */
export type Condition = string[];

/** How a language writes conditions. */
export interface Logic {
  not(test: string): string;
  all(tests: string[]): string;
  any(tests: string[]): string;
}

export function allOf(...conditions: Condition[]): Condition {
  return conditions.reduce(
    (all, next) =>
      all.length === 0
        ? next
        : next.length === 0
          ? all
          : all.concat(next.filter((test) => !all.includes(test))),
    [],
  );
}

const implies = (a: Condition, b: Condition) => b.every((test) => a.includes(test));

export const conditionText = (condition: Condition, logic: Logic) =>
  condition.length > 1 ? logic.all(condition) : condition[0];

/** Past these, as where a name is declared for each of dozens of platforms, the alternatives are left unsaid. */
const most = { alternatives: 16, characters: 400 };

/** When a name exists that is declared once under each of these. `if` and `else` together mean always. */
export function anyOf(conditions: Condition[], logic: Logic): Condition {
  if (conditions.some((condition) => condition.length === 0)) return [];
  const options = conditions.length > most.alternatives ? conditions : merged(conditions, logic);
  const [first = [], ...others] = options;
  const shared = first.filter((test) => others.every((other) => other.includes(test)));
  if (options.some((option) => option.length === shared.length) || others.length === 0) return shared;
  const own =
    options.length > most.alternatives
      ? []
      : options.map((option) => option.filter((test) => !shared.includes(test)));
  const text = logic.any(own.map((option) => conditionText(option, logic) ?? '').sort());
  return [...shared, own.length > 0 && text.length <= most.characters ? text : logic.any(['…'])];
}

function merged(conditions: Condition[], logic: Logic): Condition[] {
  let options: Condition[] = [];
  // Backwards, so that each `else` has absorbed what follows it by the time that it meets its `if`.
  for (const condition of conditions.toReversed()) {
    let option = condition;
    for (const test of options.length > 0 ? condition.toReversed() : []) {
      const opposite = logic.not(test);
      const isMoot = (other: Condition) =>
        other.every((one) => one === opposite || (one !== test && option.includes(one)));
      if (options.some((other) => other.includes(opposite) && isMoot(other)))
        option = option.filter((one) => one !== test);
    }
    if (!options.some((other) => implies(option, other)))
      options = [option, ...options.filter((other) => !implies(other, option))];
  }
  return options;
}
