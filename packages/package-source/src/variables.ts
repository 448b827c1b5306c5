/** With `$NAME` and `${NAME}` filled in from the environment. One that is not set stays as it is. */
export const withVariables = (text: string, encode = (value: string) => value) =>
  text.replace(/\$(?:\{(\w+)\}|(\w+))/g, (all, braced?: string, bare?: string) => {
    const value = process.env[braced ?? bare ?? ''];
    return value === undefined ? all : encode(value);
  });

/** A password may hold characters that would end the login of a URL. */
export const urlWithVariables = (url: string) =>
  withVariables(
    url.replace(/(?<=:\/\/)[^/]*(?=@)/, (login) =>
      withVariables(login, (value) => value.replace(/[/?#@$\\\s]/g, encodeURIComponent)),
    ),
  );
