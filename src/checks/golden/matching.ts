/** A bipartite graph whose right side is sorted, so that a left node's partners lie in one range. */
interface Graph {
  rangeOf(left: number): [from: number, to: number];
  fits(left: number, right: number): boolean;
}

/** Each node's partner on the other side, or `FREE`. */
interface Matching {
  readonly ofLeft: Int32Array;
  readonly ofRight: Int32Array;
}

export const FREE = -1;

/**
 * Pairs as many nodes as can be paired, by moving earlier pairs where that frees a partner.
 * False if the steps ran out first.
 */
export function completeMatching(
  graph: Graph,
  { ofLeft, ofRight }: Matching,
  budget: { steps: number },
): boolean {
  const reachedFrom = new Int32Array(ofRight.length).fill(FREE);
  const findFree = (start: number, reached: number[]): number => {
    const queue = [start];
    for (const left of queue) {
      const [from, to] = graph.rangeOf(left);
      budget.steps -= to - from;
      if (budget.steps < 0) break;
      for (let right = from; right < to; right++) {
        if (reachedFrom[right] !== FREE || !graph.fits(left, right)) continue;
        reachedFrom[right] = left;
        reached.push(right);
        if (ofRight[right] === FREE) return right;
        queue.push(ofRight[right] ?? FREE);
      }
    }
    return FREE;
  };
  for (let start = 0; start < ofLeft.length; start++) {
    if (ofLeft[start] !== FREE) continue;
    const reached: number[] = [];
    let right = findFree(start, reached);
    if (budget.steps < 0) return false;
    // Nodes that a failed search reached cannot help a later search, so they stay marked.
    if (right === FREE) continue;
    while (right !== FREE) {
      const left = reachedFrom[right] ?? FREE;
      const displaced = ofLeft[left] ?? FREE;
      ofLeft[left] = right;
      ofRight[right] = left;
      right = displaced;
    }
    for (const node of reached) reachedFrom[node] = FREE;
  }
  return true;
}
