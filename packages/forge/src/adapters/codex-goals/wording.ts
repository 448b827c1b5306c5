// Fits the person's own clauses behind the words that introduce each element of a goal.
import { asSentence, listed, pattern } from '../../intent/phrase';
import { roles, workVerb } from '../../intent/task-coordinates';

const ownOpening = (text: string) => text.replace(/^[A-Z](?=[a-z']+ )/, (capital) => capital.toLowerCase());

/** Things where every clause names one, and otherwise the clauses as they were said. */
function thingsOr(label: string, clauses: string[], role: RegExp, names: RegExp): string {
  const things = clauses.map((clause) => {
    const [, ...groups] = names.exec(clause) ?? [];
    return (
      groups.find(Boolean) ??
      (role.test(clause) || /^(do not|don.t|no|keep) /i.test(clause) ? undefined : clause)
    );
  });
  if (things.every((thing) => thing !== undefined)) return listed(things);
  return `${clauses.length > 1 ? `these ${label}s` : `this ${label}`}: ${clauses.map(ownOpening).join('; ')}`;
}

// "A goal that makes search fast" leaves "makes search fast".
const thirdPerson = pattern`^(?!build|update|review|port|document|support|audit|merge|upgrade|write|switch)(${workVerb})e?s(?= )`;
const evidence = pattern`^(?:as )?(?:(?:verif|measur|check|prove|confirm|validat|test)\w*(?: (?:it|this|that))? (?:by|with|using|via|against|on)|according to) (.+)|^(?:run|use) (.+) to (?:verify|check|confirm|measure)(?: it)?$`;
const preserved = pattern`^(?:(?:while )?(?:preserv|maintain|retain)\w*|without (?:breaking|regressing)|(?:don.?t|do not) (?:break|regress)) ((?:(?! or | and ).)+)$`;
const allowed = pattern`^(?:(?:use|using) (only .+)|only us(?:e|ing) (.+))`;
const editable = pattern`^(?:(?:you (?:can|may) )?(?:only|just) (?:touch|edit|chang|modify)\w*|(?:touch|edit|chang|modify)\w* only|stay\w* (?:in|inside|within)|only(?: work)? (?:in|inside|under|within)|(?:limit|restrict|scope)\w*(?: (?:the )?(?:changes|edits|it))? to) (.+)|^(\S+) only$|^only (\S+/.*)|^(?:you (?:can|may) )?(?:change|touch|edit|modify) (.+) (?:but|and) nothing else$`;

function boundaries(clauses: string[]): string {
  const places = clauses.map((clause) => editable.exec(clause)?.slice(1).find(Boolean));
  if (places.every((place) => place !== undefined)) return `only ${listed(places)}`;
  const things = thingsOr('limit', clauses, roles.boundaries, allowed);
  return /^only us/i.test(clauses[0] ?? '') && !things.startsWith('th') ? `only ${things}` : things;
}

const whenBlocked = pattern`^(?:if|when) (?:you(?:.re| are| get)? |it(?:.s| is| gets) )?(?:blocked|stuck),? (?:then |just )?((?!or |on |for |after |by ).+)`;

/** What the first clause says to do when blocked. "Stop after three tries" says only when. */
export const responseIn = ([first = '']: string[]) =>
  whenBlocked.exec(first)?.[1] ?? (/^stop and /i.test(first) || !roles.stop.test(first) ? first : undefined);

/** What to do when blocked, then each condition of the person's own as a sentence. */
function stop(clauses: string[]): string {
  const response = responseIn(clauses);
  const conditions = clauses.slice(response ? 1 : 0).map(asSentence);
  return [...(response ? [`${response}.`] : []), ...conditions].join(' ').replace(/\.$/, '');
}

export const wording: Record<string, ((clauses: string[]) => string) | undefined> = {
  outcome: (clauses) =>
    clauses
      .map((clause) => asSentence(clause.replace(thirdPerson, '$1')))
      .join(' ')
      .replace(/[.?!]+$/, ''),
  verification: (clauses) =>
    thingsOr('check', clauses, roles.verification, evidence).replace(
      /(?<=: |; )(?:(?:keep going |iterate |loop |(?:don.t|do not) stop )?until|(?:it.s |you.re |we.re )?done (?:when|once|means)) /gi,
      '',
    ),
  constraints: (clauses) =>
    thingsOr('rule', clauses, roles.constraints, preserved)
      .replace(/(?<=: |; )without (?=\w+ing\b)/gi, 'avoid ')
      .replace(/(?<=: |; )without (?:any )?/gi, 'no ')
      .replace(/(?<=: |; )(?:while )?keeping /gi, 'keep '),
  boundaries,
  iteration: (clauses) =>
    clauses
      .map((clause) =>
        ownOpening(clause)
          .replace(/^between iterations,? /, '')
          .replace(/^(?=one |(?:a few|\w+) (?:\w+ )?at a time|(\w+) by \1\b|in small)/, 'work '),
      )
      .join('; '),
  stop,
};
