package rollbook.internal.answer;

import java.util.List;

/**
 * How an answer comes about, as a pupil would set it out. Its fractions are as written, not in
 * lowest terms.
 */
public sealed interface Working {
  <R> R accept(Visitor<R> visitor);

  /** Handles every form of working. */
  interface Visitor<R> {
    R sampleSpace(SampleSpace space);

    R tree(Tree tree);

    R lines(Lines lines);
  }

  /**
   * Every way in which the dice can fall.
   *
   * @param stages what is rolled or drawn, in order
   * @param faces for a grid, the faces of its two stages; none for a list
   * @param of what each outcome's value is
   * @param equal whether the outcomes are equally likely
   * @param summary sentences that count them
   */
  record SampleSpace(
      List<String> stages,
      List<List<String>> faces,
      String of,
      List<Sample> outcomes,
      boolean equal,
      List<String> summary)
      implements Working {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.sampleSpace(this);
    }
  }

  /**
   * One way in which the dice can fall.
   *
   * @param places where each of its faces stands among those of its stage
   */
  record Sample(
      List<String> faces, List<Integer> places, String value, String chance, boolean marked) {}

  /**
   * A tree diagram.
   *
   * @param stages what is rolled or drawn at each depth; none if that differs between branches
   * @param summary sentences that add up the marked leaves; none if there is no condition
   */
  record Tree(List<String> stages, List<Branch> branches, List<String> summary) implements Working {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.tree(this);
    }
  }

  /**
   * Some faces that nothing tells apart.
   *
   * @param product at a leaf, the chances along the way and what they multiply to; else empty
   * @param value what comes of it, at a leaf of a tree that shows that; else empty
   */
  record Branch(
      String label,
      String chance,
      List<Branch> next,
      String product,
      String value,
      boolean marked) {}

  /** Equations; a line that carries one on is indented. */
  record Lines(List<String> lines) implements Working {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.lines(this);
    }
  }
}
