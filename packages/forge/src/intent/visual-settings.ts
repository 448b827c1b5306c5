// The settings of an image or a clip, such as its length and shape, as people word them.
import { number, toNumber } from './numbers';
import { findAll, hide, pattern, singleSpaced, without, type Match, type Phrase } from './phrase';
import type { Coordinates, Modality } from './resolve-intent';

export const medium = pattern`video|clip|footage|animation|image|picture|pic|photo|shot|reel|short|ad|poster|banner|thumbnail|wallpaper|loop|format|orientation|mode|frame|crop|aspect|ratio|version|b-?roll|teaser|promo|cover|illustration`;

interface Setting {
  id: string;
  only?: Modality;
  said: RegExp;
  value(match: Match): string;
  /** It tells an image model something too, so there the words stay where they are. */
  stays?: boolean;
  /** It counts only when nothing plainer was said. */
  weak?: boolean;
}

const first = ({ groups, text }: Match) => (groups[0] ?? text).toLowerCase();
const alone = (word: string) =>
  pattern`(?<=^|[,.;:!?\ue000] |\b(?:it|it's|be|in|and|but|not|wait|actually|also) )${word}(?= ?(?:$|[,.;!]|please|for|and|but|or|[\d\ue000]))`;
// "A town square" and "a portrait of her" are subjects; "a square clip" and "portrait," are shapes.
const shape = (word: string, before = medium) =>
  pattern`(?:\b${word} (?:format|orientation|mode)\b|\b${word}(?= (?:[\w-]+ ){0,2}${before}\b)|${alone(word)})`;
const ratio = (value: string, said: RegExp, rest?: Partial<Setting>): Setting => ({
  id: 'ratio',
  said,
  value: () => value,
  ...rest,
});
const platform = (names: string) => pattern`(?:\bfor (?:an? |my |our )?)?\b${names}\b`;
const hedge = pattern`(?:(?:about|around|roughly|like|maybe|exactly|only|just|lasting|lasts|at most|up to|max|no (?:more|longer) than|under|at least) |~){0,6}`;
const imageFile = pattern`(?<![\w./\\:~-])[\w./\\:~-]{1,200}\.(?:png|jpe?g|webp)\b`;
const saveAs = pattern`\b(?:save|write|export|output|name|call)(?:ed|d)?(?: it)?(?: as| to)? `;

const settings: Setting[] = [
  {
    id: 'duration',
    only: 'video',
    // Neither a moment in the clip ("after 3 seconds") nor a decade ("80s style") is its length.
    said: pattern`(?<!\b(?:after|at|first|last|final|every|every other|holds? for|pauses? for) |\d-|\d to )(?:\bfor )?${hedge}(?:(?:${number} ?(?:-|to|or) ?)?(${number})[- ]?(?:(min)(?:ute)?s?|sec(?:ond)?s?|(?<![5-9]0|\d{4})s(?! (?:style|look|retro|film|era)))|(half an?|an?) minute)\b(?:[- ]long| max| tops| or so| total)?`,
    value: ({ text, groups: [count, minutes, words] }) => {
      const seconds = count ? toNumber(count) * (minutes ? 60 : 1) : /half/i.test(words ?? '') ? 30 : 60;
      return String(/under/i.test(text) ? seconds - 1 : seconds);
    },
  },
  {
    id: 'size',
    said: pattern`(?:\b(?:at|in|size) )?\b(\d{2,5}) ?(?:x|×|by) ?(\d{2,5})(?: ?(?:px|pixels))?\b`,
    value: ({ groups }) => groups.join('x'),
  },
  {
    id: 'ratio',
    said: pattern`(?:\b(?:in|aspect ratio|ratio|aspect) )?(?<![\d:.]|\bat )(\d{1,2}(?:\.\d\d?)?|sixteen|nine|four|three|one)(?::| by |x(?=9\b|16\b))(2[01]|1\d|[1-9]|sixteen|nine|four|three|one(?<!one by one))\b(?! ?[ap]m|:| scale| meeting)(?: aspect)?(?: ratio| format)?`,
    value: ({ groups }) => groups.map((side) => toNumber(side ?? '')).join(':'),
  },
  ratio('9:16', shape('vertical')),
  ratio('9:16', shape('portrait', /video|clip|poster/)),
  ratio('1:1', shape('square')),
  ratio('21:9', pattern`\bultra[- ]?wide(?![- ](?:angle|lens|shot))\b|\bcinemascope\b`),
  ratio(
    '16:9',
    pattern`\bwidescreen\b|${shape('horizontal')}|${shape('landscape', /video|clip|poster|banner/)}`,
  ),
  ratio(
    '9:16',
    platform(
      'tik ?tok|(?<=for )reels|(?:insta(?:gram)?|ig) (?:story|stories|reels?)|youtube shorts?|phone wallpaper',
    ),
    { weak: true, stays: true },
  ),
  ratio('16:9', platform('youtube(?! short)|desktop wallpaper'), { weak: true, stays: true }),
  { id: 'resolution', said: /(?:\b(?:in|at) )?\b(\d{3,4}p|[248]k)\b(?: resolution)?/, value: first },
  { id: 'quality', only: 'image', said: /\b(low|medium|high)[- ]quality\b/, value: first },
  {
    id: 'output-file',
    only: 'image',
    said: pattern`${saveAs}(${imageFile})`,
    value: ({ groups }) => groups[0] ?? '',
  },
  {
    id: 'input-images',
    said: pattern`(?:\b(?:animate|from|using|with|starting|start|ending|end|on|image|frame):? ){0,4}(${imageFile})`,
    value: ({ groups }) => groups[0] ?? '',
    stays: true,
  },
  {
    id: 'format',
    only: 'image',
    said: pattern`(?:${saveAs}|\b(?:as|in) )?(?:\ban? )?(?<![\w.])(png|jpe?g|webp)\b(?: format| file)?`,
    value: (match) => first(match).replace('jpg', 'jpeg'),
  },
  {
    id: 'count',
    only: 'image',
    said: pattern`(?:\b(?:give me|make|generate|i need) )?(${number}) (?:different )?(?:variants?|variations?|versions|options|alternatives|takes)\b(?: (?:of|for)\b)?`,
    value: (match) => String(toNumber(first(match))),
  },
  {
    id: 'background',
    only: 'image',
    said: pattern`\btransparent (?:background|backdrop|bg)\b|${alone('transparent')}|\btransparent(?= (?:png|logo|icon|sticker|sprite|cutout)|\s*$)|\b(?:no|without(?: an?y?)?) (?:background|bg)(?= ?(?:$|[,.;]|and))|\balpha channel\b|\b(?:with )?transparency\b|\bremove the background(?= ?(?:$|[,.;]|from|of|in|and (?:keep|make it transp)))|\bbackground transparent\b`,
    value: () => 'transparent',
    stays: true,
  },
];

const ruledOut = /\b(?:not|no|never|don't (?:want|make|use)(?: it)?|instead of|rather than) (?:an? |in )?$/i;

/** The settings that were given, and the rest of the text. Of two values the later one counts. */
export function takeSettings(whole: Phrase, modality: Modality): Coordinates & { rest: Phrase } {
  const found = new Map<string, { value: string; text: string; start: number }[]>();
  let unread = whole;
  const taken: Match[] = [];
  // "Not vertical" sets nothing, and stays in the text as something ruled out.
  const isWanted = ({ start }: Match) => !ruledOut.test(whole.bare.slice(Math.max(0, start - 30), start));
  for (const { id, only = modality, said, value, stays, weak } of settings) {
    const matches = only === modality ? findAll(unread, said).filter(isWanted) : [];
    if (matches.length === 0) continue;
    if (!weak || !found.has(id))
      found.set(id, [
        ...(found.get(id) ?? []),
        ...matches.map((match) => ({ ...match, value: value(match) })),
      ]);
    if (stays && modality === 'image') continue;
    // In "make logo.png explode", the file is what the sentence is about.
    taken.push(
      ...matches.filter(
        ({ text, groups, end }) =>
          id !== 'input-images' || text !== groups[0] || !/^ \w/.test(whole.bare.slice(end, end + 2)),
      ),
    );
    unread = hide(unread, matches);
  }
  const result: Coordinates = { coordinates: {}, conflicts: [] };
  for (const [id, matches] of found) {
    const values = matches.sort((a, b) => a.start - b.start).map(({ value }) => value);
    const words = matches.map(({ text }) => text);
    const isList = id === 'input-images';
    result.coordinates[id] = {
      value: isList ? [...new Set(values)].join(', ') : (values.at(-1) ?? ''),
      words,
    };
    if (!isList && new Set(values).size > 1) result.conflicts.push({ coordinate: id, words });
  }
  const rest = without(
    whole,
    taken.sort((a, b) => a.start - b.start),
  );
  return { ...result, rest: singleSpaced(rest) };
}
