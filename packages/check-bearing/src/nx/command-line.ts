export interface Refs {
  base?: string;
  head?: string;
}

/** With any of these a result depends on more than the hook hashes, or is not looked up at all. */
const unhashable =
  /^--(since|compass|out-?dir|briefs|assessments|history|skip-?nx-?cache|disable-?nx-?cache)\b|^(--format=)?html$/i;

/** What an Nx command line says about check-bearing. */
export function readCommandLine(argv: string[], targetName: string): { refs: Refs; isHashable: boolean } {
  const words = argv.slice(2);
  const valueOf = (flag: string) => {
    const index = words.findLastIndex((word) => word === flag || word.startsWith(`${flag}=`));
    return (words[index] === flag ? words[index + 1] : words[index]?.slice(flag.length + 1)) || undefined;
  };
  const named = words.findIndex((word) => `:${word.replace(/[=,\s]/g, ':')}:`.includes(`:${targetName}:`));
  const isBare = (word: string, index: number) =>
    !word.startsWith('-') && !/^-[^=]*[^-=]$/.test(words[index - 1] ?? '');
  const hasTarget = words[0] === 'run' && words.some((word, index) => index > named && isBare(word, index));
  return {
    refs: { base: valueOf('--base'), head: valueOf('--head') },
    isHashable: named >= 0 && !hasTarget && !words.some((word) => unhashable.test(word)),
  };
}
