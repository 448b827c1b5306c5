import type { Usage } from '../survey/usage';

export interface Library {
  name: string;
  usages: Usage[];
  /** Its own makers, or the language, have moved on, so it is never the one to keep. */
  isRetired: boolean;
  /** A newcomer beside it is a trial or the start of a move, which counting files cannot settle. */
  isIncumbent: boolean;
}

const config = (tool: string) => `path:**/${tool}.config.*`;

// Spaces part the libraries that can stand in for each other. `+` joins the modules of one;
// `-` marks it as retired, and `~` as the incumbent.
const table = {
  dates: '-moment+moment-timezone dayjs date-fns+date-fns-tz luxon',
  'terminal colours': 'chalk ansis picocolors kleur colorette ansi-colors yoctocolors -colors',
  'HTTP requests': 'axios got ky superagent node-fetch cross-fetch ofetch needle -request+request-promise',
  validation: 'zod yup joi valibot superstruct arktype io-ts',
  'collection helpers': '~lodash lodash-es es-toolkit remeda -underscore',
  globbing: 'glob fast-glob globby tinyglobby',
  'glob matching': 'minimatch micromatch picomatch',
  YAML: 'yaml js-yaml -yamljs',
  'class names': 'clsx classnames',
  'deep equality': 'fast-deep-equal deep-equal dequal react-fast-compare',
  'exact decimals': 'big.js decimal.js bignumber.js',
  'CSS in JavaScript': 'styled-components @emotion/styled+@emotion/react -@stitches/react',
  'Material UI': '@mui/material -@material-ui/core',
  'React state':
    'react-redux+@reduxjs/toolkit+redux jotai zustand valtio mobx+mobx-react+mobx-react-lite -recoil',
  'React data fetching': '@tanstack/react-query swr -react-query',
  'React forms': 'react-hook-form formik react-final-form',
  'drag and drop': '@dnd-kit/core @dnd-kit/react react-dnd @hello-pangea/dnd -react-beautiful-dnd',
  popovers: '@floating-ui/react+@floating-ui/dom -react-popper+@popperjs/core',
  'component tests': '@testing-library/react -enzyme',
  logging: 'winston pino bunyan log4js',
  'command-line arguments': 'yargs commander minimist meow cac',
  prompts: 'inquirer @inquirer/prompts enquirer prompts @clack/prompts',
  spinners: 'ora nanospinner yocto-spinner',
  'password hashing': 'bcrypt bcryptjs',
  'JSON web tokens': 'jsonwebtoken jose',
  Ethereum: 'viem ethers -web3',
  Redis: 'redis ioredis',
  'job queues': 'bullmq+@nestjs/bullmq -bull+@nestjs/bull',
  'Nx plugins': '@nx/devkit -@nrwl/devkit',
  'unit tests': `~${config('jest')}+@jest/globals+jest-preset-angular vitest+${config('vitest')} @rstest/core+${config('rstest')} -path:**/karma.conf.* path:**/.mocharc*`,
  'browser tests': `~${config('cypress')} @playwright/test+${config('playwright')} -path:**/protractor.conf.*`,
  'ESLint configuration': `${config('eslint')} -path:**/.eslintrc*`,
  'HTTP requests in Python': 'requests httpx',
  'TOML in Python': 'tomllib tomli -toml',
  'time zones in Python': 'zoneinfo -pytz',
  'errors in Rust': 'anyhow eyre -failure',
  'lazy statics in Rust': 'once_cell -lazy_static',
  'command lines in Rust': 'clap -structopt',
};

export const jobs = Object.entries(table).map(([job, row]) => ({
  job,
  libraries: row.split(' ').map((entry): Library => {
    const usages = entry.replace(/^[-~]/, '').split('+');
    return {
      name: usages[0] ?? '',
      usages,
      isRetired: entry.startsWith('-'),
      isIncumbent: entry.startsWith('~'),
    };
  }),
}));

const places = new Map(
  jobs.flatMap(({ libraries }) =>
    libraries.flatMap((library) => {
      const rivals = libraries.flatMap((other) => (other === library ? [] : other.usages));
      return library.usages.map((usage) => [usage, { library, rivals }] as const);
    }),
  ),
);

export const libraryOf = (usage: Usage) => places.get(usage)?.library;

/** The usages of the other libraries that do the same job. */
export const rivalsOf = (usage: Usage) => places.get(usage)?.rivals ?? [];
