// The build and jest both load a template as its text.
declare module '*.ejs' {
  const source: string;
  export default source;
}
