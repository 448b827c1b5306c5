import { SkfError } from './errors';

it('holds no credential, escape sequence or stack', () => {
  const error = new SkfError(
    'https://me:s3@cret@host/x.git and ssh://git@host/y \x1b[2Jfailed.',
    'Try again.',
  );
  expect(error.message).toBe('https://host/x.git and ssh://git@host/y [2Jfailed.\nTry again.');
  expect(error.stack).toBeUndefined();
});
