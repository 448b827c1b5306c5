import { number } from './numbers';
import { pattern } from './phrase';
import type { Modality } from './resolve-intent';
import { workVerb } from './task-coordinates';

const cameraMove =
  /\b(?:dolly|tracking shot|slow[- ]?mo(?:tion)?|time-?lapse|hand-?held|camera (?:pans|zooms|orbits|follows|moves))\b/i;
const enlivens =
  /^animate\b|^start(?:ing)? (?:from|with|on) \S+\.(?:png|jpe?g|webp)|\bcomes? alive|\b(?:comes?|bring\b.{0,60}) to life/i;
const clip = pattern`\b(?:videos?|clips?|footage|animat(?:e|ion)|b-?roll|reel|trailer|teaser|tik ?tok|looping)\b(?! (?:game|thumbnail|art))|${cameraMove}|${enlivens}`;
const timed = pattern`${number}[- ]?(?:sec(?:ond)?s?|(?<![5-9]0|\d{4})s)\b`;
const still =
  /\b(?:image|photo(?:graph)?|picture|illustration|logo|icon|poster|banner|thumbnail|wallpaper|sticker|sprite|mockup|infographic|headshot|painting|drawing|portrait of|flyer|cover art|(?:book|album) cover|product shot|concept art|pixel art|watercolou?r|diagram|seamless pattern|png|jpe?g)s?\b/i;
const code =
  /\b(?:tests?|bugs?|ci|lint|api|endpoint|refactor|latency|p9\d|repo|codebase|module|component|function|upload\w*|crash\w*|docker|compil\w+|coverage|pr|branch|dependenc\w+|typescript|parser|loader|player|pipeline|migrat\w+|bundle|lazy[- ]load\w*)\b/i;

/** What the words ask for: one modality where they are plain, and several where they are not. */
export function likelyModalities(text: string): Modality[] {
  const [isClip, isStill] = [clip.test(text), still.test(text)];
  const hasLength = pattern`(?:^|[,.;] )${timed}(?:$|[,.;])`.test(text);
  const isWork = pattern`^(?!(?:make|create|get) (?:me )?an? )${workVerb}\b`.test(text);
  // "A diagram of our API" asks for a picture. "Our docker image is huge" and "the video player hangs" do not.
  const opensWithMedium = pattern`^(?:(?!${code})[^,.:;]){0,50}?(?:${clip}|${still})(?:[,:]| (?:of|for|showing|with|that|about|explaining)\b)`;
  if (code.test(text) && (isWork || !opensWithMedium.test(text))) return ['task'];
  if (hasLength && (isStill || !isWork)) return ['video'];
  if (isClip && isStill) {
    // "A thumbnail for my video" is an image, and "a video of a logo" is not.
    const [head = ''] = text.split(/ (?:of|for|from|showing|with|about) /);
    if (timed.test(text) || cameraMove.test(text) || enlivens.test(text)) return ['video'];
    if (clip.test(head) !== still.test(head)) return [clip.test(head) ? 'video' : 'image'];
    return ['image', 'video'];
  }
  if (isClip || isStill) return [isClip ? 'video' : 'image'];
  if (isWork) return ['task'];
  return timed.test(text) && /\b(?:shot|vertical|cinematic|camera|16:9|9:16|close-?up)\b/i.test(text)
    ? ['video']
    : ['task', 'image', 'video'];
}
