#!/usr/bin/env node
// A run is over in a fraction of a second, much of which V8 would spend compiling. This file cuts
// that down, then starts main.ts.

// Every run needs these. Once a flag has changed, V8 refuses the compiled code that Node ships for them.
import 'node:crypto';
import 'node:net';
import 'node:os';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runCompiled } from './code-cache';

// Node 20 optimises code that runs only briefly, and compiles each regular expression twice. That costs a
// third of the CPU time and wins nothing. Later versions have a cheaper middle tier, and other flags.
if (process.versions.node.startsWith('20.'))
  setFlagsFromString('--interrupt-budget=600000 --no-regexp-tier-up');

runCompiled(join(__dirname, 'main.js'), process.argv[2] ?? '');
