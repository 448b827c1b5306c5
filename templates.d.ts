// The build and jest both load these files as their text.
declare module '*.ejs' {
  const source: string;
  export default source;
}

declare module '*.md' {
  const text: string;
  export default text;
}
