package rollbook.internal.working;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the faces that nothing tells apart, by partition refinement. The faces of a stage start in
 * one class, and two are parted when, at some fork, they lead to subtrees that differ. All forks of
 * one stage at one depth share their classes, so a tree has the even shape that a textbook gives
 * it.
 */
final class FacePartition {
  private final Function<Paths.Ending, Object> seen;
  private final Predicate<Stage> apart;
  private final Map<Place, Classes> stages = new LinkedHashMap<>();

  /** A number for each different subtree, under the classes as they stand. */
  private final Map<Object, Integer> shapes = new HashMap<>();

  /** A stage at a depth. */
  private record Place(int depth, String name, List<String> faces) {}

  /** The class of each of a stage's options, and those that each must be parted from. */
  private static final class Classes {
    final int[] of;
    final List<BitSet> conflicts;

    Classes(int[] of) {
      this.of = of;
      this.conflicts = Stream.generate(BitSet::new).limit(of.length).toList();
    }
  }

  FacePartition(Paths paths, Function<Paths.Ending, Object> seen, Predicate<Stage> apart) {
    this.seen = seen;
    this.apart = apart;
    boolean refined = true;
    while (refined) {
      shapes.clear();
      shape(paths, 0);
      refined = false;
      for (Classes classes : stages.values()) {
        refined |= refine(classes);
      }
    }
  }

  private Classes classes(Stage stage, int depth) {
    List<String> faces = stage.options().stream().map(Stage.Option::label).toList();
    return stages.computeIfAbsent(
        new Place(depth, stage.name(), faces),
        place ->
            new Classes(
                faces.stream()
                    .mapToInt(face -> apart.test(stage) ? faces.indexOf(face) : 0)
                    .toArray()));
  }

  /** Numbers a subtree, and notes which of its forks' options lead to different ones. */
  private int shape(Paths paths, int depth) {
    Stage stage = paths.stage();
    if (stage == null) {
      return shapes.computeIfAbsent(List.of(seen.apply(paths.ending())), unused -> shapes.size());
    }
    Classes classes = classes(stage, depth);
    Map<List<Integer>, BigInteger> weights = new HashMap<>();
    Map<Integer, BitSet> leading = new HashMap<>();
    BitSet possible = new BitSet();
    for (int at = 0; at < paths.next().size(); at++) {
      Paths next = paths.next().get(at);
      if (next != null) {
        int shape = shape(next, depth + 1);
        weights.merge(
            List.of(classes.of[at], shape), stage.options().get(at).weight(), BigInteger::add);
        leading.computeIfAbsent(shape, unused -> new BitSet()).set(at);
        possible.set(at);
      }
    }
    for (BitSet alike : leading.values()) {
      BitSet others = (BitSet) possible.clone();
      others.andNot(alike);
      for (int at = alike.nextSetBit(0); at >= 0; at = alike.nextSetBit(at + 1)) {
        classes.conflicts.get(at).or(others);
      }
    }
    // Each stage has classes of its own, so the same weights at another stage are another shape.
    return shapes.computeIfAbsent(List.of(classes, weights), unused -> shapes.size());
  }

  /** Puts each option with the first earlier ones of its class that it has no conflict with. */
  private static boolean refine(Classes classes) {
    int[] before = classes.of.clone();
    Map<Integer, BitSet> members = new LinkedHashMap<>();
    for (int at = 0; at < before.length; at++) {
      int option = at;
      classes.of[at] =
          members.entrySet().stream()
              .filter(
                  one ->
                      before[one.getKey()] == before[option]
                          && !one.getValue().intersects(classes.conflicts.get(option)))
              .map(Map.Entry::getKey)
              .findFirst()
              .orElse(at);
      members.computeIfAbsent(classes.of[at], unused -> new BitSet()).set(at);
    }
    return !Arrays.equals(before, classes.of);
  }

  /** The merged tree. A stage none of whose faces matter is left out. */
  Fork fork(Paths paths, int depth) {
    Stage stage = paths.stage();
    if (stage == null) {
      return new Fork("", List.of(), paths.ending());
    }
    int[] of = classes(stage, depth).of;
    Map<Integer, List<Integer>> members = new TreeMap<>();
    IntStream.range(0, of.length)
        .forEach(at -> members.computeIfAbsent(of[at], unused -> new ArrayList<>()).add(at));
    List<List<Integer>> classes = List.copyOf(members.values());
    List<String> labels =
        FaceLabels.of(
            classes.stream()
                .map(
                    one ->
                        one.stream().map(at -> stage.options().get(at).label()).distinct().toList())
                .toList());
    List<Fork.Limb> limbs = new ArrayList<>();
    for (int at = 0; at < classes.size(); at++) {
      List<Integer> options = classes.get(at);
      BigInteger weight =
          options.stream()
              .map(option -> stage.options().get(option).weight())
              .reduce(BigInteger.ZERO, BigInteger::add);
      Paths next =
          options.stream().map(paths.next()::get).filter(Objects::nonNull).findFirst().orElse(null);
      if (next != null) {
        limbs.add(
            new Fork.Limb(
                labels.get(at), new Written(weight, stage.total()), fork(next, depth + 1)));
      }
    }
    if (classes.size() == 1) {
      return limbs.get(0).next();
    }
    // "6" comes before "not 6".
    limbs.sort(Comparator.comparing(limb -> limb.label().startsWith(FaceLabels.NOT)));
    return new Fork(stage.name(), limbs, paths.ending());
  }
}
