package rollbook.internal.check;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;

/** What all the frames of one program share: its inputs, words, dice and routines. */
final class Lowering {
  final Outline outline;
  final Limits limits;
  final boolean narrating;
  final WordTable words = new WordTable();
  final OwnDice ownDice = new OwnDice(this);
  final Routines routines = new Routines(this);

  private final Map<String, Long> inputs = new HashMap<>();

  /** The dice and definitions that are being lowered, none of which may be reached again. */
  private final Set<String> underWay = new HashSet<>();

  Lowering(Outline outline, Map<String, Long> inputs, boolean narrating, Limits limits) {
    this.outline = outline;
    this.narrating = narrating;
    this.limits = limits;
    for (Map.Entry<String, Long> input : inputs.entrySet()) {
      this.inputs.put(input.getKey().toLowerCase(Locale.ROOT), input.getValue());
    }
  }

  /** An input's value; null if the name is no input where it stands. */
  @Nullable Long input(Expression.Name name) {
    Declaration.InputLine input = outline.input(name);
    return input == null ? null : inputs.getOrDefault(name.key(), input.standard());
  }

  /** Lowers a declaration, refusing one that leads back to itself. */
  <T> T once(Declaration.Named declared, Span use, Supplier<T> work) {
    if (!underWay.add(declared.name().key())) {
      throw Refusal.at(
          "recursion",
          use,
          "`"
              + declared.name().text()
              + "` is used inside itself, directly or through another definition.",
          "To do something again and again, write a `repeat` loop.");
    }
    try {
      return work.get();
    } finally {
      underWay.remove(declared.name().key());
    }
  }
}
