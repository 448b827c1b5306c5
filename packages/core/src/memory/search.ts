import type { Decision, Recalled } from './decision';
import { readDecisionLog } from './decision-log';
import { readHarnish } from './harnish';
import { keywords, phrasePattern, wholeWords } from './words';

const mostKeywords = 64;
const mostWarnings = 10;
/** Every forki report has these, so they say nothing about one. */
const reportLabels =
  /^(?:## forki .*|### [\w-]+$|\| (?:Role|Decision|Execution|Validation|Recovery) |[AB]: gains )/gm;

export interface SearchOptions {
  limit?: number;
  /** Leaves the bodies out: finds what was decided about the query, not what mentions it. */
  titlesOnly?: boolean;
}

/** Every decision in forge-memory/decisions.md and the harnish records, newest first. */
export function allDecisions(root: string): Recalled {
  const sources = [readDecisionLog(root), readHarnish(root)];
  const warnings = sources.flatMap((source) => source.warnings);
  const untold = warnings.splice(mostWarnings).length;
  if (untold > 0) warnings.push(`${untold} more lines of past decisions have faults.`);
  // Reversed first, so that within one day the last written comes first.
  const decisions = sources.flatMap((source) => source.decisions).reverse();
  return { decisions: decisions.sort((a, b) => Number(a.date < b.date) - Number(a.date > b.date)), warnings };
}

/** The decisions that share most words with the query, newest first, as a later one may overrule. */
export function searchDecisions(root: string, query: string, options: SearchOptions = {}): Recalled {
  const { decisions, warnings } = allDecisions(root);
  const relevance = relevanceTo(query, options);
  const best = decisions
    .map((decision, age) => ({ decision, age, score: relevance(decision) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, options.limit ?? 5);
  const close = best.filter(({ score }) => score * 3 > (best[0]?.score ?? 0));
  return { decisions: close.sort((a, b) => a.age - b.age).map(({ decision }) => decision), warnings };
}

/** Each word of the query counts twice in a title or tag, and once in a body. */
function relevanceTo(query: string, { titlesOnly }: SearchOptions): (decision: Decision) => number {
  const forms = keywords(query).slice(0, mostKeywords).flatMap(singulars);
  if (forms.length === 0) return () => 0;
  const anyWord = wholeWords(forms.map(phrasePattern).join('|'));
  const wordsIn = (text: string) =>
    (text.match(anyWord) ?? []).map((word) => word.toLowerCase().replace(/(ies|e?s|[ey])$/, ''));
  return ({ title, tags, body }) => {
    const named = new Set(wordsIn(`${title} ${tags.join(' ')}`));
    const mentioned = titlesOnly || body.search(anyWord) < 0 ? [] : wordsIn(body.replace(reportLabels, ''));
    return mentioned.length === 0 ? named.size * 2 : named.size + new Set([...named, ...mentioned]).size;
  };
}

/** The word, and what it may be the plural of. */
function singulars(word: string): string[] {
  if (word.length < 4 || !/[^s]s$/.test(word)) return [word];
  return [word.slice(0, -1), word.replace(/ies$/, 'y').replace(/(?<=[sxz]|[cs]h)es$/, '')];
}
