package rollbook.internal.check;

import org.jspecify.annotations.Nullable;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Refusal;

/**
 * A number, or dice, set from outside the rules.
 *
 * @param name as the file spells it
 * @param standard its value when none is given
 * @param least null when the file gives no range; likewise {@code most}
 */
public record Input(
    String name,
    InputValue standard,
    @Nullable InputValue least,
    @Nullable InputValue most,
    @Nullable String prompt) {
  /** The value as this input holds it; refuses one of another kind, or out of its range. */
  public InputValue taking(InputValue value) {
    InputValue.Kind kind = standard.kind();
    if (kind == InputValue.Kind.WHOLE
        && (!value.isWhole() || value.kind() == InputValue.Kind.PERCENTAGE)) {
      throw otherKind("whole numbers", value);
    } else if (kind != InputValue.Kind.DICE && value.number() == null) {
      throw otherKind("numbers", value);
    } else if (kind == InputValue.Kind.PERCENTAGE
        && value.kind() != kind
        && value.compareTo(InputValue.of(1)) >= 0) {
      throw Refusal.of(
          "input-kind",
          "`" + name + "` is a percentage, and `" + value + "` has no `%`.",
          "Write `" + name + "=" + value + "%`.");
    } else if (!value.isWithin(least, most)) {
      throw Refusal.of(
          "input-range",
          "`" + name + "` must be from " + least + " to " + most + ", not " + value + ".",
          "Choose a value in that range, or widen the range on the `input` line.");
    }
    return kind == InputValue.Kind.WHOLE ? InputValue.of(value.whole()) : value;
  }

  private Refusal otherKind(String taken, InputValue value) {
    return Refusal.of(
        "sweep",
        "`" + name + "` takes " + taken + ", and `" + value + "` is not one.",
        "For it to take such values, give it one in the rules: `input "
            + name
            + " = "
            + value
            + "`.");
  }
}
