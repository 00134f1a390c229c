import type { ArmScore, VerdictClass } from '@langbench/records';
import { groupsOf } from '@langbench/records/groups';
import { scoreNote } from '../outline';
import {
  classesIn,
  conditionsOf,
  leadingK,
  metricTable,
  passAt,
  scoreRows,
  verdictTable,
} from '../tables';
import {
  armName,
  bracket,
  CONDITION_MEANINGS,
  points,
  stratumName,
  TIER_MEANINGS,
  UNMEASURED,
  VERDICT_MEANINGS,
  whole,
} from '../words';
import { Cells, Fold, Section, Wide, type OfReport } from './parts';
import { linkTo } from './place';

export function Badge({ verdict }: { verdict: VerdictClass }) {
  return (
    <span class="badge" title={VERDICT_MEANINGS[verdict]}>
      <i class={verdict} />
      {verdict}
    </span>
  );
}

/** The keyboard stops at the score alone: the list that it opens can be narrowed to any verdict. */
function Score({ score, k }: { score: ArmScore; k: number }) {
  const estimate = passAt(score, k);
  const place = { arm: score.arm.id, tier: stratumName(score) };
  return (
    <div class="score">
      <a href={linkTo(place)} title={`The samples of ${armName(score.arm)}`}>
        <b>{estimate ? `${points(estimate.point)}%` : UNMEASURED}</b>{' '}
        <small>{estimate && bracket(estimate)}</small>
        {score.incomplete_reasons.length > 0 && <span class="tag fault">incomplete</span>}
      </a>
      <div class="stack">
        {classesIn([score]).map((verdict) => (
          <a
            class={verdict}
            href={linkTo({ ...place, verdict })}
            style={{ flexGrow: score.verdicts[verdict] }}
            title={`${verdict}: ${whole(score.verdicts[verdict])}`}
            tabIndex={-1}
          />
        ))}
      </div>
    </div>
  );
}

export function Scores({ report }: OfReport) {
  const [conditions, k] = [conditionsOf(report), leadingK(report)];
  const strata = groupsOf(scoreRows(report), ([first]) => stratumName(first));
  return (
    <Section
      id="scores"
      title="Scores and failure classes"
      note={`pass@${k}, and what became of every sample. ${scoreNote(report)} A score or a bar opens its samples.`}
    >
      <p class="legend">
        {classesIn(report.arms).map((verdict) => (
          <Badge verdict={verdict} />
        ))}
      </p>
      {strata.map((rows) => (
        <div class="card">
          <h3>
            {stratumName(rows[0][0])} · {TIER_MEANINGS[rows[0][0].tier]}
          </h3>
          <Wide title={`Scores on ${stratumName(rows[0][0])}`}>
            <table class="scores">
              <thead>
                <tr>
                  <th>model and language</th>
                  {conditions.map((condition) => (
                    <th style={{ width: `${76 / conditions.length}%` }}>
                      {condition}, {CONDITION_MEANINGS[condition]}
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {rows.map((row) => (
                  <tr>
                    <th scope="row">
                      {row[0].arm.model} <b>{row[0].arm.language}</b>
                    </th>
                    {conditions.map((condition) => {
                      const score = row.find(({ arm }) => arm.condition === condition);
                      return <td>{score ? <Score score={score} k={k} /> : UNMEASURED}</td>;
                    })}
                  </tr>
                ))}
              </tbody>
            </table>
          </Wide>
        </div>
      ))}
      <Fold title="Every metric">
        <Cells title="Every metric" table={metricTable(report)} />
      </Fold>
      <Fold title="Every verdict, counted">
        <Cells title="Verdicts" table={verdictTable(report)} />
      </Fold>
    </Section>
  );
}
