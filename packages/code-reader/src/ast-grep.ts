export type AstGrep = typeof import('@ast-grep/napi');

let loading: Promise<AstGrep> | undefined;

/** ast-grep, knowing the languages `python` and `rust` beside its own. Loaded on first use. */
export const loadAstGrep = () => (loading ??= load());

async function load(): Promise<AstGrep> {
  const [astGrep, python, rust] = await Promise.all([
    import('@ast-grep/napi'),
    import('@ast-grep/lang-python'),
    import('@ast-grep/lang-rust'),
  ]);
  // Only the first registration in a process counts, so every language goes into this one.
  astGrep.registerDynamicLanguage({ python: python.default, rust: rust.default });
  return astGrep;
}
