import type { ContractElement, Proposal } from '../../contract';
import { thingRuledOut } from '../../intent/negations';
import type { ResolvedIntentIR } from '../../intent/resolve-intent';
import { firstAllowed } from '../../intent/ruled-out';
import { pictured, sceneOf, subjectName } from '../../intent/scenes';
import type { VideoCapabilities } from './guide';

/** The first frame is given, so the prompt is to describe motion only. */
export const hasStartImage = ({ coordinates, request }: ResolvedIntentIR) =>
  Boolean(coordinates['input-images']) ||
  /\b(?:start(?:ing)?|first)[- ](?:image|frame)\b|\b(?:this|my|attached) (?:\w+ )?(?:photo|image|picture|still)\b/i.test(
    request,
  );

const standIn = 'a lone tree on a hill';

export function promptProposals(said: ResolvedIntentIR): Record<string, Proposal | undefined> {
  const proposedSubject = hasStartImage(said) ? undefined : { value: standIn, words: [] };
  const intent = { ...said, coordinates: { subject: proposedSubject, ...said.coordinates } };
  const scene = sceneOf(intent);
  const subject = subjectName(intent);
  const text = pictured(intent);
  const why = scene.kind
    ? `suits ${scene.kind} scene`
    : 'a plain default: the kind of scene was not recognised';
  const travels =
    /\b(?:run|walk|driv|rac|rid|fly|flies|swim|surf|ski|skat|chas|gallop|sprint|sail|cycl)(?:s|es?|n?ing|ming)?\b/i.test(
      text,
    );
  const isCasual = /\b(?:ugc|vlog|selfie|unboxing|to (?:the )?camera)\b/i.test(intent.request);
  const isStill =
    /nothing else|only the \w+ (?:should )?moves?|time-?lapse|stop[- ]motion|cctv|security cam/i.test(
      intent.request,
    );
  const byScale = {
    close: `close-up, slow orbit around ${subject}`,
    medium: `medium shot at eye level, slow push in on ${subject}`,
    wide: `wide shot, slow glide toward ${subject}`,
  };
  const move = firstAllowed(
    [
      isCasual && 'steady medium close-up at eye level',
      !isStill && travels && `smooth tracking shot alongside ${subject}`,
      !isStill && byScale[scene.scale],
      `locked-off shot of ${subject}`,
    ],
    intent,
  );
  const camera = move.replace(/ \w+ the subject$/, '');
  const isImagined = /\b(?:dragon|wizard|fairy|monster|alien|robot|spaceship|unicorn)s?\b/i.test(text);
  const style = firstAllowed(
    [
      /\b(?:ugc|vlog|selfie|unboxing)\b/i.test(intent.request) && 'natural phone footage',
      scene.scale === 'close' && 'crisp commercial footage, rich surface detail',
      isImagined && 'cinematic, with lifelike visual effects',
      'photoreal live action, natural colour',
      'stylized animation with clean shapes',
    ],
    intent,
  );
  const motion = {
    action: { value: firstAllowed([scene.motion, `${subject} moves slightly`], intent), why },
    camera: { value: camera, why: travels ? `${subject} is on the move` : why },
  };
  if (hasStartImage(intent))
    return {
      ...motion,
      camera: {
        value: firstAllowed([!isStill && 'slow push in', 'locked-off shot'], intent),
        why: 'it keeps the framing of the start image',
      },
    };
  return {
    ...motion,
    subject: { value: standIn, why: 'the intent names no subject: replace this one' },
    lighting: { value: firstAllowed([scene.lighting, `soft, even light on ${subject}`], intent), why },
    style: { value: style, why },
  };
}

// These models have no negative prompt, and tend to draw whatever is named.
const positives: [unwanted: RegExp, positive: string][] = [
  [/^(?:other |extra )(?:people|humans)$|^crowds?$/, 'nobody else in the frame'],
  [/^(?:people|humans?|persons?)$/, 'deserted surroundings'],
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
  const outdoors = sceneOf(intent).scale === 'wide';
  let cite: ContractElement['cite'];
  const worded = stated.words
    .filter((words) => !description.includes(words))
    .flatMap((words) => {
      const things =
        thingRuledOut(words)
          ?.toLowerCase()
          .split(/,? (?:n?or|and) (?:no )?|, /) ?? [];
      const rewrites = things.map((thing) => {
        const advised = guide.find(
          ({ unwanted, positive }) => unwanted === thing && (outdoors || !positive.includes('landscape')),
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
