import { join, posix, relative } from 'node:path';
import {
  createProjectGraphAsync,
  logger,
  readNxJson,
  updateNxJson,
  type Generator,
  type Tree,
} from '@nx/devkit';
import { scaffold, starterFiles, type Draft, type StarterOptions } from '@langbench/campaign';
import { InputError } from '@langbench/records';
import { writeWorkflows } from './workflows';

const PLUGIN = 'langbench/plugin';

async function configOf(project: string): Promise<string> {
  const { nodes } = await createProjectGraphAsync();
  const config: unknown = nodes[project]?.data.targets?.['identity']?.options?.config;
  if (typeof config === 'string') return config;
  throw new InputError(`No bench.yaml has the name "${project}"; name yours with --project`);
}

function register(tree: Tree): void {
  const nxJson = readNxJson(tree) ?? {};
  const plugins = nxJson.plugins ?? [];
  if (!plugins.some((one) => (typeof one === 'string' ? one : one.plugin) === PLUGIN))
    updateNxJson(tree, { ...nxJson, plugins: [...plugins, PLUGIN] });
}

/** What `nx add` runs. A bench that is there already is left as it is. */
export const init: Generator<StarterOptions> = async (tree, options) => {
  register(tree);
  const config = posix.join(options.directory, 'bench.yaml');
  if (!tree.exists(config)) {
    for (const [path, bytes] of starterFiles(options)) {
      if (tree.exists(path))
        throw new InputError(`${path}: exists already; choose another folder with --directory`);
      tree.write(path, bytes);
    }
  }
  await writeWorkflows(tree, config);
  return () =>
    logger.info(
      `Next:\n  npx langbench doctor\n  npx nx run bench:campaign\nThen name your own models in ${config}.`,
    );
};

export const workflows: Generator<{ project: string }> = async (tree, { project }) =>
  writeWorkflows(tree, await configOf(project));

export const problem: Generator<Draft & { project: string }> = async (tree, options) => {
  const { id, project } = options;
  const { folder, files } = scaffold(join(tree.root, await configOf(project)), options);
  const path = relative(tree.root, folder);
  for (const [name, content] of files) tree.write(join(path, name), content);
  const steps = [
    options.language
      ? 'Write the statement, features, structure, reference and a near miss that does not compile. Then:'
      : "Write the statement, the references and the cases' arguments. Then:",
    ...(options.signature ? [`npx langbench fill ${path}`] : []),
    `npx nx run ${project}:validate-refs --problem=${id}`,
  ];
  return () => logger.info(steps.join('\n  '));
};
