import type { Proposal } from '../../contract';
import { listed } from '../../intent/phrase';
import type { ResolvedIntentIR } from '../../intent/resolve-intent';
import type { ProjectContext } from '../../project-context';
import type { WorkspaceContext } from '../../workspace-context';
import { topicOf } from '../../intent/topic';
import type { Playbook } from './playbooks';

// Only targets that check something: a goal must never run deploy, publish or serve to prove itself.
const everydayCheck = /^(test|lint|typecheck|type-check|build|check-bearing)$/;
const occasionalChecks = [
  { target: /^bench(mark)?$|^perf$|^size(-limit)?$/, kinds: /measurement/ },
  {
    target: /^e2e$|^(test[:-])?integration$|^test:(unit|e2e)$/,
    kinds: /flaky|red-build|bug|feature|migration/,
  },
];

const sparesTests =
  /\b(?:no|not|don.?t|never|without|leave)\b(?! (?:break|delet|skip|remov|disabl))[^;.]{0,30}\b(?:tests?|specs?)\b/i;

const few = (items: string[], most: number) =>
  listed(items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items);

function projectChecks({ name, targets }: ProjectContext, { kind }: Playbook): string[] {
  const fits = (target: string) =>
    everydayCheck.test(target) ||
    occasionalChecks.some((row) => row.target.test(target) && row.kinds.test(kind));
  return kind === 'research' ? [] : targets.filter(fits).map((target) => `nx run ${name}:${target}`);
}

const path =
  /(?<![\w:/@.])(?:(?:apps|libs|packages|src|tools|services|docs|tests?|crates)\/[\w./*-]*[\w*]|[\w./-]{1,100}\.(?:[cm]?tsx?|[cm]js|jsx|py|rs|go|md)\b)/gi;
const spared = /(?<=\b(?:touch|chang|edit|modify|leav|out of)\w* [^;]{0,80})[\w@][\w@/.-]*\w/gi;

function projectBounds(
  { name, root, dependencies }: ProjectContext,
  paths: string[],
  rules: string,
): Proposal {
  const offLimits = new Set(rules.match(spared));
  const roots = dependencies.flatMap((each) =>
    offLimits.has(each.name) || offLimits.has(each.root) ? [] : each.root,
  );
  const uses = roots.length > 0 ? [`the projects it depends on (${few(roots, 12)})`] : [];
  const others = paths.filter((each) => !each.startsWith(root)).slice(0, 12);
  const value = `only ${listed([`${name} (${root})`, ...uses, ...others])}`;
  return { value, why: `${name} and its dependencies in the project graph` };
}

function boundaries({ coordinates }: ResolvedIntentIR, { project }: WorkspaceContext): Proposal {
  const [outcome = '', rules = ''] = [coordinates['outcome']?.value, coordinates['constraints']?.value];
  const paths = [...new Set(outcome.match(path))];
  if (project) return projectBounds(project, paths, rules);
  const tests = !sparesTests.test(rules);
  const sparesTheRest = /\b(?:code|anything|else|callers)\b/i.test(rules);
  const rest = sparesTheRest ? '' : `, with the ${tests ? 'tests and ' : ''}callers that the change requires`;
  if (paths.length > 0) return { value: `only ${few(paths, 12)}${rest}`, why: 'the paths in the outcome' };
  const topic = topicOf(outcome);
  return {
    value: `only the code${tests ? ', tests' : ''} and configuration that bear on ${topic?.includes(' ') ? topic : 'this outcome'}`,
    why: 'the intent sets no limit; --project gives one from the project graph',
  };
}

/** The directions of the compass that apply to the project, as something to preserve. */
export function directions({ project }: WorkspaceContext): string | undefined {
  const names = project?.directions.map(
    ({ id, name, rules }) => `${id} ${name}${rules.length > 0 ? ` (${few(rules, 3)})` : ''}`,
  );
  return names?.length ? `the compass direction${names.length > 1 ? 's' : ''} ${few(names, 6)}` : undefined;
}

export function goalProposals(
  playbook: Playbook,
  intent: ResolvedIntentIR,
  workspace: WorkspaceContext,
): Record<string, Proposal | undefined> {
  const { project } = workspace;
  const why = `usual for a ${playbook.kind} task`;
  const declined =
    /(?<=\b(?:(?:don.?t|do not|never|without) (?:run|bother)\w*|skip|ignore) )[^;.]+/i.exec(
      intent.request,
    )?.[0] ?? '';
  const checks = (project ? projectChecks(project, playbook) : []).filter(
    (check) => !declined.includes(check.replace(/.*:/, '')),
  );
  const wouldAddTests =
    sparesTests.test(intent.request) && /^a (?:passing|regression) test/.test(playbook.verification);
  const evidence = wouldAddTests
    ? 'a recorded run that shows the new behavior, with the existing tests still passing'
    : playbook.verification;
  const withTargets = { value: `${evidence}, plus ${listed(checks)} exiting 0`, why: 'the Nx targets' };
  const compass = directions(workspace);
  // A default must not forbid what the person asked for or allowed.
  const permitsChange =
    /\b(?:(?:fine|ok|okay|allowed|free) to|can|may) (?:break|change|delete|skip|drop|remove)\b|\bbreaking changes? (?:is|are) (?:fine|ok)|\b(?:delete|remove|drop|skip|change) (?:the |any |all )?(?:\w+ ){0,2}(?:tests?|api)\b/i;
  const constraints = permitsChange.test(intent.request)
    ? 'everything that this goal does not ask or allow you to change'
    : playbook.constraints;
  return {
    verification: checks.length > 0 ? withTargets : { value: evidence, why },
    constraints: compass
      ? { value: `${constraints}, and ${compass}`, why: 'the compass directions in scope' }
      : { value: constraints, why },
    boundaries: boundaries(intent, workspace),
    iteration: { value: playbook.iteration, why },
    stop: { value: `stop and report ${playbook.report}, with the input needed to go on`, why },
  };
}
