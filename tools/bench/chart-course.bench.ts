import { readFiles } from '@skf/testing/folders';
import { mustRun } from '@skf/testing/programs';
import { workspaceWithHistory } from './generated-history';
import { sideBySide } from './measure';
import { printTable, showWithCpu, target } from './report';

export async function benchmark(): Promise<void> {
  const rows: (string | number)[][] = [];
  let slowest = 0;
  for (const [commits, files, projects] of [
    [100, 200, 10],
    [1000, 2000, 60],
  ] as const) {
    const { root: cwd, nxBin } = workspaceWithHistory(commits, files, projects);
    const chart = [nxBin, 'g', 'skf:chart-course'];
    const survey = await sideBySide(
      { noOp: { argv: [nxBin, 'g', 'no-op:nothing'], cwd }, chart: { argv: chart, cwd } },
      3,
    );
    await mustRun(nxBin, [...chart.slice(1), '--accept', 'all'], { cwd });
    if (!readFiles(`${cwd}/forge-memory`)['compass.md']?.includes('Move from chalk to ansis'))
      throw new Error('The survey missed the migration.');
    const page = (history: number) => ({
      argv: [`${cwd}/node_modules/.bin/skf`, 'check-bearing', '--format', 'html', '--history', `${history}`],
      cwd,
    });
    const pages = await sideBySide({ plain: page(0), sprint: page(50), whole: page(commits) }, 3);
    rows.push([
      commits,
      files,
      ...[survey.noOp, survey.chart, pages.plain, pages.sprint, pages.whole].map(showWithCpu),
    ]);
    slowest = survey.chart.seconds;
  }
  printTable(
    ['Commits', 'Files', 'No-op generator', 'chart-course', 'Page', 'Page, 50 commits', 'Page, all commits'],
    rows,
  );
  target('chart-course on 1,000 commits, seconds', slowest, { under: 10 });
}
