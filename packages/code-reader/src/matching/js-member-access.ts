/**
 * The script with `a?.b`, `a!.b` and `a['b']` written as `a.b`, and `f?.()` as `f()`. Spaces make up the
 * difference, so every expression keeps its place.
 */
export const withPlainAccess = (script: string) =>
  script
    .replace(/\?\.(?=[([<])/g, '  ')
    .replace(/[?!]\.(?![\d.])/g, ' .')
    .replace(
      /(?<=[\w$)\]](?: {2})?)(?<!\b(?:return|of|in|yield|await|case|default) *)\[(['"])([a-z_$][\w$]*)\1\]/gi,
      '   .$2',
    );
