import { typicalOverloads } from './typical-overloads';

it('takes the form that requires least, for each first parameter', () => {
  expect(
    typicalOverloads([
      'listen(path: string): Server',
      'listen(port: number, host: string): Server',
      'listen(port: number, host?: string, backlog?: number): Server',
    ]),
  ).toEqual([
    'listen(port: number, host?: string, backlog?: number): Server',
    'listen(path: string): Server',
  ]);
});

it('passes over a short form whose result is a special case', () => {
  const general = ['T[]', 'List<T>', 'Dictionary<T>'].map(
    (type) => `map(all: ${type}, each: Each<T, R>): R[]`,
  );
  expect(typicalOverloads([...general, 'map(all: T[], shape?: object): boolean[]'])).toEqual([general[2]]);
});
