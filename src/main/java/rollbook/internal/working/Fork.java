package rollbook.internal.working;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A tree of paths in which faces that nothing tells apart share a branch.
 *
 * @param branches none at a leaf
 * @param ending one of the endings that a leaf stands for
 */
record Fork(String stage, List<Limb> branches, Paths.Ending ending) {
  /** A branch. */
  record Limb(String label, Written chance, Fork next) {}

  /** A way from the root to a leaf. */
  record Route(List<String> labels, List<Written> chances, Paths.Ending ending) {}

  /**
   * Merges the branches of some paths.
   *
   * @param seen what matters of an ending
   * @param apart whether all faces of a stage stay apart in any case
   */
  static Fork of(Paths paths, Function<Paths.Ending, Object> seen, Predicate<Stage> apart) {
    return new FacePartition(paths, seen, apart).fork(paths, 0);
  }

  /** The routes to its leaves, in order. */
  List<Route> routes() {
    if (branches.isEmpty()) {
      return List.of(new Route(List.of(), List.of(), ending));
    }
    List<Route> routes = new ArrayList<>();
    for (Limb limb : branches) {
      for (Route rest : limb.next.routes()) {
        routes.add(
            new Route(
                Stream.concat(Stream.of(limb.label), rest.labels.stream()).toList(),
                Stream.concat(Stream.of(limb.chance), rest.chances.stream()).toList(),
                rest.ending));
      }
    }
    return routes;
  }

  /** The tree without the throws that come after a test is already settled. */
  Fork settled(Predicate<Paths.Ending> test) {
    List<Limb> limbs =
        branches.stream()
            .map(limb -> new Limb(limb.label, limb.chance, limb.next.settled(test)))
            .toList();
    if (limbs.isEmpty()) {
      return this;
    }
    Fork first = limbs.get(0).next;
    boolean settled =
        limbs.stream()
            .allMatch(
                limb ->
                    limb.next.branches.isEmpty()
                        && test.test(limb.next.ending) == test.test(first.ending));
    return settled ? first : new Fork(stage, limbs, ending);
  }
}
