import { pattern } from '../../intent/phrase';

// Where an image will be used, and the shape that is usual there.
const assets: [said: RegExp, usualRatio?: string][] = [
  [
    pattern`(?:(?:landing page|website|homepage|blog) )?hero(?: image| banner| shot| section|(?<=page hero))|(?:(?!an? |the )\w+ )?(?:banner|header(?: image)?)|
      (?:youtube |video )?thumbnail|desktop wallpaper|(?:\w+ deck )?slide|og image|social card`,
    '16:9',
  ],
  [pattern`phone wallpaper|(?:instagram|ig) story`, '9:16'],
  [pattern`(?:movie |event |concert )?poster|flyer|book cover`, '2:3'],
  [
    pattern`(?:app |game )?icon|favicon|avatar|profile (?:picture|pic|photo)|sticker|(?:game )?sprite|(?:album|podcast) (?:cover|art)|
      instagram (?:post|ad)|(?:linkedin )?headshot|(?<!(?:with|and) (?:our|the|a|my) )logo`,
    '1:1',
  ],
  [
    pattern`wallpaper|infographic|(?:birthday|greeting|business) card|t-shirt design|(?:children's|picture) book(?: illustration| page)?|colou?ring page|
      (?<=\b(?:for|on) (?:our|my|the|an?) )(?:[\w-]+ ){0,2}(?:page|blog(?: post)?|website|site|newsletter|deck|readme|docs|listing|menu|catalog(?:ue)?|store|shop|paper|invitation|presentation)`,
  ],
];

/** The first use that the words name. */
export function assetIn(said: string): { name: string; usualRatio?: string } | undefined {
  const named = assets.flatMap(([words, usualRatio]) => {
    const found = pattern`\b${words}\b`.exec(said);
    return found ? [{ name: found[0], at: found.index, usualRatio }] : [];
  });
  return named.sort((a, b) => a.at - b.at)[0];
}
