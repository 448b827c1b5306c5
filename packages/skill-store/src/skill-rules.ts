// The rules of the Agent Skills specification, and its advice on size.
import { oneLine, truncate } from '@skf/core/safe-text';
import { countTokens } from './tokens';

export const limits = { name: 64, description: 1024, tokens: 5000, lines: 500, referenceTokens: 8000 };

export const isSkillName = (name: string) =>
  name.length <= limits.name && /^[a-z0-9]+(-[a-z0-9]+)*$/.test(name);

/** The nearest valid name: `@scope/My_pkg` gives `scope-my-pkg`. A suffix survives the cut to 64 characters. */
export function skillName(text: string, suffix = ''): string {
  const slug = (words: string, length: number) =>
    words
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .replace(/[^a-z0-9]+/g, '-')
      .replace(/^-/, '')
      .slice(0, length)
      .replace(/-$/, '');
  const end = suffix && `-${slug(suffix, 30) || 'x'}`;
  return (slug(text, limits.name - end.length) || 'skill') + end;
}

/** Frontmatter for a description that is already inert. The reference validator ends it at any `---`, even a quoted one. */
export function frontmatter(name: string, description: string): string {
  const text = truncate(oneLine(description).replace(/-{3,}/g, '–'), limits.description);
  const readsAsText = /^[a-z]/.test(name) && !/^(true|false|null|yes|no|on|off|y|n)$/.test(name);
  return `---\nname: ${readsAsText ? name : JSON.stringify(name)}\ndescription: ${JSON.stringify(text)}\n---`;
}

/** What keeps a SKILL.md that starts with `frontmatter()` from being a good Agent Skill. */
export function skillProblems(name: string, text: string): string[] {
  const tokens = countTokens(text);
  const lines = text.split('\n').length;
  return [
    !isSkillName(name) && `"${name}" is not a valid skill name`,
    !/^description: ".+"$/m.test(text) && 'it has no description',
    tokens > limits.tokens &&
      `it has about ${tokens} tokens, and agents are advised to load ${limits.tokens} at most`,
    lines > limits.lines && `it has ${lines} lines, and agents are advised to load ${limits.lines} at most`,
  ].filter((problem) => problem !== false);
}
