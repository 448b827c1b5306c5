export interface BuildPath {
  letter: string;
  name: string;
  extensionRequired?: boolean;
  /** The pattern: a description needs one signal from each group. */
  when: string[][];
  /** The less specific paths that this one beats. */
  over?: string[];
  /** Loses to every other pattern. */
  lastResort?: boolean;
  prerequisite?: string;
  /** Programs that show the prerequisite is met. Without any, it is always flagged. */
  programs?: { label: string; command: string[]; leastMajor?: number }[];
}

const noCode = ['no-code', 'low-code', 'copilot studio'];
const agent = ['agent', 'declarative agent'];

/** Where nothing else fits. */
export const developerProject: BuildPath = { letter: 'J', name: 'Developer Project', when: [] };

export const buildPaths: BuildPath[] = [
  { letter: 'A', name: 'Copilot Studio Agent', when: [noCode, agent] },
  {
    letter: 'B',
    name: 'Studio + Connector',
    extensionRequired: true,
    when: [noCode, ['connector', 'api']],
    over: ['A'],
    prerequisite: 'Path B requires a working REST API endpoint to wrap as a connector.',
  },
  { letter: 'C', name: 'Declarative Agent', when: [agent], lastResort: true },
  { letter: 'D', name: 'Canvas App Agent', when: [['canvas app']] },
  { letter: 'E', name: 'Power Automate', when: [['power automate', 'flow']] },
  {
    letter: 'F',
    name: 'PCF Code Component',
    extensionRequired: true,
    when: [
      ['typescript', 'node', 'node js'],
      ['pcf', 'power component', 'component'],
    ],
    prerequisite: 'Path F (PCF Code Component) requires Node.js ≥16 and the pac CLI.',
    programs: [
      { label: 'Node.js ≥16', command: ['node', '--version'], leastMajor: 16 },
      { label: 'pac', command: ['pac', 'help'] },
    ],
  },
  { letter: 'G', name: 'Power BI', when: [['power bi', 'report', 'semantic model']] },
  { letter: 'H', name: 'SharePoint / Teams', when: [['sharepoint'], [...agent, 'teams']] },
  { letter: 'I', name: 'Power Pages', when: [['power pages']] },
  developerProject,
];
