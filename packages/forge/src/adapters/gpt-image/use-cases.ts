// What each kind of image usually needs. The guide says which slugs exist; this only recognises them.
import { pattern } from '../../intent/phrase';

export interface UseCase {
  slug: string;
  /** Recognises the slug by its explanation, should the guide rename it. */
  explained: RegExp;
  cue: RegExp;
  style?: string;
  /** `$` stands for the subject. */
  framing?: string;
  /** Graphics have no lighting. */
  flat?: boolean;
  constraints?: string;
}

export const words = (source: string) => pattern`\b${source}s?\b`;
const edit = (slug: string, explained: RegExp, cue: string, constraints: string): UseCase => ({
  slug,
  explained,
  cue: words(cue),
  constraints,
});

// The first row that fits wins, so the more particular come first.
export const useCases: UseCase[] = [
  edit(
    'text-localization',
    /translate/,
    'translate|locali[sz]e|(?:replace|change|fix) the (?:text|headline|words|title|typo)',
    'change only the text; keep the layout, typography and imagery unchanged',
  ),
  edit(
    'background-extraction',
    /cutout/,
    'cut ?out|cut .{1,30} out|transparent|remove the background(?! (?:people|noise))',
    'keep the subject and its edges unchanged; no halo or fringe',
  ),
  edit(
    'sketch-to-render',
    /drawing/,
    '(?:sketch|drawing|doodle|line art)\\b.{0,40} (?:into|to|as)',
    'keep the layout, proportions and perspective of the drawing; add no new elements',
  ),
  edit(
    'compositing',
    /merge/,
    'combine|merge|composite|(?:insert|put|place) .{1,60}(?:png|jpe?g|image \\d) (?:in|on)(?:to)?',
    'match lighting, scale and perspective; keep the base image otherwise unchanged',
  ),
  edit(
    'identity-preserve',
    /face/,
    'try[- ]on|(?:put|dress) (?:me|her|him)|same (?:face|person)|wear(?:ing)?|outfit',
    'keep the face, body shape and pose unchanged',
  ),
  edit(
    'lighting-weather',
    /season/,
    'relight|(?:make|turn|change) .{0,50}(?:night|winter|autumn|summer|sunset|dusk|snow\\w*|rain\\w*|foggy|overcast|golden hour|lighting|weather)',
    'change only the light and weather; keep the geometry, objects and camera angle unchanged',
  ),
  edit(
    'style-transfer',
    /reference style/,
    'restyle|in the style of|style of|into an? .{0,30}(?:painting|cartoon|anime|watercolou?r)',
    'keep the composition and subjects recognizable; add no new elements',
  ),
  edit(
    'precise-object-edit',
    /element/,
    'remove|replace|erase|swap|add|change|recolou?r',
    'change only what is requested; keep everything else unchanged',
  ),
  {
    slug: 'ui-mockup',
    explained: /interface/,
    cue: words(
      'ui|wireframe|dashboard|(?:app|login|settings|onboarding|home|checkout|mobile) screen|(?:settings|pricing|login|signup) page(?<!(?:for|on) (?:the|our|my) \\w+ page)|(?:app|website|page) mockup|mockup of .{0,30}(?:app|page|site)',
    ),
    style: 'high-fidelity product UI with realistic content',
    framing: 'the whole screen, straight on, on a consistent grid',
    flat: true,
    constraints: 'legible interface text; consistent spacing',
  },
  {
    slug: 'logo-brand',
    explained: /logo/,
    cue: words(
      '(?<!(?:with|and) (?:our|the|a|my) )logo|wordmark|monogram|emblem|favicon|app icon|brand mark',
    ),
    style: 'flat, vector-friendly mark built from simple shapes',
    framing: 'one mark, centered, with a generous margin',
    flat: true,
    constraints: 'a strong silhouette that reads at small sizes; no mockup',
  },
  {
    slug: 'scientific-educational',
    explained: /classroom/,
    cue: words(
      'anatomy|photosynthesis|mitosis|molecule|(?:water|life|carbon|krebs) cycle|cross[- ]section|textbook|biology|physics|chemistry|\\w+ graders?|for (?:\\w+ )?students|(?:plant|animal) cell|(?:human )?heart diagram',
    ),
    style: 'clean textbook illustration',
    framing: '$ large in the center, with labels on leader lines',
    flat: true,
    constraints: 'scientifically accurate; every label legible and correctly spelled',
  },
  {
    slug: 'productivity-visual',
    explained: /slide/,
    cue: words('slide|(?:pitch|slide) deck|(?:bar|pie|line|org|gantt) (?:chart|graph)|roadmap|kpi'),
    style: 'clean, flat business graphic',
    framing: 'one main visual with a clear hierarchy and wide margins',
    flat: true,
    constraints: 'legible labels; use only the figures given',
  },
  {
    slug: 'infographic-diagram',
    explained: /infographic/,
    cue: words('infographic|diagram|flow ?chart|timeline|schematic'),
    style: 'flat vector infographic with simple icons',
    framing: 'one clear reading order, with even spacing between the parts',
    flat: true,
    constraints: 'short, legible labels; invent no facts',
  },
  {
    slug: 'ads-marketing',
    explained: /campaign/,
    cue: words('(?<!\\d )ad|advert(?:isement)?|campaign|promo|flyer|billboard|sale|poster|tagline|thumbnail'),
    style: 'polished, high-contrast campaign visual',
    framing: 'one strong focal point, with clear space for copy',
    constraints: 'no third-party logos',
  },
  {
    slug: 'product-mockup',
    explained: /packaging/,
    cue: words(
      'product (?:shot|photo|image)|packshot|packaging|mockup|catalog(?:ue)?|merch|e-?commerce|(?:amazon|etsy|shop) listing|(?:image|shot|photo) of (?:an?|our) (?:\\w+ ){0,3}(?:bottle|sneaker|headphone|earbud|mug|watch|jar|can|bag)',
    ),
    style: 'clean product photography',
    framing: '$ in three-quarter view, fully in frame',
    constraints: 'true proportions and materials; no invented branding',
  },
  {
    slug: 'historical-scene',
    explained: /period/,
    cue: words(
      'historical|ancient|medieval|victorian|roman|renaissance|(?:in|circa) 1\\d{3}|1[0-9]\\d0s(?! style)|\\d+th[- ]century',
    ),
    style: 'realistic period reconstruction',
    framing: 'eye-level wide view that shows the setting',
    constraints: 'clothing, tools and buildings true to the period; nothing modern',
  },
  {
    slug: 'illustration-story',
    explained: /comics/,
    cue: words(
      "illustration|comic|(?:children'?s|kids'?|picture) book|storybook|cartoon|watercolou?r|fairy ?tale|manga|drawing|colou?ring (?:page|book)",
    ),
    style: 'warm illustration with clear shapes',
    framing: '$ as the focal point, with the setting readable around it',
  },
  {
    slug: 'stylized-concept',
    explained: /concept art/,
    cue: words(
      'concept art|3d|render|pixel[- ]art|sprite|isometric|low[- ]poly|fantasy|sci-?fi|cyberpunk|steampunk|anime|abstract|sticker|mascot|icon|painting|dragon|robot|spaceship|surreal|t-shirt design|lettering|typography|cover|pattern|texture',
    ),
    style: 'stylized digital art with bold, readable shapes',
    framing: '$ as the single focal point, with a clear silhouette',
  },
  {
    slug: 'photorealistic-natural',
    explained: /candid/,
    cue: words('photo(?:graph)?|photo-?real\\w*|realistic|candid|headshot|portrait of|dslr|\\d\\d ?mm'),
    style: 'natural photograph with real texture',
    framing: 'eye-level view with $ in sharp focus',
  },
];
