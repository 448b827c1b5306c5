export const deepestNesting = 1000;

/** The parser overflows its stack, and ends the process, at a few thousand levels. So this is asked first. */
export const nestsTooDeep = (text: string) =>
  seemsDeep(text) && seemsDeep(text.replace(stringsAndComments, ''));

const stringsAndComments = /"(?:[^"\\\n]+|\\.)*"?|'(?:[^'\\\n]+|\\.)*'?|\/\/.*|\/\*[^]*?(?:\*\/|$)/g;

function seemsDeep(text: string): boolean {
  if (text.length < 2 * deepestNesting) return false;
  let brackets = 0;
  let angles = 0;
  const marks = text.replace(/[^()[\]{}<>;]+/g, '');
  for (let index = 0; index < marks.length && brackets + angles < deepestNesting; index++) {
    const mark = marks[index];
    if (mark === '(' || mark === '[' || mark === '{') brackets++;
    else if (mark === '<') angles++;
    else if (mark === '>') angles = Math.max(angles - 1, 0);
    else {
      // A `<` that is still open by now was a comparison.
      angles = 0;
      if (mark !== ';' && brackets > 0) brackets--;
    }
  }
  return brackets + angles >= deepestNesting;
}
