// The hook and the executor are separate processes. This saves the executor from inspecting the change again.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import type { Dossier } from './dossier';

const fileIn = (root: string) => join(root, '.nx/workspace-data/skf-check-bearing');

export function handOver(root: string, dossier: Dossier): void {
  mkdirSync(dirname(fileIn(root)), { recursive: true });
  writeFileSync(fileIn(root), serialize(dossier));
}

/** Another command may have replaced it, so its fingerprints must be compared with the task's. */
export function handedOver(root: string): Dossier | undefined {
  try {
    return deserialize(readFileSync(fileIn(root))) as Dossier;
  } catch {
    return undefined;
  }
}
