package rollbook.internal.report.model;

import java.util.List;

/**
 * A tree of what can happen, from left to right. Renderers recurse to its depth, so keep that
 * small.
 *
 * @param stages a heading for each depth, or none
 */
public record TreeDiagram(List<String> stages, List<Branch> branches) implements Block {
  /**
   * One way on from a fork.
   *
   * @param chance what is written along it
   * @param next none at a leaf
   * @param ending what is written beyond a leaf, such as the product of the chances that lead to it
   */
  public record Branch(
      String label, String chance, List<Branch> next, String ending, boolean marked) {
    private Branch blank() {
      return new Branch(
          label,
          GAP,
          next.stream().map(Branch::blank).toList(),
          next.isEmpty() ? GAP + GAP + GAP : "",
          false);
    }
  }

  private static final String GAP = "____";

  /** The branches and their labels, with gaps for a pupil to write the chances in. */
  public TreeDiagram blank() {
    return new TreeDiagram(stages, branches.stream().map(Branch::blank).toList());
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.tree(this);
  }
}
