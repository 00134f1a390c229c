/** What earlier campaigns leave to later ones. Each hands it on, so only the last is ever read. */
import type { History, Look, Run, Synopsis, Trend } from '@langbench/records';
import { countsOf, isSamePlace, stratumOf, type Place } from './cells';
import { outcomesOf } from './outcomes';
import { passAt1 } from './plan';
import { languageIn, modelStateOf, slicesOf, synopsisOf } from './synopsis';

/** A trend shows no more campaigns than this. */
const LONGEST_TREND = 50;

/** The trend of each complete arm, with its point in this campaign. */
export function trendThrough(today: Synopsis, earlier: readonly Trend[]): Trend[] {
  return today.cells.flatMap((cell) => {
    const pass_at_1 = passAt1(countsOf(cell).values(), today.preregistration.analysis);
    if (!cell.complete || !pass_at_1) return [];
    const { syntax_fingerprint, toolchain_version } = languageIn(today, cell.arm.language)!;
    const point = {
      campaign_id: today.campaign_id,
      syntax_fingerprint,
      toolchain_version,
      problems: cell.counts.length,
      pass_at_1,
    };
    const { points = [] } = earlier.find((trend) => isSamePlace(trend, cell)) ?? {};
    const before = points.filter(({ campaign_id }) => campaign_id !== today.campaign_id);
    return { arm: cell.arm, ...stratumOf(cell), points: [...before, point].slice(-LONGEST_TREND) };
  });
}

/**
 * The history once this run is over. Every run of a campaign is taken in turn, so that a narrower
 * one takes away neither an arm nor a look.
 */
export function historyAfter(run: Run, history: History): History {
  const { preregistration, report } = run;
  const arms = run.arms.map(outcomesOf);
  const cells = arms
    .flatMap((arm) => slicesOf(arm, run).map(({ cell }) => cell))
    .filter(({ complete }) => complete);
  const latest = synopsisOf(run, arms.map(modelStateOf), cells);
  const stands = (old: Place): boolean => !cells.some((cell) => isSamePlace(cell, old));

  const campaigns = [
    ...history.campaigns
      .map((campaign) => ({ ...campaign, cells: campaign.cells.filter(stands) }))
      .filter((campaign) => campaign.cells.length > 0),
    // Only the language under test is ever paired across campaigns.
    { ...latest, cells: cells.filter(({ arm }) => arm.language === preregistration.language) },
  ];
  const { claims } = report.estimands.find(({ id }) => id === 'E5')!;
  const { look } = report;
  const isAnother = (old: Look): boolean => old.from !== look?.from || old.to !== look.to;
  return {
    campaigns,
    moved: {},
    looks:
      look && look.alpha > 0
        ? [...history.looks.filter(isAnother), { ...look, claims }]
        : history.looks,
    trend: [...history.trend.filter(stands), ...trendThrough(latest, history.trend)],
  };
}
