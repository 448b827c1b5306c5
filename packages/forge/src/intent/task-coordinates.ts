// Sorts the clauses of a task by what each is for. Every clause lands somewhere, in the person's own words.
import { number, toNumber } from './numbers';
import { findAll, join, pattern, remove, split, trim, type Phrase } from './phrase';
import type { Conflict, Coordinates } from './resolve-intent';

export const workVerb = pattern`add|audit|bring|build|bump|clean|clear|convert|create|cut|debug|dedupe|delete|document|drop|eliminate|extract|figure out|find(?: out)?|finish|fix|get|implement|improve|increase|investigate|lower|make|merge|migrate|move|optimi[sz]e|port|pull|raise|reduce|refactor|remove|rename|replace|reproduce|research|review|rewrite|shrink|simplify|speed|split|stabili[sz]e|support|swap|switch|tidy|update|upgrade|write`;

const check = pattern`tests?|specs?|suite|ci|build|lint|typecheck|tsc|benchmark|e2e|checks?|[\ue000]`;
const attempts = pattern`attempts?|tries|iterations?|rounds?|turns?`;
const givesUp = pattern`\b(?:blocked|stuck|stop|give up|bail|ask|tell me|let me know|ping me|report|escalate|leave a note)\b`;
const subject = pattern`(?:(?:you|we|it) (?:can|may|should|must|need to|have to) )?`;

/** How a clause opens when it is not about the outcome. The first row that fits wins. */
export const roles = {
  stop: pattern`^(?:${subject}(?:stop (?:after|if|when|and|at|once|before)|give up|bail|time-?box|(?:ask|tell|ping|check with) me (?:if|when|before|first)|let me know|ask (?:if|before|first))\b|
    (?:if|when|in case|after ${number})\b.{0,200}${givesUp}|
    (?:max(?:imum)?(?: of)?|at most|no more than|up to) ${number} ${attempts}$|${number} ${attempts} (?:max|at most|tops)|(?:don't |do not )?spend )`,
  verification: pattern`^(?:(?:as )?(?:verif(?:y|ied)|measured?|check(?:ed)?|prove[nd]?|confirm(?:ed)?|validated?|test(?:ed)?)(?: (?:it|this|that))? (?:by|with|using|via|against|on)\b|
    (?:verify|confirm)\b|according to\b|(?:it's |it is |you're |we're |you are )?(?:done|finished|success) (?:when|once|means|is|=)|
    (?:keep going |(?:don't|do not) stop |iterate |loop )?until\b|(?:run|use) .{1,120} to (?:verify|check|confirm|measure|prove)|
    (?:make sure |ensure )?.{0,80}${check}.{0,40} (?:must|should|has to|have to|needs? to) (?:all )?(?:pass|be green|succeed|exit|be clean)|
    .{0,80}(?:\ue000| --\w).{0,40} (?:must|should|has to|needs to) (?:print|report|return|show|find)|
    .{1,60} (?:must|should|has to) (?:report|find|show) (?:zero|no|0) |
    .{1,80} (?:must|should) .{1,60} (?:over|during|in|under) (?:an?|the) [\w -]{0,30}(?:run|test|benchmark)$|
    (?:make sure|ensure) .{0,80}${check}.{0,20} (?:pass|(?:is|are) green))`,
  iteration: pattern`^(?:(?:between|after) (?:each|every|iterations|attempts)\b|(?:start|begin) (?:with|from|by)\b|
    (?:(?:work|go|do(?: it)?|take it|change|try|\w+ them) )?(?:one [\w -]{1,30} (?:at a time|per \w+)|(?:a few|${number}) (?:\w+ )?at a time|one (?:at a time|by one)|(?<unit>\w+) by \k<unit>\b|in small)|
    (?:small |one )?commits? (?:after|per|as you|each|often)|small commits|re-?run .{1,80} (?:after|between) )`,
  boundaries: pattern`^(?:${subject}(?:(?:only|just) (?:touch|edit|chang|modify|work|us(?:e|ing))|only (?:in|inside|under|within|files)\b|
    (?:touch|edit|chang|modify|work|us)(?:e|ing)? only\b|stay(?:ing)? (?:in|inside|within)\b|stick to\b|
    (?:limit|restrict|confine|scope)(?:e?d)?(?: (?:the )?(?:changes|edits|work|it|yourself))? to\b|keep (?:the |all |your )?(?:changes|edits) (?:in|inside|within|to)\b)|
    (?:you (?:can|may) )?(?:change|touch|edit|modify) .{1,80} (?:but|and) nothing else$|[\w.@-]{1,60}/\S{0,80} only$|only [\w.@-]{1,60}/|scope(?: is|:))`,
  constraints: pattern`^(?:${subject}(?:(?:do not|don't|dont)(?! (?:know|think|understand|care|mind|remember|forget)\b)|never(?! (?:mind|\w+ly|on|in|when|\w+[^s]s)\b)|must not|avoid|no(?! (?:idea|clue|one|wait|rush|longer)\b| .{1,40} (?:is|are|was|appears?|shows?) (?!allowed))|without|
    (?:while )?(?:keep|preserv(?:e|ing)|maintain|retain|keeping|maintaining|retaining)|leave|stay (?:out|away)|hands off|(?:(?:you|we) )?(?:can't|cannot|may not|shouldn't) (?:add|change|touch|break|use|drop|switch|remove|upgrade|lose))\b(?!$)|
    .{1,80} (?:(?:must|should|has to|have to|needs? to) (?:not|never|stay|remain|keep|still)|mustn't|shouldn't|(?:can't|cannot) (?:change|break|regress|drop|go)|(?:is|are) off[- ]limits|stays? (?:the same|as|unchanged|green))\b)`,
};
const roleNames = Object.keys(roles) as (keyof typeof roles)[];
type Role = keyof typeof roles | 'outcome';

const change = pattern`break|chang|touch|add|regress|modify|alter|introduc|remov|delet|disabl|skipp|us|los|dropp|increas|rewrit|hurt|mak|affect|bump|upgrad|edit`;
const newClause = pattern`
  without (?:${change}ing|(?:any )?new|(?:\w+ ){0,3}(?:changes|regressions|bumps)|downtime)\b|while (?:keep|preserv|maintain|retain)ing\b|
  (?:as )?(?:verified|measured|confirmed) (?:by|with|using)\b|(?:only (?:touch|edit|chang)ing|(?:touching|using) only)\b|one [\w-]{1,20} at a time\b|(?<!\b(?:in|within|after|with|to|of) )(?:no more than|at most|max) ${number} ${attempts}$|
  (?:but|and) (?:please |also )?(?:don't|dont|do not|never|no|(?:you|we) (?:can't|cannot)|keep|leave|only|stay|stop (?:after|if|when|and)|if|verify|make sure)\b`;
const sentenceEnd = pattern`(?<!\be\.g|\bi\.e|\betc|\bvs| (?=!))[.;!]\s+|(?<=\?)\s+|\s?\n\s*`;
// A comma inside brackets, or after "if you get stuck", ends nothing.
const clauseEnd = pattern`(?<!(?:^|, |\band |\bbut )(?:if|when|after each|after every|between) [^,]{1,100}),\s(?![^()]{0,200}\))| [-–—]{1,2} |(?<!\bbut|\band|\bas) (?=${newClause})`;
const connective = pattern`^(?:(?:oh|and|but|also|then|please|so|obviously|ideally|just(?= (?:don|do not|keep|make|stop))|btw),? ){1,4}`;
const pleasantry = pattern`^(?:thanks?(?: you)?|thx|please|pls|ok(?:ay)?|oh|also|and|but|lol|cheers)!?$`;

interface Clause extends Phrase {
  role: Role;
}

function clausesOf(sentence: Phrase): Clause[] {
  const clauses: Clause[] = [];
  for (const piece of split(sentence, clauseEnd)) {
    const own = trim(remove(trim(piece), connective));
    if (!own.text || pleasantry.test(own.bare)) continue;
    const last = clauses.at(-1);
    // After "retry with backoff", "max 5 attempts" is about the code, and not about the agent.
    const isAboutRetries = /\bretr/i.test(last?.bare ?? '') && !givesUp.test(own.bare);
    const opened = roleNames.find(
      (role) => roles[role].test(own.bare) && !(role === 'stop' && isAboutRetries),
    );
    const startsWork = last?.role !== 'stop' && pattern`^${workVerb}\b`.test(own.bare);
    // What opens no clause of its own, such as the rest of a list, goes on with the one before.
    const goesOn =
      last && (opened ? opened === 'stop' && last.role === 'stop' : !startsWork || last.role === 'outcome');
    if (goesOn) Object.assign(last, trim(join([last, piece], piece.before)));
    else clauses.push({ ...own, role: opened ?? 'outcome' });
  }
  return clauses;
}

/** Two limits in one unit, of which the second corrects or contradicts the first. */
function conflictingLimits(task: Phrase): Conflict[] {
  const bound = pattern`\b(?:(under|below|less than|at most|max|within)|over|above|more than|at least|make (?:it|that)) (${number}) ?(ms|s|seconds|minutes|%|percent|kb|mb)(?!\w)`;
  const limits = findAll(task, bound).slice(0, 20);
  return limits.slice(1).flatMap((second, index) => {
    const first = limits[index] ?? second;
    const [[firstIsCap, a = '', unit], [secondIsCap, b = '', otherUnit]] = [first.groups, second.groups];
    if (unit !== otherUnit || toNumber(a) === toNumber(b)) return [];
    const between = task.bare.slice(first.end, second.end);
    const corrects = /\b(actually|wait|or rather|make (it|that)|i mean|scratch that)\b/i.test(between);
    const excludes = !firstIsCap !== !secondIsCap && toNumber(a) < toNumber(b) === Boolean(firstIsCap);
    return corrects || excludes ? [{ coordinate: 'outcome', words: [first.text, second.text] }] : [];
  });
}

export function taskCoordinates(task: Phrase): Coordinates {
  const clauses = split(task, sentenceEnd).flatMap(clausesOf);
  // "Keep the bundle under 200 kB" is the outcome when nothing else is.
  if (clauses[0] && !clauses.some(({ role }) => role === 'outcome')) clauses[0].role = 'outcome';
  // After a bare complaint, "they shouldn't show up" is what is wanted.
  const asksForWork = clauses.some(
    ({ role, bare }) => role === 'outcome' && pattern`\b${workVerb}\b|\d`.test(bare),
  );
  const wanted = clauses.find(({ role, bare }) => role === 'constraints' && /\bshould ?n[o']t\b/i.test(bare));
  if (wanted && !asksForWork) wanted.role = 'outcome';
  const coordinates: Coordinates['coordinates'] = {};
  for (const role of new Set(clauses.map((clause) => clause.role))) {
    const words = clauses.filter((clause) => clause.role === role).map(({ text }) => text);
    coordinates[role] = { value: words.join('; '), words };
  }
  return { coordinates, conflicts: conflictingLimits(task) };
}
