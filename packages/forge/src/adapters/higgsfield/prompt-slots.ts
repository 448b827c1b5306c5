import type { ContractElement, Proposal } from '../../contract';
import { thingRuledOut } from '../../intent/negations';
import { pattern, phrase } from '../../intent/phrase';
import type { ResolvedIntentIR } from '../../intent/resolve-intent';
import { firstAllowed } from '../../intent/ruled-out';
import { subjectName } from '../../intent/subject';
import { surroundings } from '../../intent/surroundings';
import type { VideoCapabilities } from './guide';

/** The first frame is given, so the prompt is to describe motion only. */
export const hasStartImage = ({ coordinates, request }: ResolvedIntentIR) =>
  Boolean(coordinates['input-images']) ||
  /\b(?:start(?:ing)?|first)[- ](?:image|frame)\b|\b(?:this|my|attached) (?:\w+ )?(?:photo|image|picture|still)\b/i.test(
    request,
  );

/** `$` stands for the subject. The first row that fits, and is not ruled out, is proposed. */
type Rule = [cue: string, value: string];

const always = '';
const homemade = 'ugc|vlog|selfie|unboxing';

const stillCameras: Rule[] = [
  ['loop(?:s|ing|able)?', 'locked-off shot that ends on the frame it began with'],
  ['nothing else|only the \\w+ (?:should )?moves?|time-?lapse|stop[- ]motion|cctv', 'locked-off shot'],
];
const travels = 'run|walk|driv|rac|rid|fly|fli|swim|surf|ski|skat|chas|gallop|sprint|sail|cycl';
const followingCameras: Rule[] = [
  ['(?:to|at|into) (?:the )?camera', 'steady medium close-up at eye level'],
  [homemade, 'phone held at eye level'],
  [`(?:${travels})(?:s|es|[nm]?ing)`, 'smooth tracking shot that keeps pace with $'],
];
const plainCameras: Rule[] = [
  [always, 'slow push in on $'],
  [always, 'locked-off shot of $'],
];

const styles: Rule[] = [
  [homemade, 'natural phone footage'],
  ['abstract|motion graphics?|(?<=^(?:\\S+ ){0,2})(?:gradient|logo|typography)', 'clean motion graphics'],
  ['animated|animation|mascot', 'stylized animation with clean shapes'],
  ['ad|advert|commercial|promo|product|our new', 'crisp commercial footage, rich surface detail'],
  ['(?:dragon|wizard|monster|alien|robot|spaceship)s?', 'cinematic, with lifelike visual effects'],
  [always, 'photoreal live action, natural colour'],
  [always, 'stylized animation with clean shapes'],
];

const standIn = 'a lone tree on a hill';

/** A part that nothing in the person's words points to has no proposal, and is left to the model. */
export function promptProposals(said: ResolvedIntentIR): Record<string, Proposal | undefined> {
  const isAnimating = hasStartImage(said);
  const given = isAnimating ? undefined : { value: standIn, words: [] };
  const intent = { ...said, coordinates: { subject: given, ...said.coordinates } };
  const { action, style, avoid } = said.coordinates;
  const subject = subjectName(intent);
  const text = (avoid?.words ?? []).reduce(
    (rest, words) => rest.replace(words, ''),
    phrase(said.request).bare,
  );
  const propose = (rules: Rule[], fromSurroundings?: Proposal) => {
    const fitting = rules.map(([cue, value]) => {
      const words = pattern`\b${cue}\b`.exec(text)?.[0];
      const named = value
        .replace(/ (?:on|of) \$$/, (aim) => (subject ? aim : ''))
        .replace('$', () => subject ?? 'the action');
      return (
        words !== undefined && { value: named, why: words ? `follows from "${words}"` : 'you did not say' }
      );
    });
    return firstAllowed([fromSurroundings, ...fitting], intent);
  };
  const { lighting, motion } = surroundings(intent);
  const following: Rule[] = action
    ? [...followingCameras, [always, 'steady shot that keeps $ in frame']]
    : followingCameras;
  const moves = {
    action: propose(subject ? [[always, 'slight, natural movement in and around $']] : [], motion),
    camera: propose([...stillCameras, ...(isAnimating ? [] : following), ...plainCameras]),
  };
  if (isAnimating) return moves;
  return {
    ...moves,
    subject: { value: standIn, why: 'the intent names no subject: replace this one' },
    lighting: propose(
      subject && !style ? [[always, 'soft side light that separates $ from the background']] : [],
      lighting,
    ),
    style: propose(styles),
  };
}

// These models have no negative prompt, and tend to draw whatever is named.
const positives: [unwanted: RegExp, positive: string][] = [
  [/^(?:other |extra )(?:people|humans)$|^crowds?$/, 'nobody else in the frame'],
  [/^(?:people|humans?|persons?)$/, 'an unpeopled scene'],
  [/^(?:text|captions?|subtitles?|watermarks?|titles?)(?: on[- ]screen)?$/, 'a frame free of lettering'],
  [/^(?:logos?|branding)$/, 'plain unbranded surfaces'],
  [/^(?:motion )?blur(?:ry)?$/, 'crisp focus'],
  [/^(?:too )?(?:camera )?shak(?:e|y|ing)(?: cam(?:era)?)?$/, 'a steady camera'],
  [/^cuts?$/, 'one continuous take'],
  [/^(?:sound|audio)$/, 'silent'],
];

/** What was ruled out, worded positively where that says the same. Anything else stays as it was said. */
export function exclusionSlot(
  intent: ResolvedIntentIR,
  guide: VideoCapabilities['positives'],
): ContractElement {
  const stated = intent.coordinates['avoid'];
  const slot = { id: 'avoid', label: 'Ruled out', stated, optional: true };
  if (!stated || stated.given) return slot;
  const description = intent.coordinates['description']?.value ?? '';
  let cite: ContractElement['cite'];
  const worded = stated.words
    .filter((words) => !description.includes(words))
    .flatMap((words) => {
      const things =
        thingRuledOut(words)
          ?.toLowerCase()
          .split(/,? (?:n?or|and) (?:no )?|, /) ?? [];
      const rewrites = things.map((thing) => {
        // "Uninhabited landscape" would put a kitchen outdoors.
        const advised = guide.find(
          ({ unwanted, positive }) => unwanted === thing && !positive.includes('landscape'),
        );
        cite ??= advised?.cite;
        return advised?.positive ?? positives.find(([unwanted]) => unwanted.test(thing))?.[1];
      });
      return rewrites.some(Boolean)
        ? things.map((thing, index) => rewrites[index] ?? `no ${thing}`)
        : [words];
    });
  const value = [...new Set(worded)].join('; ');
  const isReworded = worded.some((words) => !stated.words.includes(words));
  return {
    ...slot,
    cite,
    stated: { ...stated, value: value || stated.value },
    amendment: isReworded
      ? { value, why: 'worded positively, since these models have no negative prompt' }
      : undefined,
  };
}
