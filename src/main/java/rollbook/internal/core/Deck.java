package rollbook.internal.core;

import java.util.List;

/** Cards that are drawn without replacement. Each trial starts with all of them. */
public record Deck(String name, List<Cards> cards) {
  /** The copies, one or more, of one face. No face is listed twice, and faces ascend. */
  public record Cards(long face, long copies) {}
}
