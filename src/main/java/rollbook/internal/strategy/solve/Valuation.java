package rollbook.internal.strategy.solve;

import rollbook.internal.strategy.solve.Arena.Component;

/** The value of each state, in one kind of number. */
interface Valuation {
  /** Values one state from those that its edges lead to under the policy. */
  void update(Policy policy, int state);

  /** Values a component in which the policy lets play end, given all that it leads to. */
  void solve(Policy policy, Component component);

  /** How one option's value stands to another's; 0 if they are too close to tell apart. */
  int compare(int edge, int other);

  /** A state's value, as nearly as a double holds it. */
  double roughly(int state);

  /** How many sweeps of improvement are worth making before the values are solved for again. */
  int sweeps();
}
