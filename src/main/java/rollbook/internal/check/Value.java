package rollbook.internal.check;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.End;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Reading;
import rollbook.internal.core.Shown;
import rollbook.internal.core.Type;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;

/**
 * A lowered expression.
 *
 * @param faces for some pools: gives the pool on demand, while {@code expr} is only its sum. A name
 *     or a definition whose faces nobody asks for is thus kept as a plain number.
 */
record Value(Kind kind, Expr expr, @Nullable Supplier<Expr> faces) {
  static final Value UNKNOWN = new Value(Kind.UNKNOWN, Core.ZERO, null);

  static Value number(Expr expr) {
    return new Value(expr.type() == Type.FRACTION ? Kind.FRACTION : Kind.WHOLE, expr, null);
  }

  static Value truth(Expr expr) {
    return new Value(Kind.TRUTH, expr, null);
  }

  static Value pool(Expr expr, Contents contents) {
    return new Value(Kind.pool(contents), expr, null);
  }

  Value passedOn() {
    return new Value(kind.passedOn(), expr, faces);
  }

  Contents contents() {
    return kind.contents();
  }

  /** The dice of a pool. */
  Expr dice(Span span) {
    if (!kind.isPool()) {
      return new Expr.Join(List.of(), span);
    }
    return faces == null ? expr : faces.get();
  }

  /** As a number: a pool gives its sum, and a truth 1 or 0. */
  Expr number(Span span) {
    if (kind.hasWords()) {
      throw Refusal.at(
          "type",
          span,
          kind.isPool()
              ? "Dice with words have no sum."
              : "`" + span.text() + "` is a word, and a number is needed here.",
          kind.isPool()
              ? "Count a word instead: `count of \"word\"`."
              : "Test it with `is`, or turn it into a number with a `table`.");
    }
    return expr.type() == Type.POOL ? new Expr.Measure(expr, Reading.SUM, span) : expr;
  }

  Expr whole(Span span) {
    return Core.whole(number(span), span);
  }

  /** The code of a word, or of the face of one die with words. */
  Expr word(Span span) {
    if (!kind.isPool()) {
      return expr;
    }
    if (contents().most() > 1 || !contents().numbers().isEmpty()) {
      throw Refusal.at(
          "type",
          span,
          contents().most() > 1
              ? "Several dice with words have no one value."
              : "A die with both words and numbers has no one kind of value.",
          "Count a word instead, `count of \"word\"`, or test for one: `any \"word\"`, `all"
              + " \"word\"`.");
    }
    return new Expr.Measure(dice(span), new Reading.Rank(End.HIGHEST, 1), span);
  }

  /** As one word or one number. */
  Expr plain(Span span) {
    return kind.hasWords() ? word(span) : number(span);
  }

  Shown shown(String label, Span span) {
    return new Shown(label, plain(span), kind.style());
  }
}
