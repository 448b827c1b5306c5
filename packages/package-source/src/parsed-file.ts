import { errorMessage, SkfError } from '@skf/core/errors';
import { decodeText, readBytes } from '@skf/core/text-file';

const remembered = 5000;

/**
 * A reader that parses a file again only when its bytes change. Many resolutions thus share one
 * parse, and a long-lived process is never stale, as it could be by trusting timestamps.
 */
export function parsedFile<Data>(parse: (text: string) => Data): (path: string) => Data | undefined {
  const known = new Map<string, { bytes: Buffer; data: Data }>();
  return (path) => {
    const bytes = readBytes(path);
    if (!bytes) return undefined;
    const last = known.get(path);
    if (last?.bytes.equals(bytes)) return last.data;
    if (known.size >= remembered) known.clear();
    try {
      const data = parse(decodeText(bytes));
      known.set(path, { bytes, data });
      return data;
    } catch (error) {
      throw new SkfError(
        `Cannot parse ${path}: ${errorMessage(error).split('\n')[0]}`,
        'Correct or regenerate that file, then run the command again.',
      );
    }
  };
}
