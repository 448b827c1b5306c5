import type { ContractElement, Proposal } from '../../contract';
import { thingRuledOut } from '../../intent/negations';
import type { ResolvedIntentIR } from '../../intent/resolve-intent';
import { firstAllowed } from '../../intent/ruled-out';
import { subjectName } from '../../intent/subject';
import { pictured, surroundings } from '../../intent/surroundings';
import type { VideoCapabilities } from './guide';

/** The first frame is given, so the prompt is to describe motion only. */
export const hasStartImage = ({ coordinates, request }: ResolvedIntentIR) =>
  Boolean(coordinates['input-images']) ||
  /\b(?:start(?:ing)?|first)[- ](?:image|frame)\b|\b(?:this|my|attached) (?:\w+ )?(?:photo|image|picture|still)\b/i.test(
    request,
  );

/** A proposal that holds only where some words were said, and cites them. */
function after(said: string, cue: RegExp, value: string): Proposal | undefined {
  const [words] = cue.exec(said) ?? [];
  return words ? { value, why: `follows from "${words}"` } : undefined;
}

const standIn = 'a lone tree on a hill';
const homemade = /\b(?:ugc|vlog|selfie|unboxing)\b/i;
const fixedView =
  /nothing else|only the \w+ (?:should )?moves?|time-?lapse|stop[- ]motion|cctv|security cam/i;
const travels =
  /\b(?:run|walk|driv|rac|rid|fly|flies|swim|surf|ski|skat|chas|gallop|sprint|sail|cycl)(?:s|es|n?ing|ming)\b/i;
const madeOfShapes = /\b(?:abstract|gradient|logo|typography|particles|motion graphics?|infographic)\b/i;

function camera(intent: ResolvedIntentIR, subject: string | undefined): Proposal | undefined {
  const { request, coordinates } = intent;
  const fixed = [
    after(request, /\bloop(?:s|ing|able)?\b/i, 'locked-off shot that ends on the frame it began with'),
    after(request, fixedView, 'locked-off shot'),
  ];
  const moving = [
    after(request, /\b(?:to|at|into) (?:the )?camera\b/i, 'steady medium close-up at eye level'),
    after(request, homemade, 'phone held at eye level'),
    after(pictured(intent), travels, `smooth tracking shot that keeps pace with ${subject ?? 'the action'}`),
    coordinates['action'] && {
      value: `steady shot that keeps ${subject ?? 'the action'} in frame`,
      why: 'the action supplies the movement',
    },
  ];
  const plain = [
    `slow push in${subject ? ` on ${subject}` : ''}`,
    `locked-off shot${subject ? ` of ${subject}` : ''}`,
  ];
  const why = 'the intent gives no camera';
  return firstAllowed(
    [...fixed, ...(hasStartImage(intent) ? [] : moving), ...plain.map((value) => ({ value, why }))],
    intent,
  );
}

function style(intent: ResolvedIntentIR): Proposal | undefined {
  const [text, why] = [pictured(intent), 'the intent gives no style'];
  return firstAllowed(
    [
      after(intent.request, homemade, 'natural phone footage'),
      after(text, madeOfShapes, 'clean motion graphics'),
      after(text, /\b(?:animated|animation|mascot)\b/i, 'stylized animation with clean shapes'),
      after(
        text,
        /\b(?:ad|advert|commercial|promo|product|our)\b/i,
        'crisp commercial footage, rich surface detail',
      ),
      after(
        text,
        /\b(?:dragon|wizard|monster|alien|robot|spaceship)s?\b/i,
        'cinematic, with lifelike visual effects',
      ),
      { value: 'photoreal live action, natural colour', why },
      { value: 'stylized animation with clean shapes', why },
    ],
    intent,
  );
}

/** A part that nothing in the person's words points to has no proposal, and is left to the model. */
export function promptProposals(said: ResolvedIntentIR): Record<string, Proposal | undefined> {
  const given = hasStartImage(said) ? undefined : { value: standIn, words: [] };
  const intent = { ...said, coordinates: { subject: given, ...said.coordinates } };
  const subject = subjectName(intent);
  const { lighting, motion } = surroundings(intent);
  const stirs = subject && {
    value: `slight, natural movement in and around ${subject}`,
    why: 'the intent gives no action',
  };
  const moves = { action: firstAllowed([motion, stirs], intent), camera: camera(intent, subject) };
  if (hasStartImage(intent)) return moves;
  const sideLight = subject &&
    !said.coordinates['style'] && {
      value: `soft side light that separates ${subject} from the background`,
      why: 'the intent gives no hour, weather or place',
    };
  return {
    ...moves,
    subject: { value: standIn, why: 'the intent names no subject: replace this one' },
    lighting: firstAllowed([lighting, sideLight], intent),
    style: style(intent),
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
