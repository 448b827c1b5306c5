// Most READMEs use a handful of names. Among the rest, one made of words that programmers use every day
// (`array`, `post`, `addDays`) is likelier to be wanted than one that is not (`xid`, `mkcol`).

const commonest = `add array body boolean client close connect create delete enum error execute filter find format from get
  insert json list listen load map max merge min new number object open optional parse post put query read remove
  render request response run save send set start status string text update use write param`;

const common = `after all any app append apply argument as async at before build by call cancel catch check choice clear clone code command
  compare config confirm content context cookie copy count data date day debug decode default define difference dump each
  email emit empty encode end equal event extend fetch field file first group handle has header hour html id index
  info init int integer into is item iter join key last length line literal log match message method minute model month
  name next nullable of omit on once option partial patch path pick pipe pretty print prompt push range record redirect reduce
  replace reset resolve result route schema search select size sort split state stop str stream stringify sub
  subscribe time to transform trim tuple type union url uuid valid validate validator value warn week with year`;

const worth = new Map([
  ...common.split(/\s+/).map((word) => [word, 0.6] as const),
  ...commonest.split(/\s+/).map((word) => [word, 1] as const),
]);

/** From 0 to 1: the worth of the name's least common word, less for each further word. */
export function everydayness(name: string): number {
  const words = (name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? ['']).map((word) => word.toLowerCase());
  const least = Math.min(
    ...words.slice(0, 8).map((word) => worth.get(word) ?? worth.get(word.replace(/s$/, '')) ?? 0),
  );
  return least / Math.sqrt(words.length);
}
