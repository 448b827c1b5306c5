// A template loads as its text; an ES module package loads through Node's own require.
module.exports = {
  process: (text, file) => ({
    code: `module.exports = ${file.endsWith('.ejs') ? JSON.stringify(text) : 'nodeRequire(__filename)'};`,
  }),
};
