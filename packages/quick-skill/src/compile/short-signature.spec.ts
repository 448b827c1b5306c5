import { shortSignature } from './short-signature';

it.each([
  ['#[cfg_attr(feature = "x", derive(A))] #[derive(Clone)] struct Day', '#[derive(Clone)] struct Day'],
  ['fn run(&self) -> u8;', 'fn run(&self) -> u8'],
  ['interface App extends core.App, core.Router', 'interface App extends core.App, Router'],
  ['function hook(this: unknown, run: Listener): void', 'function hook(run: Listener): void'],
  [
    `function guard(options: { ${Array.from({ length: 8 }, (_, n) => `k${n}?: ${'Long | '.repeat(6)}End`).join('; ')} }): Guard`,
    'function guard(options: { k0?, k1?, k2?, k3?, k4?, k5?, k6?, k7? }): Guard',
  ],
])('shortens %s', (signature, short) => expect(shortSignature(signature)).toBe(short));
