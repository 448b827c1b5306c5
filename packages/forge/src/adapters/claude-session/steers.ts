// Picks, from one model's page, the sample instructions that suit a request and do not contradict it.
import { pattern } from '../../intent/phrase';
import { type GuideSnapshot, type Passage } from '../../reference/snapshot';

const mostSteers = 5;
const longestSteer = 900;

const said = (source: string) => pattern`\b${source}`;
const unattended = said(
  String.raw`overnight|unattended|autonomous|while i(?:'m| am)? (?:away|asleep|sleep|out|gone)|(?:don't|do not|without) (?:ask|check in|stop)|won't be (?:around|here)`,
);
const consults = said(
  String.raw`(?<!n't |not |without )(?:ask me|ask (?:first|before)|check (?:in )?with me|wait for (?:me|my)|my approval|before you (?:change|start|touch|edit))|options|alternatives|trade-?offs|brainstorm`,
);
const readOnly = pattern`^(?:why|what|how|is|are|does|should|explain|review|audit|investigate|look into|find out|figure out|compare|summari[sz]e|assess)\b(?![^]*\b(?:and|then) (?:fix|implement|apply|patch))|\b(?:don't|do not) (?:change|fix|edit|modify|touch) (?:anything|it|any code)|\bread[- ]only|\bno (?:code )?changes`;
const detailed = said(
  String.raw`detail|thorough|in[- ]depth|exhaustive|comprehensive|verbose|long|step[- ]by[- ]step|walk me|\d{3,} words`,
);
const coding = said(
  'fix|bug|implement|add|build|patch|migrat|upgrad|debug|test|finish|renam|remov|updat|port',
);
const never = /(?!)/;

interface Topic {
  about: RegExp;
  /** The request must match this, where it is given. */
  when?: RegExp;
  unless?: RegExp;
}

// Matched against a sample with its heading. The first row that fits decides; a sample on no known topic is kept.
const topics: Topic[] = [
  {
    about:
      /thinking disabled|send.to.user|context.budget|ample context|tone_preference|self-correction|previous sessions/i,
    when: never,
  },
  { about: /memory system/i, when: said('memory system|lessons|keep notes|across sessions') },
  {
    about: /code review/i,
    when: said('review|audit|find bugs'),
    unless: said('only|just the|top \\w+|(?:skip|no|ignore) (?:the )?(?:nit|style|minor)'),
  },
  { about: /visual directions/i, when: said('(?:design|visual) (?:options|directions)') },
  {
    about: /front-?end|^design/i,
    when: said(
      'landing page|redesign|new (?:ui|page|site|dashboard)|(?:build|design) .{0,30}(?:ui|page|site|dashboard)',
    ),
    unless: said('existing|design system|brand|match|font|figma'),
  },
  { about: /\btone\b/i, when: said('warm|friendly|gentle|encouraging') },
  { about: /adds latency/i, when: said('quick|trivial|one-liner|typo') },
  {
    about: /multistep reasoning/i,
    when: said(
      'debug|root cause|why|race|deadlock|architect|design (?:an?|the)\\b|tricky|investigat|migrat|leak',
    ),
    unless: said('quick|trivial'),
  },
  {
    about: /subagent/i,
    when: said('parallel|across|every|all (?:the |our )?\\w+s\\b|monorepo|codebase'),
    unless: said('sub-?agents?|yourself|one (?:\\w+ )?at a time'),
  },
  {
    about: /deliverable length/i,
    when: said('docs|document|report|readme|write-?up|adr|rfc|guide|post|notes|summary'),
    unless: detailed,
  },
  { about: /operating autonomously|early stopping/i, when: unattended, unless: consults },
  { about: /readability when/i, when: unattended },
  { about: /your assessment/i, when: readOnly },
  { about: /pause for the user|enough information to act|overplanning|task scope/i, unless: consults },
  {
    about: /refactor/i,
    when: coding,
    unless: pattern`${said('refactor|clean|restructur|rewrit|abstraction|feature flag|backwards?[- ]compat|error handling|validation|fallback')}|${readOnly}`,
  },
  {
    about: /verbosity|response length|lead with the outcome\. your/i,
    unless: pattern`${detailed}|${unattended}`,
  },
  {
    about: /progress updates/i,
    unless: said(
      'updates? (?:me )?(?:after|every|as)|keep me (?:posted|updated)|narrat|silent|only (?:output|print|return|reply)',
    ),
  },
];

/** A page's sample instructions. One that has none is read by the first paragraph under each heading. */
function samplesOf({ passages }: GuideSnapshot): Passage[] {
  const inSection = passages.filter(({ section }) => section);
  const fenced = inSection.filter(
    (passage) => passage.type === 'code' && /^(text|markdown|xml|)$/.test(passage.language),
  );
  if (fenced.length > 0) return fenced;
  return inSection
    .filter(
      (passage, index) =>
        passage.type === 'paragraph' &&
        inSection[index - 1]?.type === 'heading' &&
        !passage.text.includes('reasoning_extraction'),
    )
    .map((passage) => ({ ...passage, text: `${passage.cite.heading}: ${passage.plain}` }));
}

/** Undefined where the page holds no guidance at all. */
export function chooseSteers(page: GuideSnapshot, request: string): Passage[] | undefined {
  const samples = samplesOf(page);
  if (samples.length === 0) return undefined;
  const suited = samples.flatMap((sample) => {
    // A long sample is a worked example, and one with [blanks] is a form.
    if (sample.text.length > longestSteer || /\[[^\]]+\](?!\()|\{\{/.test(sample.text)) return [];
    const { when, unless } =
      topics.find(({ about }) => about.test(`${sample.cite.heading}\n${sample.text}`)) ?? {};
    return (when?.test(request) ?? true) && !unless?.test(request)
      ? [{ sample, particular: Number(Boolean(when)) }]
      : [];
  });
  const chosen = suited.sort((a, b) => b.particular - a.particular).slice(0, mostSteers);
  return chosen.map(({ sample }) => sample).sort((a, b) => a.line - b.line);
}
