/** Where a language's designer can act: its errors, its features and its compiler's faults. */
import type { Diagnostic, FeatureScore } from '@langbench/records';
import { groupsOf } from '@langbench/records/groups';
import { FAULT_NOTE, FEATURE_NOTE } from '../outline';
import { coverageTable, faultTable, settingName } from '../tables';
import { counted, points, whole } from '../words';
import { Cells, Fold, Section, type OfReport } from './parts';
import { linkTo, sampleKey } from './place';

const FAULTS_SHOWN = 6;

function Meter({ share, mark }: { share: number; mark?: number }) {
  return (
    <span class="meter">
      <i style={{ width: `${100 * share}%` }} />
      {mark !== undefined && <u style={{ left: `${100 * mark}%` }} />}
    </span>
  );
}

function DiagnosticRow({ message, share, samples, problems, repaired, example }: Diagnostic) {
  const { arm, problem, index } = example;
  return (
    <li>
      <a href={linkTo({ arm, sample: sampleKey(arm, problem, index) })} title="Open an example">
        <code>{message}</code>
      </a>
      <b>{points(share)}%</b>
      <Meter share={share} />
      <small>
        {counted(samples, 'sample')} on {counted(problems, 'problem')}
        {repaired !== null && `; ${whole(repaired)} compiled after one turn of feedback`}
      </small>
    </li>
  );
}

function FeatureRow({ feature, problems, pass_at_1, pass_at_1_without }: FeatureScore) {
  return (
    <li>
      <code>{feature}</code>
      <b>{points(pass_at_1)}%</b>
      <Meter share={pass_at_1} mark={pass_at_1_without} />
      <small>
        on {counted(problems, 'problem')}; {points(pass_at_1_without)}% on the rest
      </small>
    </li>
  );
}

interface TalliesProps<T> {
  title: string;
  note: string;
  rows: T[];
  Row: (row: T) => preact.JSX.Element;
}

function Tallies<T extends Diagnostic | FeatureScore>({ title, note, rows, Row }: TalliesProps<T>) {
  if (rows.length === 0) return null;
  return (
    <>
      <h3>{title}</h3>
      <p class="note">{note}</p>
      <div class="panels">
        {groupsOf(rows, settingName).map((group) => (
          <div class="card">
            <h4>{settingName(group[0])}</h4>
            <ol class="tally">{group.map(Row)}</ol>
          </div>
        ))}
      </div>
    </>
  );
}

export function Hurts({ report }: OfReport) {
  const { diagnostics, features, compiler_faults: faults, coverage } = report;
  const [worst, rest] = [faults.slice(0, FAULTS_SHOWN), faults.slice(FAULTS_SHOWN)];
  const empty = diagnostics.length + features.length + faults.length === 0;
  return (
    <Section
      id="hurts"
      title="What hurts most"
      note={empty ? 'No diagnostic, feature or fault of a compiler stands out.' : undefined}
    >
      <Tallies
        title="Diagnostics"
        note="The compiler's first error, as a share of all the samples of every model. Each opens an example."
        rows={diagnostics}
        Row={DiagnosticRow}
      />
      <Tallies title="Features" note={FEATURE_NOTE} rows={features} Row={FeatureRow} />
      {worst.length > 0 && (
        <>
          <h3>Faults of the compiler</h3>
          <p class="note">{FAULT_NOTE}</p>
          <Cells title="Faults of the compiler" table={faultTable({ compiler_faults: worst })} />
        </>
      )}
      {rest.length > 0 && (
        <Fold title={counted(rest.length, 'more fault')}>
          <Cells title="More faults" table={faultTable({ compiler_faults: rest })} />
        </Fold>
      )}
      {coverage.length > 0 && (
        <>
          <h3>Feature coverage</h3>
          <p class="note">The scores say nothing of a feature that no reference uses.</p>
          <Cells title="Feature coverage" table={coverageTable(report)} />
        </>
      )}
    </Section>
  );
}
