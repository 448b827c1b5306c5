// The words in which people describe a picture, by the facet that they describe.
// V8 copies a group that repeats up to three times, which makes these slow to compile: allow more.
import { pattern } from './phrase';

export const colour = pattern`red|orange|yellow|green|blue|purple|violet|pink|teal|cyan|magenta|brown|black|white|gr[ae]y|gold|silver|navy|cream|beige|coral|mint|amber|turquoise|indigo|ochre|terracotta`;

const manner = pattern`very|really|super|slow(?:ly)?|fast|quick|smooth|gentle|subtle|steady|shaky|sweeping|dramatic|extreme|tight|low|high|wide|long|single|continuous`;
const direction = pattern`in|out|up|down|left|right|back|forwards?|backwards?|around|away`;
const move = pattern`dolly|dollies|dollying|zoom(?:s|ing)?|orbit(?:ing)?(?= shot| around|$)|whip[- ]pan|fly-?(?:over|through)|push-in|pull-(?:back|out)|rack focus`;
const ambiguousMove = pattern`pan|tilt|push|pull|crane|truck|arc|orbit|track`;
const framing = pattern`
  close[- ]?ups?|macro|top[- ]down|bird'?s[- ]eye(?: view)?|eye[- ]level|(?:low|high|wide|dutch)[- ]angle|over[- ]the[- ]shoulder|first[- ]person|pov|fpv|
  hand-?held|shaky cam(?:era)?|steadicam|gimbal|locked[- ]off|tripod|fish-?eye|telephoto|\d{2,3} ?mm(?! film)(?: lens)?|shallow (?:depth of field|focus)|bokeh|aerial|isometric|flat[- ]lay|
  from (?:above|below|behind|the side)(?! (?:the|an?)\b)|full[- ]body|cent(?:er|r)ed|symmetrical|rule of thirds|
  (?:negative|empty|copy|blank|white) space(?: (?:on|at|for|to) (?:the |a )?\w+){0,2}|leave (?:some )?(?:room|space) .{1,80}|(?:room|space) (?:(?:on|at) the \w+ )?for (?:the |a )?(?:\w+ )?(?:headline|text|copy|title)(?: (?:on|at) the \w+)?|
  (?:drone|tracking|crane|static|wide|medium|establishing|overhead|follow|side|front|three-quarter|fixed) (?:shot|view|camera|footage)|overhead$|^drone$|^static$|^wide$`;
const tone = pattern`very|soft|hard|harsh|warm|cool|cold|bright|dim|dark|low|natural|dramatic|moody|cinematic|diffused?|volumetric|golden|early|late|morning|evening|afternoon|window|studio|rim|side|neon|ambient|flat|even|flickering|dappled|fluorescent|winter|candle|${colour}`;
const look = pattern`very|clean|simple|bold|cute|soft|loose|flat|gritty|vintage|retro|modern|dark|detailed|grainy|(?:19|20)?[2-9]0'?s`;

/** In order of precedence: what one facet has claimed, the next does not see. */
export const facets = {
  camera: pattern`\bwe (?:\w+ly )?(?:follow|track|fly|move|pull|push|glide|rise|circle|pan)\b(?: (?:${direction}|it|him|her|them)\b)*|
    \bdrone \w+ing(?: ${direction})+\b|\b(?:the )?camera (?:\w+ly )?(?:(?:should|is|stays) (?:be )?\w+|\w+s|\w+ing|still|static|fixed|locked)(?: (?:${direction}|\w+ly))*\b|
    \b(?:${manner} ){0,6}(?:${move}(?:[- ]${direction})*|${ambiguousMove}[- ]${direction}(?<!(?:an?|the) (?:pan|truck|crane|track) \w+)(?= ?$| (?:on|to|towards?|from|over|across|slowly)\b)|${framing})(?: (?:shot|view|camera|lens|framing|composition))?\b|
    \b(?:slow|fast|quick|smooth|gentle|sweeping|360) ${ambiguousMove}\b`,
  lighting: pattern`\b(?:${tone} ){1,6}(?:light(?:ing|s)?(?! ${colour}| bulb)|glow|shadows|sun)\b|
    \b(?:${tone} ){0,6}(?:lighting|(?:sun|moon|candle|day|back|fire|lamp|spot|star)-?li(?:ght|t)|(?:golden|blue|magic) hour|overcast|god rays|chiaroscuro|(?:high|low)[- ]key|silhouetted?|neon(?:-lit)?)\b|
    \b(?:day|dawn|night) to (?:night|dusk|day)\b|\blit (?:only )?(?:by|from|with) .{1,60}|\b(?:at|by) (?:night|dawn|dusk|sunset|sunrise|noon|midnight|twilight)\b|\b(?:sunset|sunrise|night-?time|twilight|dusk|dawn)\b|^night$|
    \b(?:[\w-]+ )?(?:mood|atmosphere)\b|^(?:very |\w+ and )?(?:moody|cozy|cosy|eerie|gloomy|dreamy|dark|bright|sunny)(?: and \w+)?$`,
  style: pattern`\bin the style of .{1,80}|\b(?:looks?|feels?) like (?:an? |it).{1,80}|
    \b(?:${look} ){0,6}(?:cinematic|photo-?real(?:istic)?|(?:hyper-?)?realistic|documentary|anime|manga|cartoon(?:y|ish)?|claymation|stop[- ]motion|pixel[- ]art|watercolou?r|gouache|
    (?:oil|acrylic|digital) painting|(?:pencil|charcoal|ink) (?:sketch|drawing)|line[- ](?:art|drawing)|hand[- ]drawn|vector|3d(?: render(?:ed)?| animation)?|low[- ]poly|cel[- ]shaded|(?:film )?noir|vhs|home (?:video|movie)(?: from the \d+s)?|super ?8|\d\d ?mm film|film grain|
    black[- ]and[- ]white(?= ?$| film| photo| footage| video| clip| portrait| line)|monochrome|sepia|cyberpunk|steampunk|art (?:deco|nouveau)|minimal(?:ist(?:ic)?)?|comic[- ]book|woodcut|linocut|risograph|ukiyo-e|paper[- ]?cut|
    (?:low|high)[- ]fi(?:delity)?|wireframe|concept art|slow[- ]?mo(?:tion)?|time-?lapse|hyper-?lapse|(?:flat|editorial|children's book) (?:illustration|design))(?:[- ](?:style|look|feel|illustration|photo(?:graph)?|art))?\b|
    \b(?:(?!an? |the |in |same |and |with |to )[\w']+[- ]){1,2}(?:style|aesthetic|vibes?|look$|feel$)\b|^(?:${look} )?(?:flat|retro|vintage|gritty)$`,
  palette: pattern`#[\da-f]{6}\b|#[\da-f]{3}\b|\b(?:(?:pastel|muted|earthy?|warm|cool|neutral|vibrant|bright|brand|${colour})(?: and|,)? ){1,6}(?:colou?rs?|tones|palette|colou?r (?:palette|scheme))\b|\bpastels?\b|
    (?:^|\b(?:in|use|colou?rs are) )(?:(?:dark|light|deep|pale|forest|burnt) )?${colour}(?: (?:and|on|&) (?:\w+ )?${colour})?(?: only)?$`,
};

export const material = pattern`\b(?:(?:matte|glossy|brushed|polished|frosted|weathered|worn|rough) ){0,2}(?:ceramic|marble|leather|linen|velvet|concrete|chrome|brass|copper|steel|aluminium|aluminum|oak|walnut|wooden|porcelain|denim|wool|silk|kraft paper|\w+ texture)\b`;

export const motionVerb = pattern`
  (?:walk|run|jump|leap|spin|turn|dance|roll|fall|rise|flow|drift|float|swim|dive|drive|ride|race|pour|open|close|look|smile|laugh|say|speak|talk|wave|sit|stand|climb|throw|explode|melt|bloom|blow|burn|move|slide|glide|land|sway|eat|drink|play|sing|drip|appear|rotate|blink|whisper|shout|hit|break|lift|chase)s?|flies|fly|crash(?:es)?|splash(?:es)?`;

/** Words ending in "ing" that name a thing or a quality, and no action. */
export const notAVerb = pattern`\w*thing|morning|evening|building|ceiling|wedding|lightning|lighting|clothing|spring|string|during|viking|duckling|dumpling|pudding|earring|railing|living|dining|parking|landing|wearing|stunning|amazing|packaging|marketing|king|ring|wing|swing|sibling|frosting|icing|bedding|painting|drawing`;

export const preposition = pattern`in|on|at|with|of|for|by|under|over|near|beside|against|from|through|across|into|onto|inside|behind|above|below|during|along|down|up|around|between|towards?|that|which|who|while|as|to|and`;
