package rollbook.internal.check.resolve;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Face;
import rollbook.internal.syntax.Match;
import rollbook.internal.syntax.NumberWords;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Phrase.Quantifier;

/** The phrases that are one word, which a name that the file sets hides. */
public final class BareWords {
  private static final Map<String, Function<Span, Phrase>> NUMBERS = new LinkedHashMap<>();

  static {
    NUMBERS.put("sum", span -> new Phrase.Read(Phrase.Read.What.SUM, null, span));
    NUMBERS.put("total", span -> new Phrase.Read(Phrase.Read.What.SUM, null, span));
    NUMBERS.put("size", span -> new Phrase.Read(Phrase.Read.What.SIZE, null, span));
    NUMBERS.put("range", span -> new Phrase.Read(Phrase.Read.What.RANGE, null, span));
    NUMBERS.put("product", span -> new Phrase.Read(Phrase.Read.What.PRODUCT, null, span));
    NUMBERS.put("highest", span -> new Phrase.Ranked(true, 1, null, span));
    NUMBERS.put("lowest", span -> new Phrase.Ranked(false, 1, null, span));
  }

  private BareWords() {}

  /** The words that read a number from a pool, which follows them after {@code of}. */
  public static Set<String> readings() {
    return NUMBERS.keySet();
  }

  /** Those of them that could as well be a name that starts at 0. */
  public static List<String> totals() {
    return List.of("sum", "total", "size", "highest", "lowest");
  }

  /** The phrase that a word is, if no name hides it. */
  public static @Nullable Phrase phrase(Name name) {
    Span span = name.span();
    Function<Span, Phrase> reading = NUMBERS.get(name.key());
    if (reading != null) {
      return reading.apply(span);
    }
    int face = NumberWords.pluralValue(name.key());
    return switch (name.key()) {
      case "faces" -> new Phrase.Read(Phrase.Read.What.FACES, null, span);
      case "result" -> new Phrase.Read(Phrase.Read.What.SUM, null, span);
      case "pairs" -> groups(2, span);
      case "triples" -> groups(3, span);
      case "evens", "odds" -> count(new Face.Parity(name.key().equals("evens"), span));
      case "heads", "tails" -> count(new Face.Bare(name, false, span));
      default -> face < 0 ? null : count(new Face.Single(Literal.of(face, span), span));
    };
  }

  private static Phrase groups(int size, Span span) {
    return new Phrase.Count(new Match(Literal.of(size, span), List.of(), span), null, span);
  }

  private static Phrase count(Face face) {
    return new Phrase.Count(new Match(null, List.of(face), face.span()), null, face.span());
  }

  /** Reads {@code two heads} as it would {@code two "heads"}. */
  public static Phrase.Has asHas(Phrase.Several several) {
    Span side = several.thing().span();
    return new Phrase.Has(
        Quantifier.PLAIN,
        several.count(),
        new Match(null, List.of(new Face.Bare(several.thing(), false, side)), side),
        several.pool(),
        several.span());
  }
}
