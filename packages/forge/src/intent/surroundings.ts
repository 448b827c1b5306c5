// The light and motion that follow from the hour, weather or place that the person named.
// Nothing is inferred from the subject: a cottage of grandma's is no portrait.
import { pattern, phrase, remove } from './phrase';
import type { ResolvedIntentIR } from './resolve-intent';
import { preposition } from './visual-words';

type Row = [cue: string, lighting: string, motion?: string];

/** A noun counts as a place only where something is in it or at it, and not in "in a forest green coat". */
const at = (places: string) =>
  String.raw`(?<=\b(?:in|on|at|by|over|through|across|along|inside|around) (?:(?!of |with )[\w'-]+ ){0,3})(?:${places})s?(?! (?!(?:${preposition.source}|an?|the|\w+(?:ing|ed|s))\b)[a-z])`;

// The first row that fits gives the light, and the first with a motion gives that.
// prettier-ignore
const rows: Row[] = [
  ['(?:white|plain|grey|gray) (?:background|backdrop|bg)', 'bright, even studio light'],
  ['underwater|coral reef', 'blue-green light shafts rippling down from the surface', 'particles drift in the current'],
  ['(?:in|outer) space|in orbit|on the moon', 'hard light from one distant sun, deep black shadows'],
  [at('(?:camp|bon)fire|fireplace|candle'), 'flickering amber glow against deep shadow', 'the flames flicker'],
  ['night|midnight', 'pools of light against deep blue darkness'],
  ['dark(?= (?:and|room|street|alley|forest|\\w+way)|,|$)|dim|gloomy|moody|creepy|spooky|haunted|horror', 'low-key light from one side, with deep shadows'],
  ['(?:thunder)?storm|stormy', 'cold grey storm light', 'clouds race overhead in gusting wind'],
  [`${at('rain')}|rainy|raining`, 'cool overcast light reflected in wet surfaces', 'rain falls steadily and ripples spread'],
  ['fog|foggy|mist|misty|smoky|hazy', 'soft light diffused by the haze', 'the haze drifts slowly through the frame'],
  ['morning', 'soft, low morning light'],
  ['evening', 'warm, fading evening light'],
  ['cloudy', 'soft, flat light under cloud'],
  [at('stage|concert|club'), 'spotlights cutting through haze'],
  [at('kitchen|(?:bed|class)?room|office|desk|cafe|library|workshop|gym|shop|bakery|sofa|couch|table|counter|window(?:sill)?'), 'soft window light from one side'],
  [`${at('snow|winter')}|snowy`, 'low winter sun, soft blue shadows', 'fine snow drifts through the air'],
  ['sunny|summer|midday', 'clear, bright daylight'],
  [at('desert|dune|canyon'), 'low raking sun with long shadows', 'wind lifts thin trails of dust'],
  [at('ocean|sea|beach|coast|lake|river|harbou?r'), 'low sun glinting off the water', 'the water rolls gently'],
  [at('forest|woods|jungle|garden|park'), 'dappled sunlight filtering through leaves', 'leaves sway in a light breeze'],
];

/** What is pictured, less what was ruled out or is quoted. */
function pictured({ coordinates }: ResolvedIntentIR): string {
  const { subject, action, description, text } = coordinates;
  const said = subject ? `${subject.value} ${action?.value ?? ''}`.trim() : (description?.value ?? '');
  const unlettered = (text?.words ?? []).reduce((rest, words) => rest.replace(words, ''), said);
  return remove(phrase(unlettered), /\b(?:no|not|without) \w+(?: \w+)?/).bare;
}

export function surroundings(intent: ResolvedIntentIR) {
  const text = pictured(intent);
  const fitting = rows.flatMap(([cue, lighting, motion]) => {
    const [word] = pattern`\b${cue}\b`.exec(text) ?? [];
    return word ? [{ lighting, motion, why: `follows from "${word}"` }] : [];
  });
  const [lit, moving] = [fitting[0], fitting.find(({ motion }) => motion)];
  return {
    lighting: lit && { value: lit.lighting, why: lit.why },
    motion: moving?.motion ? { value: moving.motion, why: moving.why } : undefined,
  };
}
