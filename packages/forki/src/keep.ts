import { utcDate } from '@skf/core/dates';
import type { NewDirection } from '@skf/core/compass/edit-compass';
import { SkfError } from '@skf/core/errors';
import type { FileChange } from '@skf/core/file-changes';
import { append, previewAddition } from '@skf/core/memory/append';
import { decisionLink } from '@skf/core/memory/decision';
import { harnishRecord } from '@skf/core/memory/harnish';
import type { Keeping, Verdict } from './deliberation';
import { decisionBody, titleOf } from './report';
import type { Topic } from './topic';

/** Loaded only for a person who wants a direction. */
export async function openCompass(root: string) {
  const { planCompassEdit, saveCompassEdit } = await import('@skf/core/compass/edit-compass');
  const file = (await import('@skf/core/compass/settings')).readSettings(root).compass;
  return {
    file,
    plan: (direction: NewDirection) => planCompassEdit(root, file, { directions: [direction] }).change,
    save: (direction: NewDirection) => saveCompassEdit(root, file, { directions: [direction] }),
  };
}

/** The record of a verdict, and the direction that cites it. */
export function keeper(
  root: string,
  topic: Topic,
  verdict: Verdict,
  keeping: Keeping & { status: 'record' },
) {
  const { tags, direction } = keeping;
  const now = new Date();
  const title = titleOf(topic, verdict);
  const record = harnishRecord(root, { title, body: decisionBody(verdict), context: topic.text, tags }, now);
  const link = () => ({ slug: record.slug(), title, date: utcDate(now), file: record.path });
  return {
    async preview(): Promise<FileChange[]> {
      const recorded = previewAddition(root, record);
      return direction
        ? [recorded, (await openCompass(root)).plan({ ...direction, decision: link() })]
        : [recorded];
    },

    /** Gives the report's last section. A failure goes there too, as the verdict stands without a record. */
    async save(): Promise<{ lines: string[]; failed: boolean }> {
      const lines: string[] = [];
      try {
        await append(root, record);
        lines.push(`recorded: ${decisionLink({ ...link(), line: 0 })}`);
        if (direction) {
          const compass = await openCompass(root);
          const { ids } = await compass.save({ ...direction, decision: link() });
          lines.push(`direction: ${ids[0]} in ${compass.file}`);
        }
        return { lines, failed: false };
      } catch (error) {
        if (!(error instanceof SkfError)) throw error;
        return {
          lines: [...lines, `${lines.length > 0 ? 'direction' : 'record'}-failed: ${error.message}`],
          failed: true,
        };
      }
    },
  };
}
