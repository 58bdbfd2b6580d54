package rollbook.internal.check.resolve;

import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A persistent map from small numbers to assignments. Copies share what they do not change. */
record AssignmentTrie(
    @Nullable Assignment value, @Nullable AssignmentTrie even, @Nullable AssignmentTrie odd) {
  static final AssignmentTrie EMPTY = new AssignmentTrie(null, null, null);

  private AssignmentTrie child(int key) {
    return Objects.requireNonNullElse(key % 2 == 0 ? even : odd, EMPTY);
  }

  @Nullable Assignment get(int key) {
    return key == 0 ? value : child(key).get((key - 1) / 2);
  }

  AssignmentTrie with(int key, Assignment assignment) {
    if (key == 0) {
      return new AssignmentTrie(assignment, even, odd);
    }
    AssignmentTrie changed = child(key).with((key - 1) / 2, assignment);
    return key % 2 == 0
        ? new AssignmentTrie(value, changed, odd)
        : new AssignmentTrie(value, even, changed);
  }

  /**
   * Gives each assignment that the other does not have under the same key, skipping shared
   * branches.
   */
  @SuppressWarnings("ReferenceEquality")
  void forEachNew(AssignmentTrie other, Consumer<Assignment> action) {
    if (this != other && this != EMPTY) {
      if (value != null && value != other.value) {
        action.accept(value);
      }
      child(0).forEachNew(other.child(0), action);
      child(1).forEachNew(other.child(1), action);
    }
  }
}
