import { readConfig } from '@skf/core/config';
import { withProgress } from '@skf/core/terminal';
import { decodeText, megabyte } from '@skf/core/text-file';
import type { PackageSource } from '@skf/package-source/package-source';
import { namesIn } from '@skf/skill-store/stored-skills';
import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import * as v from 'valibot';

/** A skill that the package's own authors publish. */
export interface OfficialSkill {
  where: string;
  /** The command that installs it. skf prints it and never runs it. */
  install: string;
}

const searchReply = v.object({
  skills: v.array(v.object({ name: v.string(), source: v.nullish(v.string()) })),
});

const shellWord = (word: string) => (/^[\w@./:-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

function shipped({ root, name }: PackageSource, workspaceRoot: string): OfficialSkill | undefined {
  const folders = ['', 'skills', '.agents/skills'].flatMap((parent) =>
    namesIn(join(root, parent))
      // Some packages have thousands of files at their root, and a skill's name has no dot.
      .filter((child) => !child.includes('.'))
      .map((child) => join(root, parent, child)),
  );
  // A folder with skf's provenance map is a skill about some library, not one by its authors.
  const found = [root, ...folders].find(
    (folder) => existsSync(join(folder, 'SKILL.md')) && !existsSync(join(folder, 'provenance-map.json')),
  );
  if (!found) return undefined;
  const path = relative(workspaceRoot, found);
  return {
    where: `inside ${name}`,
    install: `npx skills add ${shellWord(path.startsWith('..') ? found : `./${path}`)}`,
  };
}

async function listed(
  { name, repository = '' }: PackageSource,
  workspaceRoot: string,
): Promise<OfficialSkill | undefined> {
  const own = /^https:\/\/github\.com\/([\w.-]+\/[\w.-]+)/.exec(repository)?.[1];
  if (!own) return undefined;
  const config = await readConfig(workspaceRoot, {
    skills_directory_url: v.nullish(v.string(), 'https://skills.sh'),
  });
  const base = (process.env['SKILLS_API_URL'] || config.skills_directory_url).replace(/\/$/, '');
  try {
    const { httpGet } = await import('@skf/core/http');
    const url = `${base}/api/search?${new URLSearchParams({ q: name, limit: '10' })}`;
    const { body } = await httpGet(url, {
      service: 'The skills directory',
      timeoutMs: 5000,
      retries: 0,
      maxBytes: megabyte,
    });
    const match = v
      .parse(searchReply, JSON.parse(decodeText(body)))
      .skills.find(({ source }) => source?.toLowerCase() === own.toLowerCase());
    return match && { where: `in ${own}`, install: `npx skills add ${own} --skill ${shellWord(match.name)}` };
  } catch {
    // The check is advice, so a directory that is down or slow counts as no match.
    return undefined;
  }
}

/** The directory is asked only about public packages, so that private names stay private. */
export async function officialSkill(
  source: PackageSource,
  workspaceRoot: string,
  offline = false,
): Promise<OfficialSkill | undefined> {
  const inside = shipped(source, workspaceRoot);
  if (inside || offline || !source.isPublic) return inside;
  return withProgress('Looking for an official skill', () => listed(source, workspaceRoot));
}
