// The time that a run has worked. It stands still between attempts, as while a person decides.

/** Gives each span the periods in which it, or one below it, was at work, and their sum in seconds. */
export function measure(tree, now) {
  for (const span of [...tree.spans.toReversed(), tree.root]) {
    const end = span.end ?? (span.state === "running" ? now : span.start);
    const own = span.start === undefined ? [] : [{ start: span.start, end: Math.max(span.start, end) }];
    span.periods = merged(own.concat(span.children.flatMap((child) => child.periods)));
    span.worked = span.periods.reduce((sum, period) => sum + period.end - period.start, 0);
  }
}

/** A function from a moment within these periods to the seconds of work before it. */
export function workingClock(periods) {
  const before = [0];
  periods.forEach(({ start, end }, i) => before.push(before[i] + end - start));
  return (time) => {
    let [low, high] = [0, periods.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (periods[middle].start <= time) low = middle;
      else high = middle - 1;
    }
    return before[low] + time - periods[low].start;
  };
}

function merged(periods) {
  const apart = [];
  for (const { start, end } of periods.sort((a, b) => a.start - b.start)) {
    const last = apart.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else apart.push({ start, end });
  }
  return apart;
}
