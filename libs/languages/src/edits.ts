/** Text to stand in place of a span of source. With an empty span, it is inserted. */
export interface Edit {
  start: number;
  end: number;
  text: string;
}

/** No two of the edits may overlap. */
export function edited(source: string, edits: readonly Edit[]): string {
  let result = '';
  let done = 0;
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += source.slice(done, start) + text;
    done = end;
  }
  return result + source.slice(done);
}
