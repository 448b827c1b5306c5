import type { SkillDraft } from '@skf/skill-store/skill-changes';
import { limits, skillProblems } from '@skf/skill-store/skill-rules';
import { countTokens } from '@skf/skill-store/tokens';

export interface Validation {
  /** Advisory: the skill is written all the same. */
  problems: string[];
  /** The estimate for each file that an agent reads. */
  tokens: Record<string, number>;
}

const requiredSections = ['Overview', 'Description', 'Key Exports', 'Usage Patterns'];

export function validate({ metadata, files }: SkillDraft, page: string): Validation {
  const read = Object.entries({ 'SKILL.md': page, ...files }).filter(([path]) => path.endsWith('.md'));
  const tokens = Object.fromEntries(read.map(([path, text]) => [path, countTokens(text)]));
  const problems = [
    ...skillProblems(metadata.name, page).map((problem) => `SKILL.md: ${problem}.`),
    ...requiredSections.flatMap((section) =>
      new RegExp(`^## ${section}\n\n(?!## )`, 'm').test(page) ? [] : `SKILL.md has no ${section}.`,
    ),
    ...Object.entries(tokens).flatMap(([path, count]) =>
      count > limits.referenceTokens ? `${path} has about ${count} tokens.` : [],
    ),
    ...(/^.+: .+\n {2}→ .+\n$/.test(files['context-snippet.md'] ?? '')
      ? []
      : ['context-snippet.md is not two lines.']),
  ];
  return { problems, tokens };
}
