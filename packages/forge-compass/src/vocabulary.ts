export interface Vocabulary {
  /** A pattern met by one of these is certain. */
  products: string[];
  /** With the products, the Power Platform signals. */
  platform: string[];
  developer: string[];
  /** Words that prove nothing in a developer's description. */
  everyday: string[];
  /** The platform's line of work: "an approval flow" is a signal, where "a checkout flow" is not. */
  office: string[];
  /** Beside one of these, any kind of flow, report or agent is a signal. */
  microsoft: string[];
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
  everyday: list('flow, report, agent, component, semantic model, teams, connector'),
  office:
    list(`approval, sales, revenue, finance, financial, budget, expense, invoice, purchase, procurement, hr,
    headcount, payroll, employee, staff, leave, vacation, timesheet, inventory, marketing, kpi, executive, management,
    business, policy, faq, help desk, service desk, support, customer service, reminder`),
  microsoft:
    list(`microsoft 365, microsoft teams, microsoft forms, m365, office 365, outlook, onedrive, dataverse,
    dynamics 365, dax, power apps, power platform`),
  unrelated: list(`cash flow, build agent, html canvas, html5 canvas, document library, no code change,
    no code generation, no code duplication, no code review, low code coverage`),
};
