import { posix } from 'node:path';
import {
  createProjectGraphAsync,
  detectPackageManager,
  generateFiles,
  getOutputsForTargetAndConfiguration,
  getPackageManagerCommand,
  OverwriteStrategy,
  readNxJson,
  type Tree,
} from '@nx/devkit';
import { needsOf, STATE_FOLDER } from '@langbench/campaign';
import { packageFile } from '@langbench/files';
import { InputError } from '@langbench/records';
import { buildTarget } from './build-target';

/** These are written into YAML and shell commands as they stand. */
function plain(word: string): string {
  if (/^\w[\w./@*-]*$|^\.\w[\w./*-]*$/.test(word)) return word;
  throw new InputError(
    `"${word}" cannot go in a workflow; rename it, with letters, digits, dots and dashes`,
  );
}

/** The compiler is built once and sent to every job, since two builds seldom have one digest. */
async function outputsOf(build: string, config: string): Promise<string[]> {
  const { node, target } = buildTarget(build, await createProjectGraphAsync(), config);
  const outputs = getOutputsForTargetAndConfiguration({ project: node.name, target }, {}, node);
  if (node.data.targets![target]!.outputs?.length)
    return outputs.filter((path) => !path.startsWith('!'));
  throw new InputError(`${config}: build: "${build}" must list the compiler in its outputs`);
}

export async function writeWorkflows(tree: Tree, config: string): Promise<void> {
  const { project, build, providerKeys } = needsOf(tree.read(config, 'utf8')!, config);
  const manager = detectPackageManager(tree.root);
  const values = {
    project: plain(project),
    config: plain(config),
    state: posix.join(posix.dirname(config), STATE_FOLDER),
    branch: plain((readNxJson(tree)?.defaultBase ?? 'main').replace(/^origin\//, '')),
    built: (build ? await outputsOf(build, config) : []).map(plain),
    providerKeys,
    manager,
    install: getPackageManagerCommand(manager, tree.root).ciInstall,
  };
  const templates = (name: string): string => packageFile('tools', 'plugin', 'workflows', name);
  generateFiles(tree, templates('generated'), '.github/workflows', values);
  // This one is the workspace's to edit.
  generateFiles(tree, templates('setup'), '.github/actions/langbench-setup', values, {
    overwriteStrategy: OverwriteStrategy.KeepExisting,
  });
}
