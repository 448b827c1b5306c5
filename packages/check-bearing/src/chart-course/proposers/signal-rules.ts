import type { Direction } from '@skf/core/compass/compass';
import { matcherFlag, type NewMatcher } from '@skf/core/compass/matcher-flag';
import { counted } from '../../finding';
import { asDirection, type Proposal } from '../proposal';
import { replay } from '../history/replay';
import { committed, type Commit } from '../history/commits';
import type { Survey } from '../survey/survey';
import { wordOf } from '../survey/usage';

type Sign = 'toward' | 'away';

const awayWords =
  'from|off|leaves?|leaving|drops?|remove|replaces?|retire|stop using|no|not|never|without|avoid|instead of|rid of|phase out|eliminate';
const towardWords = 'to|towards?|onto|with|by|adopts?|use|prefer|standardi[sz]e on|favou?r of';

/**
 * Turns the signals of directions that have no rules into matchers. A sign is suggested only where the
 * direction's own words give one, or the count has been falling; the rest are left for a person.
 */
export async function proposeRules(
  survey: Survey,
  directions: Direction[],
  commits: Commit[],
): Promise<Proposal[]> {
  const probes = directions
    .filter(({ rules }) => !rules)
    .map((direction) => {
      const matchers = matchersFrom(direction, survey);
      // Words turn up in prose too, and anywhere at all, where a module's name means one thing.
      const scope = matchers.some(({ kind }) => kind === 'text')
        ? [...direction.signals.files, '!**/*.md']
        : [];
      const each = matchers.map((matcher) => ({
        matcher,
        probe: asDirection({ ...direction, rules: { scope, toward: [matcher] } }),
      }));
      return { direction, scope, each };
    })
    .filter(({ each }) => each.length > 0);
  const trails = await replay(
    survey.snapshot,
    commits,
    probes.flatMap(({ each }) => each.map(({ probe }) => probe)),
  );
  const trailOf = new Map(trails.map((trail) => [trail.direction, trail]));

  return probes.map(({ direction, scope, each }) => {
    const signals = each.map(({ matcher, probe }) => {
      const now = trailOf.get(probe)?.today.toward.length ?? 0;
      const then = trailOf.get(probe)?.start.toward ?? 0;
      const stated = signInWords(direction, matcher);
      const sign = stated ?? (now < then ? 'away' : undefined);
      const reading = stated
        ? `${stated}, by the direction's wording`
        : sign
          ? 'away, as it is falling'
          : 'its sign is yours to give';
      return {
        matcher,
        sign,
        story: `${matcherFlag(matcher)}: ${counted(now, 'match', 'matches')} now, ${then} ${counted(committed(commits).length, 'commit')} ago; ${reading}.`,
      };
    });
    const signed = (sign?: Sign) =>
      signals.filter((signal) => signal.sign === sign).map(({ matcher }) => matcher);
    const { id, name, priority } = direction;
    return {
      kind: 'rules',
      id,
      direction: { name, priority, rules: { scope, toward: signed('toward'), away: signed('away') } },
      unsigned: signed(undefined),
      evidence: signals.map(({ story }) => story),
    };
  });
}

function matchersFrom({ signals }: Direction, { usersOf, history }: Survey): NewMatcher[] {
  const isModule = (word: string) =>
    usersOf(word.replace(/^node:/, '')).length > 0 ||
    history.some(({ edits }) => edits.some(({ before }) => before.has(word)));
  const words = new Set([...signals.patterns, ...signals.modules.filter(isModule)]);
  return [...words].map((value) => ({ kind: isModule(value) ? 'import' : 'text', value }));
}

/** "Replace chalk with ansis": the last telling word before a signal, in its clause, gives its sign. */
function signInWords({ name, description }: Direction, { value }: NewMatcher): Sign | undefined {
  for (const clause of `${name}. ${description ?? ''}`.split(/[.;:](?:\s|$)/)) {
    const at = clause.search(wordOf(value));
    const cues = clause
      .slice(0, Math.max(at, 0))
      .matchAll(new RegExp(`\\b(?:(${awayWords})(?: use)?|${towardWords})\\b`, 'gi'));
    const cue = [...cues].at(-1);
    const between = clause
      .slice((cue?.index ?? 0) + (cue?.[0].length ?? 0), at)
      .trim()
      .split(/\s+/);
    if (cue && between.length <= 3) return cue[1] ? 'away' : 'toward';
  }
  return undefined;
}
