import { truncate } from '@skf/core/safe-text';
import { createHash } from 'node:crypto';
import { annotationsOf } from './annotations';
import type { Report } from './report';
import { cautions, inert, reasonsOf, titleOf } from './wording';

/** As many as GitHub keeps. */
const mostResults = 5000;

/** In a SARIF message, brackets make a link and braces a placeholder. */
const message = (text: string) => ({
  text: inert(text)
    .replace(/[[\]]/g, '\\$&')
    .replace(/\{(\d+)\}/g, '{{$1}}'),
});

const log = (rules: object[], results: object[], executionSuccessful: boolean, notices: string[]) => ({
  $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
  version: '2.1.0',
  runs: [
    {
      tool: { driver: { name: 'skf check-bearing', rules } },
      invocations: [
        {
          executionSuccessful,
          toolExecutionNotifications: notices.map((text) => ({
            level: executionSuccessful ? 'warning' : 'error',
            message: message(text),
          })),
        },
      ],
      results,
    },
  ],
});

export const sarifError = (problem: string) => log([], [], false, [problem]);

export function sarifReport(report: Report, prefix: string) {
  const rules = report.findings.map(({ direction }) => {
    const description = message(truncate(direction.description?.trim() || titleOf(direction), 500));
    return {
      id: direction.id,
      name: truncate(direction.name, 255),
      shortDescription: message(truncate(direction.name, 500)),
      fullDescription: description,
      help: message(`A ${direction.priority}-priority direction in ${report.compass.file}.`),
    };
  });
  const seen = new Map<string, number>();
  const results = annotationsOf(report, prefix)
    .slice(0, mostResults)
    .map(({ finding, level, file, line, evidence, message: text }) => {
      const hash = createHash('sha256')
        .update(`${finding.direction.id}\0${file}\0${evidence.text}`)
        .digest('hex')
        .slice(0, 16);
      seen.set(hash, (seen.get(hash) ?? 0) + 1);
      const uri = file.toWellFormed().split('/').map(encodeURIComponent).join('/');
      return {
        ruleId: finding.direction.id,
        level,
        message: message(text),
        locations: [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: line } } }],
        partialFingerprints: { 'skfLine/v1': `${hash}:${seen.get(hash)}` },
        ...(level === 'note' && { suppressions: [{ kind: 'external', justification: reasonsOf(finding) }] }),
      };
    });
  return log(rules, results, true, cautions(report));
}
