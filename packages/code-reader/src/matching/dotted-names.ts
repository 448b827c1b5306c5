const patterns = {
  '.': /(?<![\w$]|(?<!\.)\.|<\/)[A-Za-z_$][\w$]*(?:\s*\.\s*[\w$]+)*/g,
  '::': /(?<![\w$']|(?<!\.)\.|[\w>]::)[A-Za-z_]\w*(?:::\w+)*/g,
};

/** Each chain of names, such as `a.b.c`, in code whose comments and strings are blanked out. */
export function* dottedNames(code: string, separator: '.' | '::') {
  for (const { 0: chain, index } of code.matchAll(patterns[separator])) {
    yield {
      parts: chain.split(separator).map((part) => part.trim()),
      start: index,
      end: index + chain.length,
    };
  }
}
