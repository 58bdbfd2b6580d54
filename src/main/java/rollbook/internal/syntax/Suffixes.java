package rollbook.internal.syntax;

import org.jspecify.annotations.Nullable;

/** What may follow {@code d6}; each part is null when it is not written. */
public record Suffixes(
    @Nullable Long least,
    @Nullable Long most,
    @Nullable Again reroll,
    @Nullable Again explode,
    @Nullable Kept kept) {
  public static final Suffixes NONE = new Suffixes(null, null, null, null, null);

  /**
   * A reroll or an explosion.
   *
   * @param doubled whether it is {@code rr} rather than {@code ro}, or {@code !!} rather than
   *     {@code !}
   * @param test equal, at most or at least
   * @param face null for the top face
   * @param penetrating whether each extra roll counts one less, as after {@code !p}
   */
  public record Again(boolean doubled, Operator test, @Nullable Long face, boolean penetrating) {
    public Again(boolean doubled, Operator test, @Nullable Long face) {
      this(doubled, test, face, false);
    }

    /** As prose names them: "5 or more". */
    public String faces() {
      return face == null
          ? "top face"
          : face
              + (test == Operator.AT_MOST
                  ? " or less"
                  : test == Operator.AT_LEAST ? " or more" : "");
    }
  }

  /** {@code kh}, {@code kl}, {@code dh} or {@code dl}. */
  public record Kept(boolean drop, boolean highest, long count) {}
}
