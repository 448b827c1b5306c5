import { SkfError } from '@skf/core/errors';

/** Neither tree has a compass. That is an error for the bin, and no concern of an inferred target. */
export class NoCompass extends SkfError {
  constructor(file: string) {
    super(`There is no compass at ${file}.`, 'Create one with: nx g skf:chart-course');
  }
}
