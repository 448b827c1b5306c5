import { applyChanges } from '@skf/core/file-changes';
import { isDryRun } from '@skf/core/generator';

export interface ReportOptions {
  format?: 'text' | 'json';
  out?: string;
}

/** Prints the report. With `out`, its JSON goes to that file, since Nx shares stdout with a generator. */
export function report(root: string, { format, out }: ReportOptions, data: object, text: string): void {
  const json = JSON.stringify(data, null, 2);
  if (out && !isDryRun()) applyChanges(root, [{ path: out, content: `${json}\n` }]);
  console.log(format === 'json' && !out ? json : text);
}
