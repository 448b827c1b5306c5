import type { Direction } from '@skf/core/compass/compass';
import { planCompassEdit, type CompassEdit } from '@skf/core/compass/edit-compass';
import { splitAtCommas } from '@skf/core/compass/matcher-flag';
import { compassSizeLimit, parseCompass } from '@skf/core/compass/read-compass';
import { readSettings } from '@skf/core/compass/settings';
import { SkfError } from '@skf/core/errors';
import { isInteractive, withProgress } from '@skf/core/terminal';
import { readText } from '@skf/core/text-file';
import { resolve } from 'node:path';
import { readSnapshot, type Snapshot } from '../change';
import { counted } from '../finding';
import type { Options } from '../generators/chart-course/options';
import { openGit } from '../git/git';
import { isShallow } from '../git/refs';
import { commitsUpTo, committed } from './history/commits';
import { joined, ownDirection } from './own-direction';
import { preview, type Previewed } from './preview';
import { listed, matchersIn, type Proposal } from './proposal';
import { proposalText } from './proposal-text';
import { propose } from './propose';
import { surveyWorkspace } from './survey/survey';

export interface Course {
  file: string;
  proposals: Previewed[];
  chosen: Previewed[];
  /** Absent where the compass stays as it is. */
  edit?: CompassEdit;
}

type Say = (text: string) => void;

/** From the flags, or from a survey and a person's answers, to an edit of the compass. It writes nothing. */
export async function chartCourse(root: string, options: Options, say: Say): Promise<Course> {
  const file = readSettings(root).compass;
  if (options.out && resolve(root, options.out) === resolve(root, file))
    throw new SkfError('--out names the compass, which the JSON would replace.', 'Name another file.');
  const document = readText(resolve(root, file), compassSizeLimit);
  const charted = document?.trim() ? parseCompass(document, file).directions : [];
  const own = ownDirection(options, charted, file);
  const asked = { focus: options.focus, reviewed: options.refresh ? new Date() : undefined };
  if (!own && !options.accept && (options.refresh || (options.focus && charted.length > 0)))
    return { file, proposals: [], chosen: [], edit: asked };

  const snapshot = await readSnapshot(openGit(root), undefined, [file]);
  if (own) {
    // Faults in the flags show before the wait.
    planCompassEdit(root, file, editFor([own]));
    const recent = await commitsUpTo(snapshot, options.preview ?? 0);
    const chosen = await withProgress('Replaying recent commits', () => preview(snapshot, recent, [own]));
    for (const proposal of chosen) say(`${proposalText(proposal, false)}\n`);
    return { file, proposals: chosen, chosen, edit: { ...editFor(chosen), ...asked } };
  }

  const { proposals, previewOne } = await surveyAndPropose(snapshot, charted, options, say);
  const isAsking = !options.accept && options.format !== 'json' && isInteractive();
  const terminal = isAsking ? await import('./interview') : undefined;
  const chosen = terminal ? await terminal.interview(proposals, previewOne) : accepted(proposals, options);
  if (!terminal)
    for (const proposal of options.accept ? chosen : proposals) say(`${proposalText(proposal, true)}\n`);
  const isReviewed =
    chosen.length > 0 ||
    options.refresh ||
    (charted.length > 0 && (await terminal?.confirm('Mark the compass as reviewed today?', true)));
  return {
    file,
    proposals,
    chosen,
    edit: isReviewed ? { ...editFor(chosen), ...asked, reviewed: new Date() } : undefined,
  };
}

async function surveyAndPropose(snapshot: Snapshot, charted: Direction[], options: Options, say: Say) {
  const { commits: depth = 0, preview: lately = 0 } = options;
  const history = await commitsUpTo(snapshot, Math.max(depth, lately));
  const read = committed(history).length;
  const recent = history.slice(Math.max(0, read - lately));
  const survey = await withProgress(`Reading ${counted(read, 'commit')}`, () =>
    surveyWorkspace(snapshot, history),
  );
  const found = await withProgress('Looking for directions', () => propose(survey, charted, recent));
  const previewed = await withProgress('Replaying recent commits', () => preview(snapshot, recent, found));
  // The survey skims for imports, and the rules have the last word on whether anything is there.
  const proposals = previewed.filter(({ kind, warnings }) => kind === 'rules' || warnings.length === 0);

  const extent = [
    counted(survey.files.length, 'file'),
    counted(survey.workspace.projects.length, 'project'),
    counted(read, 'commit'),
  ];
  say(`Surveyed ${listed(extent)}: ${counted(proposals.length, 'proposal')}.`);
  if (read < depth && (await isShallow(snapshot.git)))
    say('This clone is shallow, which hides migrations. To see them: git fetch --unshallow');
  say('');
  return {
    proposals,
    previewOne: async (one: Proposal) => (await preview(snapshot, recent, [one]))[0] as Previewed,
  };
}

function accepted(proposals: Previewed[], { accept, priority }: Options): Previewed[] {
  const keys = splitAtCommas(joined(accept).toLowerCase());
  const ready = proposals.filter(({ direction }) => matchersIn(direction.rules).length > 0);
  const unknown = keys.find((key) => key !== 'all' && !ready.some((proposal) => proposal.key === key));
  if (unknown)
    throw new SkfError(
      `No proposal has the key "${unknown}". What is in the compass already is not proposed again.`,
      ready.length > 0
        ? `Choose from: ${ready.map(({ key }) => key).join(', ')}.`
        : 'Add a direction of your own with --name.',
    );
  return ready
    .filter(({ key }) => keys.includes('all') || keys.includes(key))
    .map((proposal) => ({
      ...proposal,
      direction: { ...proposal.direction, ...(priority && { priority }) },
    }));
}

const editFor = (chosen: Proposal[]): CompassEdit => ({
  directions: chosen
    .filter(({ id }) => !id)
    .map(({ direction, evidence }) => ({ ...direction, readiness_evidence: evidence })),
  rules: chosen.flatMap(({ id, direction }) => (id ? [{ id, rules: direction.rules }] : [])),
});
