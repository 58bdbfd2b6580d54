package rollbook.internal.check.types;

import org.jspecify.annotations.Nullable;
import rollbook.internal.syntax.Expression;

/**
 * A kind of die, equal to another that is written the same.
 *
 * @param dice dice of this kind: in the usual notation, or some of the file's own
 * @param where the body in which they stand
 * @param constant false if its sides are worked out in the trial, so that only the name first given
 *     the dice can roll them again
 */
public record DieKind(String key, Expression dice, TypedBody where, boolean constant) {
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DieKind that && key.equals(that.key);
  }

  @Override
  public int hashCode() {
    return key.hashCode();
  }
}
