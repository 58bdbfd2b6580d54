package rollbook.internal.strategy.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import rollbook.internal.core.Options;
import rollbook.internal.core.Ratio;
import rollbook.internal.core.Type;

/** Compiles a choice's options to a function that lists their codes, in the order for ties. */
final class OptionLister implements Options.Visitor<Function<long[], long[]>> {
  private static final int OPTION_BYTES = 100;

  private final PureCode pure;
  private final ValueCodes codes;
  private final Type type;
  private final SearchBudget budget;

  /** The type is that of the slot that holds what is chosen. */
  OptionLister(PureCode pure, ValueCodes codes, Type type, SearchBudget budget) {
    this.pure = pure;
    this.codes = codes;
    this.type = type;
    this.budget = budget;
  }

  @Override
  public Function<long[], long[]> visitBetween(Options.Between between) {
    ToLongFunction<long[]> low = pure.compile(between.low(), Type.WHOLE);
    ToLongFunction<long[]> high = pure.compile(between.high(), Type.WHOLE);
    return frame -> {
      long least = low.applyAsLong(frame);
      long most = high.applyAsLong(frame);
      budget.foresee(0, ((double) most - least) * OPTION_BYTES);
      return LongStream.rangeClosed(least, most)
          .map(value -> type == Type.WHOLE ? value : codes.of(Ratio.of(value)))
          .toArray();
    };
  }

  @Override
  public Function<long[], long[]> visitListed(Options.Listed listed) {
    List<ToLongFunction<long[]>> values =
        listed.values().stream().map(value -> pure.compile(value, type)).toList();
    return frame ->
        values.stream().mapToLong(value -> value.applyAsLong(frame)).distinct().toArray();
  }

  @Override
  public Function<long[], long[]> visitSubsets(Options.Subsets subsets) {
    Function<long[], SortedPool> dice = pure.pool(subsets.pool());
    return frame -> {
      SortedPool pool = dice.apply(frame);
      long[] faces = pool.distinct().faces().toArray();
      budget.foresee(
          0,
          Arrays.stream(faces)
              .mapToDouble(face -> pool.count(face) + 1)
              .reduce(2 * OPTION_BYTES, (a, b) -> a * b));
      List<SortedPool> all = new ArrayList<>(List.of(SortedPool.EMPTY));
      for (long face : faces) {
        int without = all.size();
        for (int copies = 1; copies <= pool.count(face); copies++) {
          for (int at = 0; at < without; at++) {
            all.add(all.get(at).plus(face, copies));
          }
        }
      }
      return all.stream().sorted().mapToLong(codes::of).toArray();
    };
  }
}
