import { terminalText } from '@skf/core/safe-text';
import { impactScores } from '@skf/core/scoring';
import { template } from '@skf/core/template';
import ejs from 'ejs';
import type { Snapshot } from '../change';
import { rankedBy } from '../chart-course/proposal';
import { counted, isNegative, isUnjudged, type Finding } from '../finding';
import { decimal, type Report } from '../report/report';
import { cascadeLines, cautions, decisionOf, howToAccept, reasonsOf } from '../report/wording';
import { boxHeight, mapOf } from './direction-map';
import findingsSection from './findings.html.ejs';
import historySection from './history.html.ejs';
import mapSection from './map.html.ejs';
import style from './page.css.ejs';
import page from './page.html.ejs';
import { chartSize, historyOf } from './progress';

const html = (source: string) => template<object>(source, (text) => ejs.escapeXML(terminalText(text)));

/** What needs attention comes first. */
const urgency = (finding: Finding) => {
  const score = impactScores[finding.impact];
  return isNegative(finding) ? 2 - score : score;
};

/** One HTML page that needs no script and no other file. `history` is a number of commits that lead to `head`. */
export async function picture(report: Report, head: Snapshot, history: number): Promise<string> {
  const directions = report.findings.map(({ direction }) => direction);
  const byId = new Map(
    report.findings.map((finding, index) => [finding.direction.id, { ...finding, anchor: `d${index + 1}` }]),
  );
  const noteworthy = rankedBy(byId.values(), urgency).filter(
    (finding) => finding.impact !== 'NEUTRAL' || isUnjudged(finding),
  );
  const view = {
    ...report,
    ...{ byId, noteworthy, boxHeight, chartSize, impactScores },
    ...{ counted, decimal, isNegative, isUnjudged, decisionOf, reasonsOf },
    cautions: cautions(report),
    cascades: cascadeLines(report),
    howToAccept: (finding: Finding) => howToAccept(finding.direction, report),
    map: mapOf(directions),
    history: history > 0 ? await historyOf(head, directions, history) : undefined,
  };
  // A large graph would push what the reader came for off the screen.
  const order =
    directions.length > 12
      ? [findingsSection, historySection, mapSection]
      : [mapSection, findingsSection, historySection];
  const sections = order.map((source) => html(source)(view));
  return html(page)({ ...view, style, sections }).replace(/\n\s+/g, '\n');
}
