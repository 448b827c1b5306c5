import { satisfies, valid } from '@renovatebot/pep440';
import { exactVersion } from './requirement';

export function isInRange(version: string, wanted: string): boolean {
  const exact = exactVersion(wanted);
  return Boolean(valid(version)) && satisfies(version, exact ? `==${exact}` : wanted, { prereleases: true });
}
