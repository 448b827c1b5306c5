import { groupBy } from '@skf/core/group-by';
import type { Provenance } from '../api/provenance';

export interface WrongCitation {
  module: string;
  name: string;
  cited: string;
  /** Absent where the source does not declare the name at all. */
  declared?: string;
}

/** Each stored citation against the place where a fresh reading of the same source finds the name declared. */
export function verifyCitations(
  stored: Provenance,
  fresh: Provenance,
): { checked: number; wrong: WrongCitation[] } {
  const citationsOf = ({ entries }: Provenance) =>
    entries.flatMap(({ module, export_name: name, source_file: file, source_line: line, members = [] }) => [
      { module, name, cited: `${file}:${line}` },
      ...members.map((member) => ({
        module,
        name: `${name}.${member.name}`,
        cited: `${member.source_file ?? file}:${member.source_line}`,
      })),
    ]);
  const places = groupBy(citationsOf(fresh), ({ module, name }) => `${module} ${name}`);
  const citations = citationsOf(stored);
  const wrong = citations.flatMap((citation) => {
    const declared = places.get(`${citation.module} ${citation.name}`)?.map(({ cited }) => cited);
    return declared?.includes(citation.cited) ? [] : { ...citation, declared: declared?.[0] };
  });
  return { checked: citations.length, wrong };
}
