// How each kind of task is usually proved, kept safe and worked through: the source of a goal's proposals.
import { pattern } from '../../intent/phrase';
import { topicOf } from '../../intent/topic';

export interface Playbook {
  kind: string;
  cue: RegExp;
  /** Its end state is true or false even without a number. */
  checkable?: boolean;
  verification: string;
  constraints: string;
  iteration: string;
  /** What to report when blocked. */
  report: string;
}

const checkers: [cue: RegExp, checker: string][] = [
  [/vuln|cve|dependabot/i, 'the security audit'],
  [/circular/i, 'a check for import cycles'],
  [/lint|clippy/i, 'the linter'],
  [/warnings/i, 'the command that prints the warnings'],
];

const passing = 'every test that passes today';

function playbooks(outcome: string, request: string): Playbook[] {
  const topic = topicOf(outcome);
  const about = (preposition: string) => (topic ? ` ${preposition} ${topic}` : '');
  const name = String.raw`([\w@/.-]*\w(?: v?\d[\w.]*)?)`;
  const [, ...old] =
    pattern`\b(?:from|off(?: of)?) (?!the |our |\d)${name}|\b(?:replace|swap) (?!the |our |all )${name} (?:with|for)`.exec(
      outcome,
    ) ?? [];
  const former = old.find(Boolean);
  const target =
    /\b(?:under|below|less than|at most|above|over|at least|to|make (?:it|that)|in(?= <)) [~<]? ?(?:\d[\d.,]*|[a-z-]+(?= )) ?(?:%|percent|ms|s|secs?|seconds?|min\w*|[kmg]i?b|rps|fps)(?![a-z])|\b(?:under|below|at most|above|over|at least|to) \d[\d.]*(?<!\.)|\b\d+%?\+/gi;
  const goal = (outcome.match(target) ?? request.match(target))?.at(-1)?.replace(/^(?:to|in|make \w+) /i, '');
  const spared = /\b(?:except|apart from|other than|but not)\b/i.test(request)
    ? ' outside the stated exceptions'
    : '';
  const instrument =
    /(?<=\b(?:using|with|via|per) )(?:the|our) (?:[\w-]+ ){0,3}(?:script|benchmark|test|profiler)(?: (?:in|at) \S*\w)?/i.exec(
      request,
    )?.[0];
  const showing = goal ? ` showing ${goal}` : '';
  return [
    {
      kind: 'research',
      cue: /^(investigate|research|figure out|find out|audit|review|compare|evaluate|understand|explain|why|reproduce .{0,30}(paper|results?))\b(?!.*\bfix\b)/i,
      verification: `a written report${about('on')} that backs each finding with a file and line or the output of a command`,
      constraints: 'the code as it is, reverting any experiment',
      iteration: 'test the most likely open hypothesis and record what it confirmed or ruled out',
      report: 'what was confirmed, what was ruled out and the evidence still missing',
    },
    {
      kind: 'removal',
      cue: /^(remove|delete|drop|eliminate|get rid of|rename)\b(?!.*\b(flakiness|errors|warnings|leaks?|latency|vulnerabilit\w+|bugs?|race|circular)\b)/i,
      checkable: true,
      verification: `a search that finds no trace${about('of') || ' of what was to go'}${spared}, and a passing build and test run`,
      constraints: 'the behavior of the code that remains',
      iteration: 'change one group of uses, then build and test',
      report: 'the uses that remain and what still depends on them',
    },
    {
      kind: 'flaky-test',
      cue: /\bflak|times in a row|\b\w+ (in|out of) \w+ (runs|times)|intermittent|(randomly|sometimes) fail|fails? (randomly|sometimes)/i,
      checkable: true,
      verification: `${/(\w+) (?:times|runs) in a row/i.exec(request)?.[1] ?? 20} consecutive passing runs${about('of') || ' of the affected tests'}`,
      constraints: 'what the tests assert, with no retries, skips or longer timeouts',
      iteration: 'reproduce a failure, test one suspected cause and record the failure rate',
      report: 'the failure rates measured and the causes ruled out',
    },
    {
      kind: 'coverage',
      cue: /\bcoverage\b|\b(add|write) (\w+ ){0,2}tests\b/i,
      checkable: !/coverage/i.test(outcome),
      verification: `the coverage report of a passing test run${showing}`,
      constraints:
        'production behavior and the current coverage exclusions, with real assertions in every new test',
      iteration: 'read the coverage report and test the largest uncovered branch next',
      report: 'the coverage reached and the code that resists testing',
    },
    {
      kind: 'measurement',
      cue: /\b(latency|p9\d|faster|speed|slow|performance|throughput|optimi[sz]e|memory(?! leak)(?<!leaks memory)|shrink|score|accuracy|(error|pass|success|hit) rate|(bundle|image|binary|install) size|(build|load|startup|start|ci) times?)\b|(?:<|\b(?:under|below|to|than|takes?|is(?= [~\d])) )[^,.]{0,20}(?:\d ?(?:m?s|[kmg]i?b|mins?)|seconds?|minutes)\b/i,
      verification: `a measurement${about('of')}${instrument ? ` with ${instrument}` : ''}, taken the same way before and after,${showing || ' showing the gain'}`,
      constraints: `how it is measured, correct results and ${passing}`,
      iteration: 'find the largest contributor, change only that, measure again and revert what did not help',
      report: 'the best figure reached, the experiments tried and what still holds it back',
    },
    {
      kind: 'diagnostics',
      cue: /\b(lint|eslint|(type|typescript|ts|compiler?) ?errors?|typecheck|tsc|strict (mode|null)|strictNullChecks|warnings|clippy|mypy|vuln\w+|cves?|dependabot|circular)\b/i,
      checkable: true,
      verification: `a clean run of ${checkers.find(([cue]) => cue.test(outcome))?.[1] ?? 'the type checker'}`,
      constraints: 'runtime behavior, with no check disabled, suppressed or loosened',
      iteration: 'fix the most frequent kind of finding, then run the check again and note the count',
      report: 'the findings that remain and why each resists a fix',
    },
    {
      kind: 'migration',
      cue: /\b(migrat\w+|upgrad\w+|bump|port|get off|convert|switch|replace|swap|move\b.* (from|off|to))\b/i,
      checkable: true,
      verification: `a passing build and test run${former ? `, and a search that finds no use of ${former} left${about('in').replace(` in ${former}`, '')}${spared}` : ' after the change, with no new warnings'}`,
      constraints: 'existing behavior, with no test deleted or skipped',
      iteration: `${former ? `move one module off ${former}` : 'take the next module or build error'}, run its tests and note what is left`,
      report: `what has moved, what ${former ? `still needs ${former}` : 'has not'} and the incompatibility in the way`,
    },
    {
      kind: 'red-build',
      cue: /\b(tests?|specs?|suite|ci|build|pipeline)\b.*\b(green|pass\w*|fail\w*|red|broken)\b|\b(failing|broken|red) (\w+ )?(tests?|specs?|build|ci)\b/i,
      checkable: true,
      verification: `a full run${about('of') || ' of the failing checks'} that exits 0`,
      constraints: 'what the tests assert, with none deleted, skipped or weakened',
      iteration: 'take the first failure, fix its cause and run the checks again',
      report: 'the failures that remain, their output and the causes ruled out',
    },
    {
      kind: 'documentation',
      cue: /^document\b|^(write|update|rewrite|improve|add|fix)\b.{0,30}\b(docs|documentation|readme|jsdoc|docstrings?|changelog)\b/i,
      checkable: !/^improve/i.test(outcome),
      verification: 'checking each statement against the code and running each example',
      constraints: 'the behavior of the code',
      iteration: 'finish one section, run its examples and list what is still missing',
      report: 'the sections finished and the behavior that the code leaves unclear',
    },
    {
      kind: 'bug',
      cue: /\b(^fix|fix (it|that|this)|shouldn.t|bug|crash\w*|debug|broken|regression|throws?|fails?|hangs?|500s?|wrong|twice|duplicate[sd]|deadlock|race|leak\w*)\b/i,
      checkable: true,
      verification: `a regression test${about('for')} that fails before the fix and passes after it`,
      constraints: `all other behavior and ${passing}`,
      iteration: 'reproduce the fault, test one hypothesis about its cause and record the result',
      report: 'the reproduction steps, the causes ruled out and the logs gathered',
    },
    {
      kind: 'look-and-feel',
      cue: /\b(delightful|prett(y|ier)|beautiful|intuitive|polish|ux|feel|look (better|nicer|good|modern))\b/i,
      verification: `screenshots${about('of')} before and after, with a list of what changed for a person to judge`,
      constraints: `what users can do today and ${passing}`,
      iteration: 'walk through it as a user would, fix the roughest step and capture it again',
      report: 'the changes made and the choices that are a matter of taste',
    },
    {
      kind: 'refactoring',
      cue: /\b(refactor|clean|tidy|simplify|extract|split|dedupe|pull .* out|restructure|readable|maintainable|better|nicer|improve|moderni[sz]e|tech debt)/i,
      checkable: /\b(extract|split|dedupe|pull)\b/i.test(outcome),
      verification: `the existing tests${about('of')} passing unchanged`,
      constraints: 'observable behavior and the public API',
      iteration: 'make one small structural change and run the tests before the next',
      report: 'the changes made and the coupling that prevents the rest',
    },
    {
      kind: 'feature',
      cue: /^/,
      checkable:
        /^(add|implement|build|create|support|write|let|allow|finish|set up|translate)\b|\b(can|able to|should(?! be| feel| look)|when)\b| \d/i.test(
          outcome,
        ),
      verification: `a passing test or a recorded run for each thing asked${about('of') || ' for here'}`,
      constraints: `unrelated behavior and ${passing}`,
      iteration: 'finish the smallest missing piece, check it and list what is left',
      report: 'what works, what is missing and the attempts made',
    },
  ];
}

export const playbookFor = (outcome: string, request: string) =>
  playbooks(outcome, request).find(({ cue }) => cue.test(outcome)) as Playbook;
