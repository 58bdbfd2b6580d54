package rollbook.internal.exact.run;

import rollbook.internal.exact.base.Weight;

/**
 * The equations of states that all lead to each other, and have a way out. Its edges number the
 * states from 0, and have the target -1 if they leave.
 */
interface CycleSolver {
  /** For the amounts that enter each state, the amounts that pass through it in all. */
  Weight[] visits(Weight[] entering);

  /** The chance that the first solution left unaccounted for. */
  default double leftOver() {
    return 0;
  }
}
