import { spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { userEnv, type RunOptions } from './programs';

export const keys = { enter: '\r', down: '\x1b[B', up: '\x1b[A', interrupt: '\x03' };

export interface PseudoTerminal {
  /** Waits for text that was not on the screen at the last answer, then types. */
  answer(question: string, typed: string): Promise<void>;
  finished: Promise<{ status: number | null; output: string }>;
}

/** Runs a program in a real pseudo-terminal, which util-linux's `script` provides. */
export function inTerminal(program: string, args: string[], { cwd, env }: RunOptions): PseudoTerminal {
  const command = [program, ...args].map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(' ');
  const child = spawn('script', ['-qefc', `stty cols 160 rows 60; exec ${command}`, '/dev/null'], {
    cwd,
    env: userEnv({ TERM: 'xterm', SHELL: '/bin/sh', ...env }),
  });
  let raw = '';
  let seen = 0;
  child.stdout.setEncoding('utf8').on('data', (text: string) => (raw += text));
  const screen = (from = 0) => stripVTControlCharacters(raw.slice(from));
  return {
    async answer(question, typed) {
      const deadline = Date.now() + 90_000;
      while (!screen(seen).includes(question)) {
        if (child.exitCode !== null || Date.now() > deadline) {
          child.kill();
          throw new Error(`"${question}" never appeared:\n${screen()}`);
        }
        await sleep(20);
      }
      seen = raw.length;
      child.stdin.write(typed);
    },
    finished: new Promise((resolve) => child.on('close', (status) => resolve({ status, output: screen() }))),
  };
}
