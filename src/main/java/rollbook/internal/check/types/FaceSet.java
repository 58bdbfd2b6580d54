package rollbook.internal.check.types;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import rollbook.internal.core.Fault;
import rollbook.internal.core.Interval;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;

/** The faces that a list is sure to name, going by numbers and inputs. */
record FaceSet(List<Interval> ranges, boolean evens, boolean odds, Set<String> words) {
  /**
   * The contents less these faces, on which a die is rolled again; refuses a die that is left with
   * none.
   */
  Contents stopping(Contents contents, Span span) {
    NumberSet left = contents.numbers();
    for (Interval range : ranges) {
      left = range.isEmpty() ? left : left.without(range);
    }
    boolean number =
        left.intervals().stream()
            .anyMatch(
                part ->
                    part.low() < part.high()
                        ? !(evens && odds)
                        : !(part.low() % 2 == 0 ? evens : odds));
    boolean word =
        contents.words().stream().anyMatch(face -> Collections.disjoint(face.words(), words));
    if (!number && !word && !contents.isBlank()) {
      throw Refusal.of(List.of(Fault.endlessDie(span).diagnostic()));
    }
    return contents.showing(left);
  }
}
