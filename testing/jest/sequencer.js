const { default: Sequencer } = require('@jest/test-sequencer');

const isEndToEnd = (test) => Number(test.path.endsWith('.e2e.ts'));

/** Without past timings Jest starts with the longest files, and would leave the slow, short ones to one core. */
module.exports = class extends Sequencer {
  async sort(tests) {
    return (await super.sort(tests)).toSorted((a, b) => isEndToEnd(b) - isEndToEnd(a));
  }
};
