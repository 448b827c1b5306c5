import type { Files } from '@skf/testing/folders';

/**
 * A plugin that does nothing: `nx g no-op:nothing`, the batch executor `no-op:nothing`, and `no-op/plugin`.
 * `no-op/floor` does the least that a design like skf/plugin's can: an empty task hook, and one constant target
 * for each project.
 */
export const noOpPlugin: Files = {
  'node_modules/no-op/package.json': {
    name: 'no-op',
    version: '1.0.0',
    generators: './collection.json',
    executors: './collection.json',
  },
  'node_modules/no-op/collection.json': {
    generators: { nothing: { factory: './index#generator', schema: './schema.json' } },
    executors: {
      nothing: {
        implementation: './index#executor',
        batchImplementation: './index#batch',
        preferBatch: true,
        schema: './schema.json',
      },
    },
  },
  'node_modules/no-op/schema.json': { type: 'object', properties: {} },
  'node_modules/no-op/plugin.js': `exports.createNodesV2 = ['**/package.json', async () => []];\n`,
  'node_modules/no-op/floor.js': `
    const { dirname } = require('node:path');
    const targets = { inferred: { executor: 'no-op:nothing', cache: true } };
    exports.createNodesV2 = [
      '**/project.json',
      async (files) => files.map((file) => [file, { projects: { [dirname(file)]: { targets } } }]),
    ];
    exports.preTasksExecution = () => {};
  `,
  'node_modules/no-op/index.js': `
    exports.generator = async () => {};
    exports.executor = async () => ({ success: true });
    exports.batch = async ({ tasks }) =>
      Object.fromEntries(Object.keys(tasks).map((id) => [id, { success: true, terminalOutput: '' }]));
  `,
};
