// The kinds of reply that mean the same at every question. Each must be the whole reply, unless it says otherwise.

/** In lower case, without quotes, emphasis or closing punctuation. */
export const normalised = (reply: string) =>
  reply
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/^[\s"'`*(]+|[\s"'`*).!]{1,20}$/g, '');

const kind = (pattern: string) => {
  const whole = new RegExp(`^(?:${pattern})\\??$`, 'u');
  return (reply: string) => whole.test(normalised(reply));
};

const assent =
  "y|yes|yeah|yep|yup|ok|okay|k|sure|fine|right|true|alright|good|sounds good|that's right|please|응|ㅇㅇ|네";

export const isStop = kind('stop|cancel');
export const isRestart = kind('restart');
export const isSkip = kind('skip');
export const isConfirm = kind('confirm|confirmed');
export const isReject = kind('reject|no|n|different');
/** Said too easily to count as a confirmation. */
export const isAssent = kind(`(?:${assent})(?:[, ]+(?:${assent})){0,3}`);
export const isUnsure = kind(
  "|\\?*|-+|idk|dunno|tbd|unknown|unsure|no idea|no clue|(?:i am |i'm )?not sure|(?:i )?(?:don'?t|do not) know|(?:i )?(?:can'?t|cannot) (?:say|answer)|몰라",
);
export const isDepends = kind('(?:it |that )?depends(?: on .*)?');
export const isDeferral = kind(
  "you (?:choose|decide|pick)(?: .*)?|(?:it'?s )?up to you|your (?:call|choice)|(?:what|which) (?:do|would) you .*",
);
export const isFenceSitting = kind(
  "both|either|neither|later|maybe|whatever|whichever|(?:it )?doesn'?t matter",
);

/** Whether a reply to an open question says anything. */
export const saysSomething = (reply: string) =>
  /[\p{L}\p{N}]/u.test(reply) &&
  ![isAssent, isConfirm, isReject, isSkip, isUnsure, isDepends, isDeferral, isFenceSitting].some((is) =>
    is(reply),
  );

export const isSame = (one: string, other: string) => normalised(one) === normalised(other);

/** The proposal after "yes, but change X to Y", or undefined for any other reply. */
export function corrected(proposal: string, reply: string): string | undefined {
  const [, from, to] = /^(?:yes,? but )?change "?(.+?)"? to "?(.+?)"?\.?$/i.exec(reply) ?? [];
  return from && to && proposal.includes(from) ? proposal.replaceAll(from, () => to) : undefined;
}
