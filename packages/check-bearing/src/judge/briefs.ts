// The judge's questions and answers as files, for a coding agent in place of a model's API.
import { SkfError } from '@skf/core/errors';
import { applyChanges } from '@skf/core/file-changes';
import { parseJson } from '@skf/core/json-data';
import { oneLine } from '@skf/core/safe-text';
import { megabyte, readText } from '@skf/core/text-file';
import { resolve } from 'node:path';
import * as v from 'valibot';
import { counted } from '../finding';
import type { Inspection } from '../inspect';
import { briefsKey, isBriefs } from '../never-matched';
import { assessmentsFile, faultIn, unfenced } from './answers';
import { digestOf, type Question } from './questions';

/** Ties answers to the diff that they are about. */
const changeId = ({ patches }: Inspection) =>
  digestOf(JSON.stringify([...patches].filter(([, lines]) => lines.length > 0))).slice(0, 16);

export function writeBriefs(root: string, file: string, inspection: Inspection, questions: Question[]): void {
  const existing = readText(resolve(root, file));
  if (existing && !isBriefs(existing))
    throw new SkfError(`${file} exists, and holds no briefs.`, 'Give --briefs a new file.');
  const change = changeId(inspection);
  const briefs = {
    [briefsKey]:
      'Answer each prompt in order. Merge the replies into one JSON file shaped like "template", with every assessment in one list, then run the same command with --assessments FILE in place of --briefs.',
    format_version: 1,
    template: { format_version: 1, change, assessments: [], cascades: [], irreversibility: [], coupling: [] },
    questions: questions.map(({ kind, directions, prompt }) => ({ kind, directions, prompt })),
  };
  applyChanges(root, [{ path: file, content: `${JSON.stringify(briefs, null, 2)}\n` }]);
  console.error(
    `Wrote ${counted(questions.length, 'question')} to ${oneLine(file)}. Pass the answers with --assessments.`,
  );
}

export function readAssessments(root: string, file: string, inspection: Inspection) {
  const refuse = (problem: string) =>
    new SkfError(
      problem,
      'Write the questions with --briefs FILE, and answer them in the shape of its template.',
    );
  const text = readText(resolve(root, file), 16 * megabyte);
  if (text === undefined) throw refuse(`There is no file ${file}.`);
  const result = v.safeParse(assessmentsFile, parseJson(unfenced(text), file));
  if (!result.success) throw refuse(`${file}: ${faultIn(result)}.`);
  const { change = changeId(inspection) } = result.output;
  if (change !== changeId(inspection))
    throw refuse(`${file} answers the questions about another version of the change.`);
  return result.output;
}
