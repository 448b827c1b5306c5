// Whether a word names the thing being built. The test is grammar, whose words are few, because
// the things that developers build around "agent", "flow" and "report" cannot be listed.

const anyOf = (words: string) => `(?:${words.trim().split(/\s+/).join('|')})`;

const determiner = anyOf('a an the our my your their its some one two three several each every all');
const link = anyOf(`that which who whose where when whenever what how so and or but to for of on in at by from
  with without using via over about into across per as like is are should will must can`);
/** Words that leave the kind of thing open, as "trading" or "checkout" do not. */
const plain =
  anyOf(`am are is would like just to need want trying going looking for please build building create
  creating make making add set setting up new simple small basic quick single custom internal automated scheduled
  daily weekly monthly quarterly annual`);

/** The subject opens the description, or follows a wish or a trigger. */
const leadIn =
  /^.*(?:\b(?:i|we)(?:['’]\w+)?|\b(?:let['’]s|help (?:me|us)|needs?|wants?)|\b(?:when|whenever|if) [^,]*,) /i;
const saysNothing = new RegExp(`^(?:(?:${determiner}|${plain}) )*`, 'i');
const endsAnotherPhrase = new RegExp(`(?:^| )(?:${link}|${determiner}) |[,.;:!?] |-$`, 'i');
/** In "report generator" and "flow editing tool" the phrase goes on; in "a report sorted by month" it is over. */
const endsPhrase = new RegExp(
  `^(?: ?[,.;:!?()–—]| - | ?$| (?:${link}|showing|answering|comparing|summari[sz]ing|\\w+(?:ing|ed) (?:${link}|${determiner}))(?![\\w-]))`,
  'i',
);

/**
 * Where the word between these texts heads the description's subject, the words that say what kind
 * it is: "trading " for "a trading agent that…", and "" for "we need an agent". Otherwise undefined.
 */
export function kindOfSubject(before: string, after: string): string | undefined {
  const kind = before.replace(leadIn, '').replace(saysNothing, '');
  return endsPhrase.test(after) && !endsAnotherPhrase.test(kind) ? kind : undefined;
}
