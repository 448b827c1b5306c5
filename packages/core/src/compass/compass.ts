export const priorities = ['high', 'medium', 'low', 'exploratory'] as const;
export const readinesses = ['ready', 'partial', 'planned', 'concept'] as const;
export const ruleKinds = ['toward', 'away', 'closes', 'keep'] as const;
export const matcherKinds = ['import', 'dependsOn', 'export', 'code', 'text', 'path'] as const;
export const codeLanguages = ['ts', 'js', 'python', 'rust', 'css', 'html'] as const;

export type Priority = (typeof priorities)[number];
export type RuleKind = (typeof ruleKinds)[number];
export type MatcherKind = (typeof matcherKinds)[number];
export type CodeLanguage = (typeof codeLanguages)[number];

/** `{ import: chalk }` in the file is `{ kind: 'import', value: 'chalk' }` here. */
export interface Matcher {
  kind: MatcherKind;
  value: string;
  /** Of a `code` pattern. */
  language?: CodeLanguage;
  /** Narrows an `import` to the uses of these exported names. */
  names?: string[];
  line: number;
}

export interface Rules extends Record<RuleKind, Matcher[]> {
  /** Empty means every file. */
  scope: string[];
}

/** The recorded decision that a direction enforces. */
export interface DecisionLink {
  slug: string;
  title?: string;
  date?: string;
  file?: string;
}

export interface Direction {
  id: string;
  name: string;
  priority: Priority;
  description?: string;
  category?: string;
  readiness?: (typeof readinesses)[number];
  readiness_evidence: string[];
  dependencies: string[];
  enables: string[];
  conflicts: string[];
  signals: { files: string[]; patterns: string[]; modules: string[] };
  /** Absent where the direction has no matcher. */
  rules?: Rules;
  decision?: DecisionLink;
  accepted: { reason: string }[];
  line: number;
}

export interface Compass {
  file: string;
  /** ISO 8601. */
  generated?: string;
  focus?: string;
  directions: Direction[];
  /** Keys that skf does not read, each with its line. */
  warnings: string[];
}

export const matchersOf = ({ rules }: Direction) =>
  ruleKinds.flatMap((rule) => rules?.[rule].map((matcher) => ({ rule, matcher })) ?? []);

/** Such as `import chalk`. */
export const describeMatcher = ({ kind, value, names }: Omit<Matcher, 'line'>) =>
  `${kind} ${value}${names ? ` (${names.join(', ')})` : ''}`;
