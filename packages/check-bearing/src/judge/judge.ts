import type { JudgeSettings } from '@skf/core/compass/settings';
import { SkfError } from '@skf/core/errors';
import { score } from '@skf/core/scoring';
import { withProgress } from '@skf/core/terminal';
import * as v from 'valibot';

import type { Options } from '../executors/check-bearing/options';
import { counted, isUnjudged, scoredOf, type Finding } from '../finding';
import type { Inspection } from '../inspect';
import type { Judgement } from '../report/report';
import { wholeChange, type Share } from '../shares';
import { patchesOf } from '../signals';
import { assessmentsReply, crossCuttingReply, type Assessed, type CrossCuttingReply } from './answers';
import { readAssessments, writeBriefs } from './briefs';
import { crossCuttingQuestion, directionQuestions, limits, type Question } from './questions';
import { judgedConcerns, judgedFinding } from './verify';

/** A model, or a file of an agent's answers. */
interface Judge {
  name: string;
  assess(question: Question): Promise<Assessed[]>;
  review(question: Question): Promise<CrossCuttingReply>;
}

async function modelJudge(settings: JudgeSettings): Promise<Judge> {
  const ask = (await import('./model')).modelAsker(settings);
  return {
    name: settings.model,
    assess: async ({ prompt, kind, directions: [id] }) => {
      // Checked with the schema, so that a reply that dodges its question is not cached.
      const isAnswered = v.check<v.InferOutput<typeof assessmentsReply>, string>(
        ({ assessments }) =>
          kind !== 'touched' || assessments.some(({ direction_id }) => direction_id === id),
        `no assessment of ${id}`,
      );
      return (await ask(prompt, v.pipe(assessmentsReply, isAnswered))).assessments;
    },
    review: ({ prompt }) => ask(prompt, crossCuttingReply),
  };
}

function fileJudge(root: string, file: string, inspection: Inspection): Judge {
  const answers = readAssessments(root, file, inspection);
  return {
    name: 'an assessments file',
    assess: async () => answers.assessments,
    review: async () => answers,
  };
}

/** Has the directions without rules assessed, then all findings reviewed together. */
export async function judge(
  inspected: Inspection,
  { briefs, assessments }: Options,
  commits: string[],
): Promise<{ share: Share; judgement?: Judgement }> {
  const { change, rulebook } = inspected;
  const inspection =
    inspected.patches.size > 0 ? inspected : { ...inspected, patches: await patchesOf(change) };
  const share = wholeChange(inspection);
  const isEmpty = inspection.patches.size === 0;
  const questions = isEmpty ? [] : directionQuestions(inspection, commits);
  const lastQuestion = (findings: Finding[]) => crossCuttingQuestion(inspection, findings, commits);
  if (briefs)
    writeBriefs(
      change.git.root,
      briefs,
      inspection,
      isEmpty ? [] : [...questions, lastQuestion(share.findings)],
    );

  const judge = assessments
    ? fileJudge(change.git.root, assessments, inspection)
    : !briefs && rulebook.judge && (await modelJudge(rulebook.judge));
  if (!judge || isEmpty) return { share };

  const { findings, dropped } = await withProgress(
    `Asking the judge ${counted(questions.length, 'question')}`,
    () => assess(judge, inspection, questions),
  );
  const last = lastQuestion(findings);
  const hasFindings = assessments || findings.some(({ impact }) => impact !== 'NEUTRAL');
  const review = hasFindings
    ? await withProgress('Asking the judge about the whole', () => judge.review(last))
    : {};
  const concerns = judgedConcerns(inspection, review);
  const risks = score(scoredOf(findings)).cascadeRisks.map(({ id }) => id);
  const cascades = review.cascades?.map(({ direction_id }) => direction_id) ?? [];

  const lost =
    dropped +
    concerns.filter((concern) => !concern).length +
    cascades.filter((id) => !risks.includes(id)).length;
  const isCut = [...questions, ...(hasFindings ? [last] : [])].some(({ isCut }) => isCut);
  const warnings = [
    lost > 0 && `Dropped ${counted(lost, 'finding')} of the judge, for lack of evidence in the diff.`,
    isCut &&
      `The judge saw only part of this change: a question holds at most ${limits.diff} characters of diff.`,
  ].filter((warning) => warning !== false);
  return {
    share: {
      ...share,
      findings,
      concerns: [...share.concerns, ...concerns.filter((concern) => concern !== undefined)],
    },
    judgement: {
      by: judge.name,
      confirmed: risks.filter((id) => cascades.includes(id)),
      dropped: lost,
      warnings,
    },
  };
}

/** An answer counts only for a direction that its question was about, so none can override a rule. */
async function assess(judge: Judge, inspection: Inspection, questions: Question[]) {
  const answers = new Map<string, Assessed>();
  await Promise.all(
    questions.map(async (question) => {
      for (const answer of await judge.assess(question))
        if (question.directions.includes(answer.direction_id)) answers.set(answer.direction_id, answer);
    }),
  );
  let dropped = 0;
  const findings = inspection.findings.map((finding) => {
    const answer = answers.get(finding.direction.id);
    if (!answer && isUnjudged(finding))
      throw new SkfError(
        `The judge (${judge.name}) gave no assessment of ${finding.direction.id}.`,
        'Every direction that the change touches needs one.',
      );
    const judged = answer && judgedFinding(inspection, finding, answer);
    if (answer && !judged) dropped++;
    return judged ?? finding;
  });
  return { findings, dropped };
}
