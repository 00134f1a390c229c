import type { ProjectGraph, ProjectGraphProjectNode } from '@nx/devkit';
import { InputError } from '@langbench/records';

/** What `build` names in a bench.yaml. */
export function buildTarget(
  build: string,
  { nodes }: ProjectGraph,
  config: string,
): { node: ProjectGraphProjectNode; target: string } {
  for (const node of Object.values(nodes)) {
    const target = build.slice(node.name.length + 1);
    if (build.startsWith(`${node.name}:`) && node.data.targets?.[target]) return { node, target };
  }
  throw new InputError(`${config}: build: "${build}" is no project:target of this workspace`);
}
