// What usually lights and moves a kind of scene: the source of proposals that fit the subject.
import { pattern, phrase, remove } from './phrase';
import type { ResolvedIntentIR } from './resolve-intent';
import { notAVerb, preposition } from './visual-words';

export interface Scene {
  /** Undefined where no word of the intent tells the kind of scene. */
  kind?: string;
  lighting: string;
  /** Motion that needs nothing of the subject. */
  motion: string;
  scale: 'close' | 'medium' | 'wide';
}

type Row = [name: string, cue: string, scale: Scene['scale'], lighting: string, motion: string];

// The first row that fits wins: weather and place decide the light before the subject does.
// prettier-ignore
const rows: Row[] = [
  ['an abstract', 'abstract|gradient|ink|fractal|particle', 'close', 'soft backlight that makes the forms glow', 'the forms slowly unfurl and fold into one another'],
  ['an underwater', 'underwater|reef|jellyfish|whale|shark|diver|octopus|aquarium', 'medium', 'blue-green light shafts rippling down from the surface', 'particles drift in the current and bubbles rise'],
  ['a space', 'outer space|in space|astronaut(?= float)|planet|galaxy|nebula|spaceship|space station|moon|mars|saturn', 'wide', 'hard light from one distant sun, deep black shadows', 'the stars slide slowly past'],
  ['a fire', '(?:camp|bon)?fire(?:place)?|candle|lava|volcano|blacksmith|dragon|lantern', 'medium', 'flickering amber glow against deep shadow', 'the glow flickers and embers drift upward'],
  ['a stage', 'concert|stage|jazz|nightclub|dj|band|theat(?:er|re)', 'medium', 'coloured spotlights cutting through haze', 'beams sweep through the haze'],
  ['a night', 'night|midnight|tunnel|neon|cyberpunk', 'medium', 'pools of warm lamplight against deep blue darkness', 'the lights shimmer as thin mist drifts past'],
  ['a stormy', 'storm|stormy|thunderstorm|lightning|tornado', 'wide', 'cold grey storm light with a bright break in the clouds', 'clouds race overhead in gusting wind'],
  ['a rainy', 'rain|rainy|raining|puddle|umbrella', 'medium', 'cool overcast light reflected in wet surfaces', 'rain falls steadily and ripples spread'],
  ['an eerie', 'haunted|abandoned|creepy|horror|ghost|fog|foggy|misty?|cave|dungeon|spooky', 'medium', 'dim, cold light diffused by haze', 'haze creeps slowly through the frame'],
  ['a winter', 'snow|snowy|winter|glacier|arctic|ski(?:er|ing)?|snowboarder|penguin', 'medium', 'low winter sun, soft blue shadows', 'fine snow drifts through the air'],
  ['a desert', 'desert|dune|canyon|savann?ah?', 'wide', 'low raking sun with long shadows', 'wind lifts thin trails of dust'],
  ['a waterside', 'ocean|sea|beach|sandcastle|waves|coast|cliff|lighthouse|surfer|lake|river|harbou?r|boat|sailboat|ship|waterfall', 'wide', 'low sun glinting off the water', 'the water rolls and glitters under drifting clouds'],
  ['a woodland', 'forest|woods|jungle|garden|tree|park|flower|meadow', 'medium', 'dappled sunlight filtering through leaves', 'leaves sway in a light breeze'],
  ['an open-air', 'mountain|valley|field|hill|castle|farm|island|landscape|village|vineyard|sky|highway|road', 'wide', 'early sun from the side, with light haze in the distance', 'cloud shadows sweep slowly across the land'],
  ['a city', 'city|street|skyline|alley|market|downtown|rooftop|bridge|traffic|station|skateboarder|car|motorcycle', 'medium', 'late-afternoon sun slanting between buildings', 'light and shadow shift as the street moves behind'],
  ['a cold drink or dessert', 'iced?|cold brew|cocktail|beer|soda|lemonade|smoothie', 'close', 'bright backlight that sparkles on every surface', 'droplets of condensation slide slowly down'],
  ['a hot food or drink', 'coffee|espresso|latte|tea|ramen|soup|pizza|burger|steak|pasta|bread|pancake|noodle', 'close', 'warm side light that brings out texture', 'steam curls slowly upward'],
  ['a product', 'product|bottle|perfume|sneaker|shoe|watch|headphone|earbud|phone|jar|mug|packaging|lipstick|ring|serum|cake|logo', 'close', 'large softbox from one side, with a thin rim light on the edges', 'a highlight glides across the surface'],
  ['an indoor', 'kitchen|room|bedroom|office|desk|cafe|café|library|studio|workshop|gym|shop|store|bakery|lab|classroom|sofa|couch|table|counter|chef|barista|laptop|window|windowsill', 'medium', 'soft window light from one side', 'dust motes drift through the light'],
  ['a portrait', 'woman|man|girl|boy|person|child|kid|toddler|baby|guy|people|face|portrait|headshot|couple|dancer|grandma|grandpa', 'medium', 'soft key light on the face, gentle falloff behind', 'small natural movements: a breath, a blink, a slight turn of the head'],
  ['an animal', 'dog|puppy|cat|kitten|fox|bird|horse|deer|wolf|bear|owl|lion|tiger|rabbit|retriever|corgi|frog|panda|monkey|elephant|squirrel|duck', 'medium', 'warm backlight that outlines the animal', 'it breathes, blinks and slowly turns its head'],
];

const scenesIn = (text: string) => rows.filter(([, cue]) => pattern`\b${cue}s?\b`.test(text));

// A word about the light outranks the place: a dark street is not sunlit.
const lights: [cue: RegExp, lighting: string][] = [
  [
    /\b(?:dark|dim|gloomy|moody|shadowy)\b(?! (?:hair|blue|green|red|brown|grey|gray|chocolate|mode|wood))/i,
    'low-key light from one side, with deep shadows',
  ],
  [/\b(?:white|plain|seamless|grey|gray) (?:background|backdrop)/i, 'bright, even studio light'],
  [/\b(?:sunny|bright|summer|midday)\b/i, 'clear, bright daylight'],
  [/\bmorning\b/i, 'soft, low morning light'],
  [/\bevening\b/i, 'warm, fading evening light'],
  [/\b(?:cloudy|grey sky|gray sky)\b/i, 'soft, flat light under cloud'],
];

/** What is pictured, less what was ruled out or is quoted. */
export function pictured({ coordinates }: ResolvedIntentIR): string {
  const { subject, action, description } = coordinates;
  const text = subject ? `${subject.value} ${action?.value ?? ''}` : (description?.value ?? '');
  const unlettered = (coordinates['text']?.words ?? []).reduce(
    (rest, words) => rest.replace(words, ''),
    text,
  );
  return remove(phrase(unlettered), /\b(?:no|not|without) \w+(?: \w+)?/).bare;
}

export const unnamed = 'the subject';

/** A short name for the subject: "the red fox" for "a photo of a red fox curled in the snow". */
export function subjectName({ coordinates }: ResolvedIntentIR): string {
  const artwork = pattern`\b(?:photo(?:graph)?|image|picture|shot|illustration|painting|drawing|render|portrait|video|clip|view|poster|banner|ad|spin|icon|sprite|sticker|mockup|close-?up|time-?lapse|footage|thumbnail|wallpaper|logo|infographic|diagram|cover|art|screen|slide|card|headshot|sketch|wireframe|post|chart|design|flyer|header|watercolou?r|page)s?`;
  const frame = pattern`^.{0,80}?${artwork}(?: for [^,:.]{1,60})?(?: (?:of|showing|featuring|with(?= an? ))|:) `;
  const end = pattern` (?:${preposition}|(?<!\b(?:an?|the) )(?:[a-z]{3,}ed|(?!${notAVerb}\b)[a-z]{2,}ing|wearing|but))\b|(?<=[a-z]{2}[^\Wsu]s) |[,.:;(\ue000]`;
  const [name = ''] = phrase(coordinates['subject']?.value ?? '')
    .bare.replace(frame, '')
    .split(end);
  const words = name
    .replace(/^(?:(?:an?|the|some|my|our|this) )?(?:\w+'s )?/i, '')
    .trim()
    .split(' ');
  // Without an article, only a word that is known to name a thing can be trusted to.
  const isThing =
    coordinates['action'] !== undefined ||
    /^(?:an?|the|my|our|two|three) /i.test(name) ||
    scenesIn(name.replace(/.* /, '')).length > 0;
  const isName =
    isThing &&
    words.length <= 4 &&
    !pattern`${artwork}$|^(?:|it|s?he|they|some\w+|pov|make .*|use .*)$`.test(name.trim());
  return isName ? `the ${words.join(' ')}` : unnamed;
}

export function sceneOf(intent: ResolvedIntentIR): Scene {
  const text = pictured(intent);
  const subject = subjectName(intent);
  const [kind, , placeScale, lighting, motion] = scenesIn(text)[0] ?? [
    undefined,
    '',
    'medium',
    `soft directional light from one side, separating ${subject} from the background`,
    `the light shifts slowly across ${subject}`,
  ];
  // A person on a beach is framed as a person.
  const scale = scenesIn(subject).at(-1)?.[2] ?? placeScale;
  return { kind, lighting: lights.find(([cue]) => cue.test(text))?.[1] ?? lighting, motion, scale };
}
