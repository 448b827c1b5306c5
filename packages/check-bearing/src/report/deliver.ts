import { reportFolder } from '@skf/core/compass/defaults';
import { errorMessage } from '@skf/core/errors';
import { applyChanges, type FileChange } from '@skf/core/file-changes';
import { existsSync, rmSync } from 'node:fs';
import { basename, dirname, join, posix, resolve } from 'node:path';
import type { Options } from '../executors/check-bearing/options';
import { jsonReport, jsonText } from './alignment-data';
import { githubAnnotations, workflowCommand } from './annotations';
import { dashboard } from './dashboard';
import type { Report } from './report';
import { sarifError, sarifReport } from './sarif';
import { errorTokens, summary } from './summary';
import { inert } from './wording';

export interface Destination {
  root: string;
  /** From the root, or absolute. */
  folder: string;
  format: Options['format'];
  /** A cached result may be replayed in another checkout. */
  paths: 'absolute' | 'relative';
}

const extensions = ['md', 'json', 'sarif', 'html'] as const;
export const reportFile = ({ folder }: Destination, extension: (typeof extensions)[number]) =>
  posix.join(folder, `alignment.${extension}`);

/** Where the workspace lies in its repository, since annotations name files from there. */
function prefixOf(root: string): string {
  if (existsSync(join(root, '.git')) || dirname(root) === root) return '';
  return `${prefixOf(dirname(root))}${basename(root)}/`;
}

/** Writes the reports, in place of any earlier ones, and returns what to print. */
export function deliver(
  report: Report,
  to: Destination,
  { isWhole, page }: { isWhole: boolean; page?: string },
): string {
  const { root, format } = to;
  const prefix = prefixOf(root);
  const hasChanges = report.subject.files > 0;
  const json = () => jsonText(jsonReport(report));
  const sarif = () => jsonText(sarifReport(report, prefix));
  const contents = {
    md: hasChanges ? dashboard(report) : undefined,
    json: isWhole ? `${json()}\n` : undefined,
    sarif: isWhole ? `${sarif()}\n` : undefined,
    html: page,
  };
  const changes = extensions.flatMap((extension): FileChange[] => {
    const content = contents[extension];
    return content === undefined ? [] : [{ path: reportFile(to, extension), content }];
  });
  removeReports(to);
  const isOurs = to.folder.startsWith(reportFolder) && changes.length > 0;
  applyChanges(root, isOurs ? [{ path: `${reportFolder}/.gitignore`, content: '*\n' }, ...changes] : changes);

  if (format === 'json') return (contents.json ?? json()).trimEnd();
  if (format === 'sarif') return (contents.sarif ?? sarif()).trimEnd();
  const shown = (extension: 'md' | 'html') =>
    contents[extension] &&
    (to.paths === 'absolute' ? resolve(root, reportFile(to, extension)) : reportFile(to, extension));
  const text = summary(report, { dashboard: shown('md'), page: shown('html') });
  return [...(format === 'github' ? githubAnnotations(report, prefix) : []), text].join('\n');
}

function removeReports(to: Destination): void {
  for (const file of extensions.map((extension) => resolve(to.root, reportFile(to, extension)))) {
    try {
      if (existsSync(file)) rmSync(file);
    } catch {
      // Writing there fails next, and says why.
    }
  }
}

/** An error in each format's own terms. No earlier report is left to pass for this run's. */
export function deliverError(error: unknown, to: Destination): { message: string; output: string } {
  removeReports(to);
  // No line may start like a command to a CI runner.
  const message = errorMessage(error)
    .split('\n')
    .map((line) => inert(line).replace(/^::/, ': :'))
    .join('\n');
  const outputs = {
    json: jsonText({ version: 1, verdict: 'ERROR', failed: true, error: message }),
    sarif: jsonText(sarifError(message)),
    github: `${workflowCommand('error', message, { title: 'check-bearing' })}\n${errorTokens}`,
  };
  return { message, output: outputs[to.format as keyof typeof outputs] ?? errorTokens };
}
