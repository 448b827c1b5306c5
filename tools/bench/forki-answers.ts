/** An answers file that takes forki to a recorded decision and a direction. */
export const forkiAnswers = `{ binary: confirm, reduction: confirm, decision: &cells { a: Ana, b: Ben }, execution: *cells,
  validation: *cells, recovery: *cells, examples: skip, tradeoff: confirm, choice: A, reason: cost, stake: skip,
  record: y, direction: y, toward: confirm, away: confirm, priority: high }`;
