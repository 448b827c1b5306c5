import { SkfError } from '@skf/core/errors';

/** The registry knows the package, but has nothing that fits. It never falls back to another version. */
export class NoSuchVersion extends SkfError {
  constructor(service: string, name: string, wanted: string | undefined, usable: string[]) {
    super(
      `${service} has no usable version of ${name}${wanted ? ` that matches ${wanted}` : ''}.`,
      usable.length > 0
        ? `Name another, such as ${usable
            .toSorted((a, b) => b.localeCompare(a, 'en', { numeric: true }))
            .slice(0, 5)
            .join(', ')}.`
        : 'Its releases are yanked, withdrawn or without files. Name an exact version, or its git URL.',
    );
  }
}

export const unreadableReply = (service: string, name: string) =>
  new SkfError(
    `${service} gave an answer about ${name} that is not in the registry's format.`,
    'Check that its address is right and that no proxy answers in its place, then try again.',
  );

export const yankedNote = (label: string, reason?: string) =>
  `${label} was yanked by its publisher${reason ? `: ${reason}` : '.'}`;

export class NotCached extends SkfError {
  constructor(label: string) {
    super(
      `${label} is not installed here and not in skf's cache.`,
      'Install it, or run the command once without --offline.',
    );
  }
}
