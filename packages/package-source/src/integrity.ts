/** A hexadecimal checksum as Subresource Integrity. One that is malformed stays so, and matches nothing. */
export const integrityOf = (algorithm: string, hex: string | undefined) =>
  hex ? `${algorithm}-${Buffer.from(hex, 'hex').toString('base64')}` : undefined;

/** From Python's `sha256:HEX` and `sha256=HEX`. */
export function integrityOfHash(hash: string | undefined): string | undefined {
  const [, algorithm, hex] = /^(sha\d+|md5)[:=](\w+)/.exec(hash ?? '') ?? [];
  return algorithm && integrityOf(algorithm, hex);
}
