import { hasHarnish } from '@skf/core/memory/harnish';
import { searchDecisions } from '@skf/core/memory/search';
import type { Setting } from './decide';
import { openCompass } from './keep';
import { readTopic } from './topic';

/** All that forki knows before its first question: the topic, and what was decided about it. */
export function readSetting(root: string, typedTopic: string): Setting & { warnings: string[] } {
  const topic = readTopic(typedTopic);
  const { decisions, warnings } = searchDecisions(root, topic.text, { limit: 3, titlesOnly: true });
  return {
    topic,
    past: decisions,
    warnings,
    canRecord: hasHarnish(root),
    async checkRules(rules) {
      (await openCompass(root)).plan({ name: topic.text, priority: 'low', rules });
    },
  };
}
