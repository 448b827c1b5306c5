// Which model a hand-off is for, and which pages speak for it.
import { SkfError } from '@skf/core/errors';
import type { ResolvedIntentIR } from '../../intent/resolve-intent';
import { builtIn, type GuideSnapshot } from '../../reference/snapshot';
import fable5 from './fallback/fable-5.md';
import general from './fallback/general.md';
import opus48 from './fallback/opus-4-8.md';
import opus5 from './fallback/opus-5.md';
import sonnet5 from './fallback/sonnet-5.md';
import { modelIn, pageFor, readGeneralPage, subjectOf, type Layout, type Model } from './guide';

const builtInGeneral = builtIn('claude-session', general);
export const fallback = [
  builtInGeneral,
  ...[opus5, opus48, sonnet5, fable5].map((text) => builtIn('claude-session', text)),
];

export interface Session {
  layout: Layout;
  model: Model;
  /** Why this model, where the person did not name it in full. */
  guess?: string;
  page?: GuideSnapshot;
}

function chooseModel(stated: string | undefined, [reference]: GuideSnapshot[], { models, identity }: Layout) {
  if (!stated) {
    const own = reference && subjectOf(reference);
    if (own) return { model: own, guess: 'the reference is its page' };
    const model = modelIn(identity?.text ?? '') ?? models[0] ?? { family: 'opus', version: '5' };
    return { model, guess: 'no model was named, and the guide uses this one' };
  }
  const named = modelIn(stated);
  if (!named)
    throw new SkfError(
      `"${stated}" is no Claude model.`,
      'Name one like this: --model opus-5, sonnet-5, opus-4-8 or haiku-4-5.',
    );
  if (named.version) return { model: named };
  const [newest = named] = models
    .filter(({ family }) => family === named.family)
    .sort((a, b) => Number(b.version) - Number(a.version));
  return { model: newest, guess: 'the newest of that family in the guide' };
}

export function readSession(pages: GuideSnapshot[], { coordinates }: ResolvedIntentIR): Session {
  const layout = readGeneralPage(pages.find((page) => !subjectOf(page)) ?? builtInGeneral);
  const choice = chooseModel(coordinates['model']?.value, pages, layout);
  return { ...choice, layout, page: pageFor(choice.model, pages) };
}
