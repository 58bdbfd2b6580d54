package rollbook.internal.working;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Names the sets into which a stage's faces are parted. */
final class FaceLabels {
  static final String NOT = "not ";

  private static final int MOST_LISTED = 5;

  private FaceLabels() {}

  /** A label for each set: "6" and "not 6", "even" and "odd", "1 to 4", "heart" and "not heart". */
  static List<String> of(List<List<String>> sets) {
    List<String> all = sets.stream().flatMap(List::stream).toList();
    List<String> labels = new ArrayList<>(sets.stream().map(set -> own(set, all)).toList());
    for (int at = 0; sets.size() == 2 && at < 2; at++) {
      List<String> other = sets.get(1 - at);
      boolean otherIsNamed =
          other.size() == 1 || (labels.get(at).isEmpty() && !labels.get(1 - at).isEmpty());
      if (sets.get(at).size() > 1 && otherIsNamed) {
        labels.set(
            at,
            NOT
                + (labels.get(1 - at).contains(" or ")
                    ? "(" + labels.get(1 - at) + ")"
                    : labels.get(1 - at)));
      }
    }
    boolean oneUnnamed = Collections.frequency(labels, "") == 1;
    return IntStream.range(0, sets.size())
        .mapToObj(
            at ->
                !labels.get(at).isEmpty()
                    ? labels.get(at)
                    : oneUnnamed
                        ? "any other"
                        : sets.get(at).get(0) + " or " + (sets.get(at).size() - 1) + " others")
        .toList();
  }

  /** A short name for some faces among all, or nothing. */
  private static String own(List<String> set, List<String> all) {
    boolean numbers = all.stream().allMatch(face -> face.matches("-?\\d{1,18}"));
    if (set.size() > 2 && numbers) {
      List<Long> faces = set.stream().map(Long::valueOf).sorted().toList();
      long first = faces.get(0);
      long last = faces.get(faces.size() - 1);
      if (last - first == faces.size() - 1) {
        return first + " to " + last;
      }
      if (having(all, face -> (Long.parseLong(face) - first) % 2 == 0).equals(Set.copyOf(set))) {
        return first % 2 == 0 ? "even" : "odd";
      }
    }
    List<String> covering = set.size() > 1 && !numbers ? covering(set, all) : List.of();
    if (!covering.isEmpty() && covering.size() < Math.min(set.size(), MOST_LISTED)) {
      return String.join(" or ", covering);
    }
    int last = set.size() - 1;
    return last == 0
        ? set.get(0)
        : set.size() > MOST_LISTED
            ? ""
            : String.join(", ", set.subList(0, last)) + " or " + set.get(last);
  }

  /**
   * A few words, such as "king" and "hearts", of which just these faces have one; none if there are
   * none.
   */
  private static List<String> covering(List<String> set, List<String> all) {
    Map<String, Set<String>> own = new LinkedHashMap<>();
    set.forEach(
        face ->
            words(face)
                .forEach(
                    word ->
                        own.computeIfAbsent(
                            word, unused -> having(all, other -> words(other).contains(word)))));
    own.values().removeIf(faces -> !set.containsAll(faces));
    List<String> chosen = new ArrayList<>();
    Set<String> left = new HashSet<>(set);
    for (Map.Entry<String, Set<String>> word :
        own.entrySet().stream()
            .sorted(Comparator.comparingInt(one -> -one.getValue().size()))
            .toList()) {
      if (left.removeAll(word.getValue())) {
        chosen.add(word.getKey());
      }
    }
    return left.isEmpty() ? chosen : List.of();
  }

  private static Set<String> having(List<String> faces, Predicate<String> test) {
    return faces.stream().filter(test).collect(Collectors.toSet());
  }

  /** A card's rank, suit and colour, or the symbols on one face. */
  private static List<String> words(String face) {
    return List.of(face.split(" \\+ | of ", -1));
  }

  /** Tells stages of one name apart: "1st draw", "2nd draw". */
  static List<String> numbered(List<String> stages) {
    List<String> names = new ArrayList<>();
    for (String stage : stages) {
      int nth = 1 + Collections.frequency(stages.subList(0, names.size()), stage);
      String ordinal = nth + (nth > 3 ? "th " : List.of("st ", "nd ", "rd ").get(nth - 1));
      names.add(Collections.frequency(stages, stage) > 1 ? ordinal + stage : stage);
    }
    return names;
  }
}
