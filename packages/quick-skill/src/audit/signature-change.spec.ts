import { gradeSignature } from './signature-change';

it.each([
  ['f(a: string): void', 'f(a: string): void', undefined],
  ['f(a: 1): void\nf(a: 2): void', 'f(a: 2): void\nf(a: 1): void', undefined],
  ['f(a: string): void', 'f(text: string): void', 'LOW'],
  ['f(a: Map<1, 2>): void', 'f(a: Map<1, 2>, b?: (x: 1, y: 2) => 3): void', 'MEDIUM'],
  ['f(a: 1): void', 'f(a?: 1): void', 'MEDIUM'],
  ['f(a: 1): void', 'f(a: 1): void\nf(a: 2): void', 'MEDIUM'],
  ['f(a: number = 1): void', 'f(a: number = 2): void', 'HIGH'],
  ['f(a?: 1): void', 'f(a: 1): void', 'CRITICAL'],
  ['f(a: 1): void', 'f(a: 1, b: 1): void', 'CRITICAL'],
  ['f(a: 1): void', 'f(a: 1): 1', 'CRITICAL'],
  ['f(a: 1): void\nf(a: 2): void', 'f(a: 1): void', 'CRITICAL'],
  ["fn f<'a>(a: &'a str, b: &'a str)", "fn f<'a>(a: &'a str, c: &'a str)", 'LOW'],
  ['type A = 1', 'type A = 2', 'CRITICAL'],
])('grades %j to %j', (before, after, severity) => {
  expect(gradeSignature(before, after, false)?.severity).toBe(severity);
});

it.each([
  ['def f(a: int)', 'def f(b: int)', 'CRITICAL'],
  ['def f(a, *, c=1)', 'def f(a, *, b=0, c=1)', 'MEDIUM'],
  ['def f(a, c=1)', 'def f(a, b=0, c=1)', 'CRITICAL'],
  ["def f(a, c='x')", "def f(a, c='y')", 'HIGH'],
])('minds Python’s names in %j to %j', (before, after, severity) => {
  expect(gradeSignature(before, after, true)?.severity).toBe(severity);
});
