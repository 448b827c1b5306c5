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

interface Hit {
  decision: Decision;
  score: number;
  /** Within one day, the last written is the newest. */
  order: number;
}

const newestFirst = ({ decision: a, order }: Hit, { decision: b, order: otherOrder }: Hit) =>
  a.date === b.date ? otherOrder - order : a.date < b.date ? 1 : -1;
const bestFirst = (a: Hit, b: Hit) => b.score - a.score || newestFirst(a, b);

/**
 * The decisions, from the log and the harnish records, that share most words with the query.
 * They come newest first, as a later one may overrule an earlier.
 */
export function searchDecisions(root: string, query: string, options: SearchOptions = {}): Recalled {
  const { limit = 5, titlesOnly = false } = options;
  const { decisions: logged, warnings } = readDecisionLog(root);
  const relevance = relevanceTo(query);
  let best: Hit[] = [];
  let order = 0;
  for (const source of [logged, readHarnish(root, warnings)]) {
    for (const decision of source) {
      const body = titlesOnly ? '' : decision.body;
      const hit = { decision, score: relevance(decision, body), order: order++ };
      const last = best[limit - 1];
      if (hit.score === 0 || (last && bestFirst(hit, last) > 0)) continue;
      // Labels can only have raised the score, so only a contender is scored again without them.
      hit.score = relevance(decision, body.replace(reportLabels, ''));
      best = [...best, hit].sort(bestFirst).slice(0, limit);
    }
  }
  const untold = warnings.splice(mostWarnings).length;
  if (untold > 0) warnings.push(`${untold} more lines of past decisions have faults.`);
  const close = best.filter(({ score }) => score * 3 > (best[0]?.score ?? 0));
  return { decisions: close.sort(newestFirst).map(({ decision }) => decision), warnings };
}

/** Each word of the query counts twice in a title or tag, and once in a body. */
function relevanceTo(query: string): (decision: Decision, body: string) => number {
  const forms = keywords(query).slice(0, mostKeywords).flatMap(singulars);
  if (forms.length === 0) return () => 0;
  const anyWord = wholeWords(forms.map(phrasePattern).join('|'));
  const stem = (word: string) => word.toLowerCase().replace(/(ies|e?s|[ey])$/, '');
  const countOf = (words: string[]) => (words.length < 2 ? words.length : new Set(words.map(stem)).size);
  return ({ title, tags }, body) => {
    const named = `${title} ${tags.join(' ')}`.match(anyWord) ?? [];
    return countOf(named) + countOf([...named, ...(body.match(anyWord) ?? [])]);
  };
}

/** The word, and what it may be the plural of. */
function singulars(word: string): string[] {
  if (word.length < 4 || !/[^s]s$/.test(word)) return [word];
  return [word.slice(0, -1), word.replace(/ies$/, 'y').replace(/(?<=[sxz]|[cs]h)es$/, '')];
}
