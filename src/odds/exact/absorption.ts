// Absorption probabilities of a Markov chain. Probability flows from the start through one strongly connected component
// at a time, in topological order. A small component is solved by state elimination (Grassmann, Taksar and Heyman), and
// a large one by Gauss-Seidel sweeps.
//
// If A hits with 1/2 and otherwise B hits with 1/3, A's turn and B's turn form one component. Eliminating B's leaves A
// a loop of 1/3, so A wins with (1/2) / (1 - 1/3) = 3/4.
import { type Components, stronglyConnectedComponents } from "../../util/index.ts";
import { FractionsUnavailable, type Arithmetic } from "./weights.ts";

/**
 * Compressed sparse rows: the edges of a state run from `first[state]` to `first[state + 1]`. Their weights add up to
 * 1, or there are none.
 */
export interface Edges<W> {
  first: number[];
  to: Int32Array;
  weights: ArrayLike<W>;
}

/** The largest components that are eliminated: always, in fractions, and in floats once sweeps prove slow. */
const SMALL = 48;
const MAX_IN_FRACTIONS = 200;
const MAX_IN_FLOATS = 1_500;
/** Sweeps go on until this share of the probability is left in the component. */
const NEGLIGIBLE = 1e-17;
const FEW_PASSES = 150;
const MAX_ITERATION_WORK = 30_000_000;

export class AbsorptionSolver<W> {
  /** Probability that was still inside a component when the sweeps ran out. */
  lost = 0;
  /** If it is set, the expected number of times that each state is left is added to it. */
  visits?: W[];
  private readonly edges: Edges<W>;
  private readonly weights: Arithmetic<W>;
  private readonly to: Int32Array;
  private readonly components: Components;
  /** By state: its position in the component being solved, counted from 1, or 0 if it is outside. */
  private readonly places: Int32Array;
  private inflow: W[] = [];
  private absorbed: W[] = [];

  /** A state for which `stops` holds is treated as absorbing. */
  constructor(edges: Edges<W>, weights: Arithmetic<W>, stops?: (state: number) => boolean) {
    const count = edges.first.length - 1;
    this.edges = edges;
    this.weights = weights;
    this.to = stops ? edges.to.map((state) => (stops(state) ? -1 : state)) : edges.to;
    this.components = stronglyConnectedComponents(count, edges.first, this.to);
    this.places = new Int32Array(count);
  }

  zeros(): W[] {
    return Array<W>(this.places.length).fill(this.weights.zero);
  }

  private isInside(edge: number): boolean {
    return this.to[edge]! >= 0 && this.places[this.to[edge]!]! > 0;
  }

  private send(state: number, chance: W): void {
    const { weights, visits, absorbed, inflow, to: unstopped } = this;
    const { first, to, weights: chances } = this.edges;
    if (visits) visits[state] = weights.add(visits[state]!, chance);
    for (let edge = first[state]!, end = first[state + 1]!; edge < end; edge++) {
      const into = unstopped[edge]! < 0 ? absorbed : inflow;
      const next = to[edge]!;
      into[next] = weights.add(into[next]!, weights.multiply(chance, chances[edge]!));
    }
  }

  /** Finds the expected visits to each state. It never subtracts, so it loses no digits. */
  private eliminate(states: Int32Array): void {
    const { weights, edges, places } = this;
    const { zero } = weights;
    const size = states.length;
    // A row for each state and one for the chance that arrives; a column for each state and one for leaving.
    const width = size + 1;
    const cells: W[] = [];
    for (let cell = 0; cell < width * width; cell++) cells.push(zero);
    for (let row = 1; row <= size; row++) {
      const state = states[row - 1]!;
      cells[row] = this.inflow[state]!;
      for (let edge = edges.first[state]!; edge < edges.first[state + 1]!; edge++) {
        const cell = row * width + (this.isInside(edge) ? places[this.to[edge]!]! : 0);
        cells[cell] = weights.add(cells[cell]!, edges.weights[edge]!);
      }
    }
    for (let last = size; last >= 1; last--) {
      let leaving = zero;
      for (let column = 0; column < last; column++) leaving = weights.add(leaving, cells[last * width + column]!);
      for (let row = 0; row < last; row++) {
        if (cells[row * width + last] === zero) continue;
        const through = (cells[row * width + last] = weights.divide(cells[row * width + last]!, leaving));
        for (let column = 0; column < last; column++)
          if (cells[last * width + column] !== zero)
            cells[row * width + column] = weights.add(
              cells[row * width + column]!,
              weights.multiply(through, cells[last * width + column]!),
            );
      }
    }
    for (let column = 1; column <= size; column++) {
      for (let row = 1; row < column; row++)
        cells[column] = weights.add(cells[column]!, weights.multiply(cells[row]!, cells[row * width + column]!));
      this.send(states[column - 1]!, cells[column]!);
    }
  }

  private iterate(states: Int32Array): void {
    const { weights, inflow } = this;
    const left = (): number => states.reduce((sum, state) => sum + weights.toNumber(inflow[state]!), 0);
    const enough = left() * NEGLIGIBLE;
    for (let pass = 0; left() > enough; pass++) {
      if (pass === FEW_PASSES && states.length <= MAX_IN_FLOATS) return this.eliminate(states);
      if (pass > FEW_PASSES && pass * states.length > MAX_ITERATION_WORK) return void (this.lost += left());
      for (let at = states.length - 1; at >= 0; at--) {
        const chance = inflow[states[at]!]!;
        inflow[states[at]!] = weights.zero;
        this.send(states[at]!, chance);
      }
    }
  }

  private solveComponent(states: Int32Array): void {
    const { weights, edges, places, inflow, absorbed } = this;
    for (let at = 0; at < states.length; at++) places[states[at]!] = at + 1;
    let closed = true;
    for (const state of states)
      for (let edge = edges.first[state]!; closed && edge < edges.first[state + 1]!; edge++)
        closed = this.isInside(edge);
    if (closed) for (const state of states) absorbed[state] = weights.add(absorbed[state]!, inflow[state]!);
    else if (states.length <= (weights.exact ? MAX_IN_FRACTIONS : SMALL)) this.eliminate(states);
    else if (weights.exact) throw new FractionsUnavailable();
    else this.iterate(states);
    for (const state of states) places[state] = 0;
  }

  /** By state, the probability absorbed there: at an end, at a stop, or on entering a closed component. `starting` is used up. */
  run(starting: W[]): W[] {
    const { nodes, ends } = this.components;
    const { first } = this.edges;
    const { to, weights } = this;
    // The array that the last run used up holds this one's result.
    this.absorbed = this.inflow.length > 0 ? this.inflow.fill(weights.zero) : this.zeros();
    this.inflow = starting;
    for (let index = ends.length - 1; index >= 0; index--) {
      const start = index > 0 ? ends[index - 1]! : 0;
      const end = ends[index]!;
      let at = start;
      while (at < end && starting[nodes[at]!] === weights.zero) at++;
      if (at === end) continue;
      const state = nodes[start]!;
      let loops = end - start > 1;
      for (let edge = first[state]!; !loops && edge < first[state + 1]!; edge++) loops = to[edge] === state;
      if (loops) this.solveComponent(nodes.subarray(start, end));
      else if (first[state] === first[state + 1])
        this.absorbed[state] = weights.add(this.absorbed[state]!, starting[state]!);
      else this.send(state, starting[state]!);
    }
    return this.absorbed;
  }

  fromStart(): W[] {
    const starting = this.zeros();
    starting[0] = this.weights.one;
    return this.run(starting);
  }
}
