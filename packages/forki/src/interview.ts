import { oneLine } from '@skf/core/safe-text';
import { isAssent, isDeferral, isRestart, isStop } from './replies';

export interface Question {
  /** Its key in an answers file. */
  key: string;
  step: number;
  text: string;
  /** What to show above it: a proposal, or the role table. */
  context?: string;
  /** Why the last reply did not do. */
  problem?: string;
}

/** Whoever answers. forki has no other source of answers. */
export type Person = (question: Question) => Promise<string>;

/** A reader's way of saying that the question must be put again. */
export class Again {
  constructor(readonly problem?: string) {}
}
export class Restart extends Error {}
export class Abort extends Error {
  constructor(
    readonly step: number,
    reason: string,
  ) {
    super(reason);
  }
}

export const longestReply = 2000;

/** Puts questions to a person until each has a clear answer, and heeds stop, restart and silence. */
export class Interview {
  lastConfirmed?: string;

  constructor(private readonly person: Person) {}

  async ask<Answer>(question: Question, read: (reply: string) => Answer | Again): Promise<Answer> {
    let problem = question.problem;
    for (let silences = 0; silences < 2;) {
      const reply = oneLine(await this.person({ ...question, problem }));
      silences = reply === '' ? silences + 1 : 0;
      if (reply === '') problem = 'forki does not go on without an answer.';
      else if (reply.length > longestReply) problem = `Keep it under ${longestReply} characters.`;
      else if (isStop(reply)) throw new Abort(question.step, 'user stop');
      else if (isRestart(reply)) throw new Restart();
      else {
        const answer = read(reply);
        if (!(answer instanceof Again)) return answer;
        problem = answer.problem ?? problemWith(reply);
      }
    }
    throw new Abort(
      question.step,
      `2 unanswered prompts. forki paused; resume when you have a position on the ${question.key.split('.')[0]}`,
    );
  }
}

function problemWith(reply: string): string {
  if (isDeferral(reply)) return 'forki cannot decide for you.';
  return isAssent(reply)
    ? `"${reply}" is not a confirmation. Answer in the words asked for.`
    : 'That does not answer the question.';
}
