package rollbook.internal.report.layout;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Estimate;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Fraction;

/** How a figure stands among others. It claims no more than the figures show. */
enum Rank {
  NONE(""),
  /** Above all the others, exactly or with its interval clear of theirs. */
  HIGHEST("highest"),
  /** Exactly equal to another, and above the rest. */
  TIED("tied for highest"),
  /** The highest figure, but some other is too close to tell from it. */
  LEADING("highest, but within noise"),
  /** Too close to the leading figure to be ruled out. */
  CLOSE("too close to tell");

  /** How far, as a share of itself, an approximate figure may be from the truth by rounding. */
  private static final double ROUNDING = 1e-9;

  private final String words;

  Rank(String words) {
    this.words = words;
  }

  String words() {
    return words;
  }

  /** Whether no other figure is higher. */
  boolean isPeak() {
    return this != NONE && this != CLOSE;
  }

  /** What is known of the figure at a place: the truth lies from {@code low} to {@code high}. */
  private record Known(
      int place, double value, double low, double high, @Nullable Fraction fraction, boolean sure) {
    int compareTo(Known other) {
      return fraction != null && other.fraction != null
          ? fraction.compareTo(other.fraction)
          : Double.compare(value, other.value);
    }

    boolean isSurelyBelow(Known other) {
      return (sure && other.sure) ? compareTo(other) < 0 : high < other.low;
    }
  }

  /** The rank of each figure. If all are equal, none has one. */
  static List<Rank> of(List<Worded> figures) {
    List<Rank> ranks = new ArrayList<>(Collections.nCopies(figures.size(), NONE));
    List<Known> known = known(figures);
    List<Known> top = top(known);
    if (top.size() < known.size()) {
      Known best = top.get(0);
      List<Known> close =
          known.stream()
              .filter(one -> one.compareTo(best) < 0 && !one.isSurelyBelow(best))
              .toList();
      boolean certain = close.isEmpty() && (top.size() == 1 || top.stream().allMatch(Known::sure));
      top.forEach(
          one -> ranks.set(one.place(), !certain ? LEADING : top.size() > 1 ? TIED : HIGHEST));
      close.forEach(one -> ranks.set(one.place(), CLOSE));
    }
    return ranks;
  }

  /** Likewise along a series, but one that only rises or only falls has no peak worth a mark. */
  static List<Rank> along(List<Worded> series) {
    List<Known> known = known(series);
    List<Known> backwards = new ArrayList<>(known);
    Collections.reverse(backwards);
    return rises(known) || rises(backwards) ? Collections.nCopies(series.size(), NONE) : of(series);
  }

  /** Whether no figure is surely below an earlier one, so that any dip may be noise. */
  private static boolean rises(List<Known> series) {
    Known highest = null;
    for (Known one : series) {
      if (highest != null && one.isSurelyBelow(highest)) {
        return false;
      }
      highest =
          highest == null || one.low() > highest.low() || (one.sure() && one.compareTo(highest) > 0)
              ? one
              : highest;
    }
    return true;
  }

  private static List<Known> top(List<Known> known) {
    Optional<Known> best = known.stream().max(Known::compareTo);
    return known.stream().filter(one -> one.compareTo(best.orElseThrow()) == 0).toList();
  }

  private static List<Known> known(List<Worded> figures) {
    List<Known> known = new ArrayList<>();
    for (int at = 0; at < figures.size(); at++) {
      Exact exact = figures.get(at).exact();
      Estimate seen = figures.get(at).seen();
      if (exact != null && !Double.isNaN(exact.value())) {
        double value = exact.value();
        double slack = exact.approximate() ? exact.unresolved() + ROUNDING * Math.abs(value) : 0;
        known.add(
            new Known(
                at, value, value - slack, value + slack, exact.fraction(), !exact.approximate()));
      } else if (seen != null
          && !Double.isNaN(seen.value())
          && figures.get(at).kind() != Answer.Kind.TIMES) {
        // A count of trials is left out: it is its chance with noise added, and nothing settles it.
        known.add(new Known(at, seen.value(), seen.low(), seen.high(), null, false));
      }
    }
    return known;
  }
}
