import { identify, labelled } from '../../reference/labels';
import { allPassages, GuideFault, statements, toInteger, type GuideSnapshot } from '../../reference/snapshot';

// Codex enforces this in its source, and its guide need not mention it.
const enforcedLength = 4000;

const meanings = {
  stop: /block|\bstop/i,
  iteration: /iterat|\bnext\b/i,
  verification: /verif|evidence|prove|proof/i,
  boundaries: /boundar|scope|allowed|may use/i,
  constraints: /constraint|regress|preserv/i,
  outcome: /outcome|end state|be true|objective/i,
};

export function goalLength(pages: GuideSnapshot[]): number {
  const [limit] = statements(
    pages,
    /\b(?:goal|objective)\b[^.]{0,80}?(\d[\d,]{2,8}) (?:characters|code points)/i,
  );
  return limit ? toInteger(limit.groups[0]) : enforcedLength;
}

/** The elements that the guide lists, and the words with which its pattern introduces each. */
export function readGoalGuide(pages: GuideSnapshot[]) {
  const section = allPassages(pages).filter(({ cite, section }) =>
    /writ\w+ (?:an? |\w+ ){0,2}goal/i.test(`${section} ${cite.heading}`),
  );
  const bullets = section.flatMap((passage) =>
    passage.type === 'paragraph' && passage.listDepth === 1 ? labelled(passage.plain, passage.cite) : [],
  );
  const elements = identify(bullets, meanings);
  if (elements.length < 3 || !elements.some(({ id }) => id === 'outcome'))
    throw new GuideFault(`${pages[0]?.record.url} lists no elements under "How to write a Goal"`);
  const sample = section.find(({ plain }) => /\/goal\s+[<[{]/.test(plain));
  if (!sample) return { elements };
  const shape = sample.plain.replace(/^[^]*?(?=\/goal)/, '');
  const gaps = [...shape.matchAll(/([^<[{]*)[<[{]([^>\]}]+)[>\]}]/g)].map(([, lead = '', gap = '']) => ({
    label: gap,
    hint: lead.replace(/\s+/g, ' '),
    cite: sample.cite,
  }));
  const leads = identify(gaps, { ...meanings, stop: /block|\bstop|report/i });
  return {
    elements,
    leads: leads.map(({ id, hint }, index) => ({ id: index === 0 ? 'outcome' : id, lead: hint })),
  };
}
