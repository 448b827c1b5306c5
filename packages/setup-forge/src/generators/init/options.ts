// Written by `npm run options` from schema.json.

export interface Options {}
