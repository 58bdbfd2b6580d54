package rollbook.internal.classroom.mark;

import java.util.List;
import rollbook.internal.classroom.key.SayPattern;

/**
 * What a program printed for one case.
 *
 * @param runs for each, a number for each figure
 */
record Sample(MarkingPlan.Case of, List<List<SayPattern.Printed>> runs) {
  double[] values(int figure) {
    return runs.stream().mapToDouble(run -> run.get(figure).value().doubleValue()).toArray();
  }

  /** The decimals of the longest value that was printed. */
  int places(int figure) {
    return runs.stream().mapToInt(run -> run.get(figure).value().scale()).max().orElse(0);
  }

  Sample withoutRepeats() {
    return new Sample(of, runs.stream().distinct().toList());
  }
}
