import { SkfError } from '@skf/core/errors';
import { pattern } from '../../intent/phrase';
import type { ResolvedIntentIR } from '../../intent/resolve-intent';
import { isRuledOut } from '../../intent/ruled-out';
import { subjectName } from '../../intent/subject';
import type { Slug } from './guide';
import { useCases, words, type UseCase } from './use-cases';

const asksForEdit = pattern`^(?:edit|retouch|remove|erase|replace|swap|translate|locali[sz]e|restyle|relight|recolou?r|cut out|combine|merge|change|add .{1,60} to (?:this|my|the|\S+\.\w+))\b|
  ^(?:make|turn|take|convert|put|place|insert|in|from|cut|fix|dress)\b.{0,40}(?:\b(?:this|these|my|attached)\b|\.(?:png|jpe?g|webp)\b)|
  ^\S+\.(?:png|jpe?g|webp)\b|^(?:put|dress) me\b|^(?:this|my|the attached) (?:photo|image|picture)`;
const onlyAReference = /\b(?:as (?:a |the )?(?:\w+ )?reference|for reference|inspired by|^make (?:an?|me) )/i;

const photographic =
  /photo|realis|cinematic|film|documentary|editorial|black.and.white|monochrome|sepia|noir|^minimal\w*$|vibe|vintage/i;

export const asksForPhoto = (said: string) => /\bphoto(?:graph)?\b|headshot|\blooks? real\b/i.test(said);

/** Each slug of the guide with what is known of it. One that is new is recognised by its own words. */
function recognised(taxonomy: Slug[], said: string) {
  const unlisted = useCases.filter(({ slug }) => !taxonomy.some((entry) => entry.slug === slug));
  return taxonomy.map((entry) => {
    const known =
      useCases.find(({ slug }) => slug === entry.slug) ??
      unlisted.find(({ explained }) => explained.test(entry.explanation));
    const cue = known?.cue ?? words(entry.slug.match(/[a-z]{4,}/g)?.join('|') ?? entry.slug);
    return {
      ...(known as Partial<UseCase>),
      ...entry,
      word: cue.exec(said)?.[0],
      rank: known ? useCases.indexOf(known) : -1,
    };
  });
}

export type ChosenUseCase = ReturnType<typeof chooseUseCase>;

/** The slug counts as stated only where it was named, or where the words point to it and to no other. */
export function chooseUseCase(said: string, intent: ResolvedIntentIR, taxonomy: Slug[]) {
  const given = intent.coordinates['use-case']?.value.toLowerCase();
  const all = recognised(taxonomy, said);
  const named = all.find(({ slug }) => (given ? slug === given : said.includes(slug)));
  const edits = asksForEdit.test(said) && !onlyAReference.test(said);
  const style = intent.coordinates['style']?.value;
  // Lettering with nothing to photograph is a design.
  const looksDrawn = style ? !photographic.test(style) : intent.coordinates['text'] && !subjectName(intent);
  const isDrawn = looksDrawn && !asksForPhoto(said);
  const clashes = (slug: string) =>
    (isDrawn && slug.includes('photo')) || (/photo|illustration/.test(slug) && isRuledOut(slug, intent));
  const fitting = all
    .filter((entry) => entry.edits === edits && !clashes(entry.slug))
    .sort((a, b) => a.rank - b.rank);
  const [best, second] = fitting.filter(({ word }) => word);
  const chosen = given ? named : (named ?? best ?? fitting.at(-1) ?? all[0]);
  if (!chosen)
    throw new SkfError(
      `"${given}" is no use case of the guide.`,
      `Choose from: ${all.map(({ slug }) => slug).join(', ')}.`,
    );
  const { slug: value, cite } = chosen;
  const word = named ? value : !second && best?.word;
  const why = second
    ? `"${best?.word}" suggests it; ${second.slug} would also fit`
    : 'no word of the intent picks a use case';
  return {
    ...chosen,
    filling: { cite, stated: word ? { value, words: [word] } : undefined, proposal: { value, why } },
  };
}
