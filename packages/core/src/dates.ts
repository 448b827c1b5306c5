export const dayMs = 24 * 60 * 60 * 1000;

/** YYYY-MM-DD in UTC; by default, today. */
export const utcDate = (moment = new Date()) => moment.toISOString().slice(0, 10);
