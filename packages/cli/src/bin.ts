#!/usr/bin/env node
// A run is over in a fraction of a second, much of which V8 would spend compiling. This file cuts
// that down, then starts main.ts.
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runCompiled } from './code-cache';

// Node 20 optimises code that runs only briefly, which costs a third of the CPU time and wins nothing.
// Later versions have a cheaper middle tier, and no longer know the flag.
if (process.versions.node.startsWith('20.')) setFlagsFromString('--interrupt-budget=1500000');

runCompiled(join(__dirname, 'main.js'), process.argv[2] ?? '');
