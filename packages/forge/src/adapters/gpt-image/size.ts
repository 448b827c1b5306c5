import { proportion } from '../../intent/numbers';
import type { SizeLimits } from './guide';

/** The first limit that the size breaks, if any. */
export function sizeProblem(
  size: string,
  { edge, step, ratio, pixels: [least, most] }: SizeLimits,
): string | undefined {
  if (size === 'auto') return undefined;
  const [, width, height] = (/^(\d+)x(\d+)$/.exec(size) ?? []).map(Number);
  if (!width || !height) return 'a size is auto or WIDTHxHEIGHT';
  if (Math.max(width, height) > edge) return `no edge may exceed ${edge} px`;
  if (Math.max(width / height, height / width) > ratio) return `the ratio may not exceed ${ratio}:1`;
  if (width * height < least || width * height > most) return `the area must be ${least} to ${most} pixels`;
  return width % step || height % step ? `both edges must be multiples of ${step}` : undefined;
}

/** The size with each edge rounded up, if that is enough: a few pixels are cropped more easily than scaled. */
export function roundedSize(size: string, limits: SizeLimits): string | undefined {
  const rounded = size.replace(/\d+/g, (edge) => String(Math.ceil(Number(edge) / limits.step) * limits.step));
  return sizeProblem(rounded, limits) ? undefined : rounded;
}

/** The allowed size nearest to a shape and an area. Shape counts for more, since a picture is easily scaled. */
export function nearestSize(shape: string, area: number, limits: SizeLimits): string {
  const { edge, step, ratio } = limits;
  const wanted = Math.min(Math.max(proportion(shape), 1 / ratio), ratio);
  let best = { size: 'auto', distance: Infinity };
  for (let width = step; width <= Math.min(edge, 20_000); width += step) {
    for (const round of [Math.ceil, Math.floor]) {
      const height = round(width / wanted / step) * step;
      const distance =
        4 * Math.abs(Math.log(width / height / wanted)) + Math.abs(Math.log((width * height) / area));
      const size = `${width}x${height}`;
      if (distance < best.distance && !sizeProblem(size, limits)) best = { size, distance };
    }
  }
  return best.size;
}
