export const exactVersion = (text: string) =>
  /^=?v?(\d+\.\d+\.\d+(?:-[\w.-]+)?)(?:\+[\w.-]+)?$/.exec(text)?.[1];

/** The two usual cases, an exact version and a caret, are settled without semver, which is slow to load. */
export async function matches(version: string, wanted: string): Promise<boolean> {
  const exact = exactVersion(wanted);
  if (exact) return exact === exactVersion(version);
  const [, major, ...minors] =
    /^([1-9]\d*)\.(\d+)\.(\d+) \^\1\.(\d+)\.(\d+)$/.exec(`${version} ${wanted}`) ?? [];
  const [minor = 0, patch = 0, leastMinor = 0, leastPatch = 0] = minors.map(Number);
  if (major) return minor > leastMinor || (minor === leastMinor && patch >= leastPatch);
  const { default: satisfies } = await import('semver/functions/satisfies');
  return satisfies(version, wanted, { loose: true });
}
