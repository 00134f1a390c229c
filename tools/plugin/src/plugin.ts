import { existsSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import type {
  CreateDependencies,
  CreateNodes,
  CreateNodesResult,
  DependencyType,
  TargetConfiguration,
} from '@nx/devkit';
import {
  ARM_STAGES,
  GRAPH,
  isArmStage,
  MOST_SHARES,
  OUTPUT_FOLDER,
  SHARE_READS,
  shareName,
  type StageName,
} from '@langbench/campaign/graph';
import { parseDocument } from 'yaml';

type Targets = Record<string, TargetConfiguration>;

/** The keys of bench.yaml whose files may lie outside its folder, and that a commit can break. */
const SOURCES = ['problems', 'probes', 'documents', 'features', 'conformance', 'preregistration'];

interface Task {
  description: string;
  after: readonly string[];
  reads: readonly string[] | null;
  writes: readonly string[];
}

const forwarded = (targets: readonly string[]): TargetConfiguration['dependsOn'] =>
  targets.map((target) => ({ target, params: 'forward' }));

function targetOf(executor: string, options: object, task: Task): TargetConfiguration {
  const { description, after, reads, writes } = task;
  return {
    executor: `langbench:${executor}`,
    options,
    dependsOn: forwarded(after),
    cache: reads !== null,
    // No source globs: `identity` has digested the sources, and each stage hashes the digests it needs.
    inputs: [
      ...(reads ?? []).map((file) => ({
        dependentTasksOutputFiles: `**/${OUTPUT_FOLDER}/${file}`,
        transitive: true,
      })),
      { externalDependencies: [] },
    ],
    outputs: writes.map((name) => `{projectRoot}/${OUTPUT_FOLDER}/${name}`),
    metadata: { description, technologies: ['langbench'] },
  };
}

function stageTargets(config: string, shared: boolean): Targets {
  return Object.fromEntries(
    (Object.keys(GRAPH) as StageName[]).map((name) => {
      const node = GRAPH[name];
      const followsArms = isArmStage(node.after) && !isArmStage(name);
      const previous = shared && followsArms ? 'join' : node.after;
      const after = previous ? [previous] : [];
      const writes = name === 'publish' ? [] : [name];
      return [name, targetOf(name, { config }, { ...node, after, writes })];
    }),
  );
}

function shareTargets(config: string, count: number): Targets {
  const names = Array.from({ length: count }, (_, index) => shareName(index + 1));
  const shares = names.map((name, index) => [
    name,
    targetOf(
      'share',
      { config, number: index + 1 },
      {
        description: 'Sample, verify and give feedback to one share of the arms.',
        after: ['validate-refs'],
        reads: SHARE_READS,
        writes: [name],
      },
    ),
  ]);
  const gathering = {
    description: "Gather the shares' verdicts.",
    after: names,
    reads: [...SHARE_READS, 'share-*/**/*'],
    writes: ARM_STAGES,
  };
  return { ...Object.fromEntries(shares), join: targetOf('join', { config }, gathering) };
}

/** `identity` is never cached, so these only tell `nx affected` what concerns the bench. */
function sourceInputs(root: string, paths: unknown[]): TargetConfiguration['inputs'] {
  const named = paths
    .filter((path) => typeof path === 'string')
    .map((path) => posix.join(root, path.replaceAll('\\', '/')).replace(/\/$/, ''))
    .filter((path) => !path.startsWith('..'))
    .flatMap((path) => [`{workspaceRoot}/${path}`, `{workspaceRoot}/${path}/**/*`]);
  const compiler = ['^default', { dependentTasksOutputFiles: '**/*' }];
  return ['{projectRoot}/**/*', ...named, ...compiler, { externalDependencies: [] }];
}

/** A fault here would break the whole project graph, so bench.yaml is only skimmed. The stages check it. */
function skim(file: string): Record<string, unknown> {
  try {
    const entries = Object.entries(
      parseDocument(readFileSync(file, 'utf8'), { merge: true }).toJS(),
    );
    return Object.fromEntries(entries.map(([key, value]) => [key.toLowerCase(), value]));
  } catch {
    return {};
  }
}

function projectFor(config: string, workspaceRoot: string): CreateNodesResult {
  const root = posix.dirname(config);
  const { name, build, ...rest } = skim(join(workspaceRoot, config));
  const shares = Number(rest['shares']);
  const shared = shares >= 2 && shares <= MOST_SHARES;
  const targets: Targets = {
    ...stageTargets(config, shared),
    ...(shared && shareTargets(config, shares)),
    campaign: {
      executor: 'nx:noop',
      dependsOn: forwarded(['publish']),
      metadata: {
        description: 'Run every stage, and publish the signed record.',
        technologies: ['langbench'],
      },
    },
  };
  Object.assign(targets['identity']!, {
    dependsOn: typeof build === 'string' ? [build] : [],
    inputs: sourceInputs(
      root,
      SOURCES.flatMap((key) => rest[key]),
    ),
  });
  const project = {
    name: typeof name === 'string' ? name : 'bench',
    targets,
    metadata: { targetGroups: { langbench: Object.keys(targets) } },
  };
  return { projects: { [root]: project } };
}

/** Nx would refuse them too, and advise a project.json where one line of bench.yaml will do. */
function assertNamedApart(files: readonly string[], workspaceRoot: string): void {
  const unnamed = files.filter((file) => {
    const path = join(workspaceRoot, file);
    return !skim(path)['name'] && !existsSync(join(path, '../project.json'));
  });
  if (unnamed.length < 2) return;
  throw new Error(
    `${unnamed.join(' and ')} would share the project name "bench". Add \`name: NAME\` to all but one, and run it as NAME:campaign`,
  );
}

export const createNodes: CreateNodes = [
  '**/bench.yaml',
  (files, _options, { workspaceRoot }) => {
    assertNamedApart(files, workspaceRoot);
    return files.map((file) => [file, projectFor(file, workspaceRoot)] as const);
  },
];

/** A bench is affected by whatever affects the project that builds its compiler. */
export const createDependencies: CreateDependencies = (_options, { projects }) =>
  Object.entries(projects).flatMap(([source, { targets }]) => {
    const { executor, dependsOn: [build] = [] } = targets?.['identity'] ?? {};
    if (executor !== 'langbench:identity' || typeof build !== 'string') return [];
    return Object.keys(projects)
      .filter((target) => build.startsWith(`${target}:`))
      .map((target) => ({ source, target, type: 'implicit' as DependencyType.implicit }));
  });
