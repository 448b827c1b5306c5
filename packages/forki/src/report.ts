import type { Decision } from '@skf/core/memory/decision';
import { oneLine, plainText } from '@skf/core/safe-text';
import { template } from '@skf/core/template';
import aborted from './aborted.ejs';
import decided from './decision.ejs';
import { otherSide, type Aborted, type Verdict } from './deliberation';
import reused from './reused.ejs';
import type { Topic } from './topic';

export const decisionBody = template<Verdict>(decided);
export const reusedReport = template<Decision>(reused);
export const abortedReport = template<Aborted>(aborted);

export const decidedReport = (verdict: Verdict, asset: string[]) =>
  `${decisionBody(verdict)}\n### Asset\n${asset.map(plainText).join('\n')}\n`;

/** Names the winner, so that the title alone tells a later reader what was decided. */
export const titleOf = ({ subject }: Topic, { binary, choice }: Verdict) =>
  `${subject ? `${subject}: ` : ''}${binary[choice.side]} over ${binary[otherSide(choice.side)]}`;

/** From the body of a record that forki wrote. */
export function reductionOf({ body }: Decision): string | undefined {
  const line = /^### Reduction\r?\n(.{1,2000})/m.exec(body)?.[1];
  return line && oneLine(line.replace(/\\(\W|_)/g, '$1'));
}
