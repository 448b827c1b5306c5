// A template or a Markdown file loads as its text; an ES module package loads through Node's own require.
module.exports = {
  process: (text, file) => ({
    code: `module.exports = ${/\.(ejs|md)$/.test(file) ? JSON.stringify(text) : 'nodeRequire(__filename)'};`,
  }),
};
