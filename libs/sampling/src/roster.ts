/** From what bench.yaml says of its models to all that is needed to ask them. */
import { canonicalJson, InputError } from '@langbench/records';
import { z } from 'zod';
import { assertPriced } from './budget';
import { withListing, type Catalogue } from './catalogue';
import {
  isLive,
  modelSchema,
  OPENROUTER,
  OPENROUTER_KEY,
  type LiveModel,
  type Model,
  type Tunable,
} from './model';
import { resolvePanel } from './panel';

interface Wanted {
  models: Model[];
  panel?: string | undefined;
  catalogue?: string | undefined;
}

export interface Roster {
  models: Model[];
  /** Members of the panel that nothing serves. */
  unserved: string[];
}

function listedAs(model: Model): string | undefined {
  if (!isLive(model)) return undefined;
  return model.catalogueId ?? (model.provider === 'openrouter' ? model.model : undefined);
}

/** The base URL of the catalogue, through which the panel's models are also asked. */
export function catalogueUrl({ catalogue, models }: Wanted): string {
  return (
    catalogue ?? models.find((model) => model.provider === 'openrouter')?.baseUrl ?? OPENROUTER
  );
}

/** The variables that hold the keys of its models, the panel's included. */
export function keyVariables({ models, panel }: Wanted): string[] {
  const named = models.filter(isLive).flatMap(({ apiKeyEnv }) => apiKeyEnv ?? []);
  return [...new Set([...named, ...(panel ? [OPENROUTER_KEY] : [])])];
}

export function needsCatalogue({ models, panel }: Wanted): boolean {
  return panel !== undefined || models.some(listedAs);
}

function withCatalogue(model: LiveModel, catalogue: Catalogue | undefined): LiveModel {
  const id = listedAs(model);
  if (!id || !catalogue) return model;
  const listed = catalogue.data.find((one) => one.id === id);
  if (listed) return withListing(model, listed, catalogue);
  if (!model.catalogueId && model.pricing) return model;
  throw new InputError(
    `model ${model.id}: "${id}" is not in the catalogue of ${catalogue.date}, which this campaign uses`,
  );
}

const address = ({ baseUrl, model, parameters }: LiveModel): string =>
  canonicalJson([baseUrl, model, parameters]);

/** An adapter knows what its base does, and is another model when its base's weights change. */
function withBase(model: Tunable, others: readonly Model[]): Tunable {
  if (model.base === model.id) throw new InputError(`model ${model.id}: is its own base`);
  const base = others.find(({ id }) => id === model.base);
  if (!base || base.provider === 'handover') return model;
  const released = base.released ?? model.released;
  if (!isLive(base) || !isLive(model)) return { ...model, released };
  const sharesName = address(base) === address(model);
  if (sharesName && model.provider !== 'openai-compatible')
    throw new InputError(`model ${model.id}: has its base's name, so the base would answer for it`);
  const weights = model.weights.length > 0 ? model.weights : base.weights;
  return { ...model, released, weights, sharesName };
}

export function rosterOf(wanted: Wanted, catalogue: Catalogue | undefined): Roster {
  const taken = wanted.models.map(({ id }) => id);
  const members = wanted.panel && catalogue ? resolvePanel(wanted.panel, catalogue, taken) : [];
  const routed = members
    .filter(({ model }) => model)
    .map((member) =>
      modelSchema(z.string()).parse({
        ...member,
        provider: 'openrouter',
        baseUrl: catalogueUrl(wanted),
      }),
    );
  const listed = [...wanted.models, ...routed].map((model) =>
    isLive(model) ? withCatalogue(model, catalogue) : model,
  );
  const models = listed.map((model) => {
    if (model.provider === 'handover') return model;
    if (model.provider === 'replay') return withBase(model, listed);
    assertPriced(model);
    const refuses = [
      ...model.refuses,
      ...(model.provider === 'anthropic' ? ['seed' as const] : []),
    ];
    return withBase({ ...model, refuses: [...new Set(refuses)].toSorted() }, listed);
  });
  return { models, unserved: members.filter(({ model }) => !model).map(({ id }) => id) };
}
