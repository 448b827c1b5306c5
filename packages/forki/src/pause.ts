import { errorMessage } from '@skf/core/errors';
import { applyChanges } from '@skf/core/file-changes';
import { megabyte, readText } from '@skf/core/text-file';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import * as v from 'valibot';
import type { Person } from './interview';

const exchange = v.object({ text: v.string(), context: v.optional(v.string()), reply: v.string() });
const pauseFile = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ version: v.literal(1), exchanges: v.array(exchange) }),
);
type Exchange = v.InferOutput<typeof exchange>;

/**
 * Lets a person pause, and go on in a later run on the same topic. A kept reply serves only while
 * the questions come word for word as before, so nobody confirms what they were not shown.
 */
export function pausable(root: string, topic: string, live: Person, onReplay: (kept: Exchange) => void) {
  const name = createHash('sha256').update(topic.toLowerCase()).digest('hex').slice(0, 12);
  const path = `tmp/skf/forki-${name}.json`;
  const saved = v.safeParse(pauseFile, readText(join(root, path), 16 * megabyte));
  let kept = saved.success ? saved.output.exchanges : [];
  const exchanges: Exchange[] = [];
  let silences = 0;

  const person: Person = async (question) => {
    const { step, text, context } = question;
    // Something may have been decided since, so past decisions are always asked about afresh.
    const next = step > 0 ? kept.shift() : undefined;
    const repeated = next?.text === text && next.context === context ? next : undefined;
    if (repeated) onReplay(repeated);
    else if (next) kept = [];
    const reply = repeated?.reply ?? (await live(question));
    silences = reply.trim() === '' ? silences + 1 : 0;
    if (step > 0 && silences === 0) exchanges.push({ text, context, reply });
    return reply;
  };

  /** After a pause, keeps the answers. After any other end, drops them. No failure here may cost the report. */
  function finish(print: (text: string) => void): void {
    const all = silences > 0 ? [...exchanges, ...kept] : [];
    const content = all.length > 0 ? JSON.stringify({ version: 1, topic, exchanges: all }, null, 2) : null;
    try {
      applyChanges(root, [{ path, content }]);
      if (content) print(`Your answers are kept in ${path}. To go on, run forki with the same topic.`);
    } catch (error) {
      print(`Warning: ${errorMessage(error)}`);
    }
  }
  return { person, finish };
}
