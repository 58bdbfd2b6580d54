package rollbook.internal.exact;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Dice as they lie, ascending, with what the manual says that each phrase reads from them. */
record Fallen(List<Long> faces) {
  static final Fallen NONE = new Fallen(List.of());

  static Fallen of(long... faces) {
    return of(Arrays.stream(faces).boxed());
  }

  static Fallen of(Stream<Long> faces) {
    return new Fallen(faces.sorted().toList());
  }

  /** One die, whose listed sides are equally likely. */
  static Chances<Fallen> die(long... sides) {
    return Chances.oneOf(Arrays.stream(sides).mapToObj(side -> of(side)).toList());
  }

  static Chances<Fallen> d(long sides) {
    return die(LongStream.rangeClosed(1, sides).toArray());
  }

  static Chances<Fallen> roll(long count, Chances<Fallen> die) {
    return NONE.andRoll(count, die);
  }

  Chances<Fallen> andRoll(long count, Chances<Fallen> die) {
    return Chances.of(this).times(count, dice -> die.map(dice::plus));
  }

  /** One die with the extra dice that a face brings, no more than the limit of them. */
  Chances<Fallen> exploded(Chances<Fallen> die, long face, long limit) {
    return Chances.of(this)
        .repeat(
            dice -> dice.size() <= limit && dice.count(face) == dice.size(),
            dice -> die.map(dice::plus));
  }

  /** Replaces each die by what it becomes. */
  Chances<Fallen> each(Function<Fallen, Chances<Fallen>> change) {
    Chances<Fallen> pools = Chances.of(NONE);
    for (long face : faces) {
      Chances<Fallen> changed = change.apply(of(face));
      pools = pools.then(dice -> changed.map(dice::plus));
    }
    return pools;
  }

  Fallen plus(Fallen other) {
    return of(Stream.concat(faces.stream(), other.faces.stream()));
  }

  Fallen without(Fallen other) {
    List<Long> left = new ArrayList<>(faces);
    other.faces.forEach(left::remove);
    return new Fallen(left);
  }

  Fallen only(LongPredicate test) {
    return of(faces.stream().filter(test::test));
  }

  Fallen distinct() {
    return of(faces.stream().distinct());
  }

  Fallen lowest(long count) {
    return of(faces.stream().limit(count));
  }

  Fallen highest(long count) {
    return of(faces.stream().skip(Math.max(0, size() - count)));
  }

  /** One die that shows their sum. */
  Fallen merged() {
    return of(sum());
  }

  long size() {
    return faces.size();
  }

  long sum() {
    return faces.stream().mapToLong(face -> face).sum();
  }

  long count(long face) {
    return Collections.frequency(faces, face);
  }

  long nthLowest(long place) {
    return place < 1 || place > size() ? 0 : faces.get((int) place - 1);
  }

  long nthHighest(long place) {
    return nthLowest(size() + 1 - place);
  }

  Fallen setSizes() {
    return of(faces.stream().distinct().map(this::count));
  }

  long sets(long size) {
    return setSizes().faces.stream().mapToLong(count -> count / size).sum();
  }

  long largestSet() {
    return setSizes().nthHighest(1);
  }

  long mostCommon() {
    return only(face -> count(face) == largestSet()).nthHighest(1);
  }

  long longestStraight() {
    return faces.stream()
        .mapToLong(face -> LongStream.iterate(face, faces::contains, next -> next + 1).count())
        .max()
        .orElse(0);
  }

  Fallen singles() {
    return only(face -> count(face) == 1);
  }

  /** The pairs, taken from the highest, in which this pool's die compares so with the other's. */
  long pairs(Fallen other, int sign) {
    return LongStream.rangeClosed(1, Math.min(size(), other.size()))
        .filter(place -> Long.signum(nthHighest(place) - other.nthHighest(place)) == sign)
        .count();
  }
}
