export interface Refs {
  base?: string;
  head?: string;
}

/** What an Nx command line says about check-bearing. */
export interface CommandLine {
  refs: Refs;
  namesTarget: boolean;
  isHashable: boolean;
  /** Nx chooses projects by a base that the command line does not give. */
  usesDefaultBase: boolean;
}

/** With any of these a result depends on more than the hook hashes, or is not looked up at all. */
const unhashable =
  /^--(since|compass|out-?dir|briefs|assessments|history|skip-?nx-?cache|disable-?nx-?cache)\b|^(--format=)?html$/i;

export function readCommandLine(argv: string[], targetName: string): CommandLine {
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
    namesTarget: named >= 0,
    usesDefaultBase:
      words[0] === 'affected' &&
      !valueOf('--base') &&
      !words.some((word) => /^--(files|uncommitted|untracked)\b/.test(word)),
    isHashable: named >= 0 && !hasTarget && !words.some((word) => unhashable.test(word)),
  };
}
