export interface Vocabulary {
  /** A pattern met by one of these is certain. */
  products: string[];
  /** With the products, the Power Platform signals. */
  platform: string[];
  developer: string[];
  /** Words that prove nothing in a developer's description. */
  everyday: string[];
  /** Phrases whose words are no signals. */
  unrelated: string[];
}

const list = (words: string) => words.split(/,\s+/);

export const vocabulary: Vocabulary = {
  products: list('copilot studio, canvas app, power automate, pcf, power bi, sharepoint, power pages'),
  platform: list(`no-code, low-code, agent, declarative agent, connector, flow, power component, report,
    semantic model, teams`),
  developer: list(`typescript, node, node js, python, api, repo, github, code, function, endpoint, sdk, cli,
    javascript, java, kotlin, scala, swift, rust, golang, in go, go service, ruby, rails, php, laravel, elixir, c#,
    c++, dotnet, bash, react, angular, vue, svelte, next js, nest js, django, flask, fastapi, spring boot, flutter,
    android, ios, html, css, graphql, grpc, websocket, oauth, json, yaml, postgres, postgresql, sqlite, mongodb,
    redis, kafka, docker, kubernetes, terraform, linux, lambda, serverless, git, gitlab, repository, monorepo,
    codebase, npm, nx, jest, eslint, playwright, langchain, pytorch, compiler, parser, linter, daemon, middleware,
    microservice, backend, frontend, command line, script, plugin, library, ci, unit test, pull request`),
  everyday: list('flow, report, agent, component, semantic model'),
  unrelated:
    list(`cash flow, control flow, data flow, user flow, login flow, sign-in flow, sign-up flow, auth flow,
    authentication flow, checkout flow, payment flow, traffic flow, flow chart, flow diagram, user agent, travel agent,
    estate agent, insurance agent, build agent, ssh agent, bug report, crash report, error report, coverage report,
    test report, html canvas, html5 canvas, document library, no code change, no code generation,
    no code duplication, no code review, low code coverage`),
};
