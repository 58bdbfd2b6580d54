package rollbook.internal.check.types;

import java.math.BigInteger;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Face;
import rollbook.internal.syntax.Idiom;
import rollbook.internal.syntax.Match;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Phrase.Quantifier;
import rollbook.internal.syntax.Suffixes;

/**
 * Gives the words of sentences their meaning on the dice at hand, and refuses those with two
 * readings.
 */
record IdiomChecker(Site site) {
  private static final List<String> COLOURS = List.of("red", "black");
  private static final List<String> SUITS = List.of("hearts", "diamonds", "clubs", "spades");

  ValueType check(Idiom node) {
    List<Expression> operands = node.operands();
    return switch (node.form()) {
      case SAID, COUNTED -> site.means(node, operands.get(0));
      case EVENT -> {
        site.typed.meanings.put(node, operands.get(0));
        site.truth(operands.get(0));
        yield ValueType.TRUTH;
      }
      case ONE -> one(node);
      case PLACE -> place(node, Contents.mostOf(operands.get(0)), operands.get(1));
      case RUN -> {
        site.typed.matches.put(
            node.faces().get(0),
            new FaceMatcher(site, ordered(node, operands.get(0))).match(node.faces()));
        yield ValueType.WHOLE;
      }
      case HAND -> new HandChecker(site).check(node);
      case SIZED -> sized(node, Contents.mostOf(operands.get(0)), operands.get(1));
      case SAME, DIFFERENT, ALL_DIFFERENT, ONE_OF_EACH -> site.means(node, alike(node));
      case CHANCE -> site.means(node, chance(operands.get(0), node.span()));
      case PRIZE -> {
        site.truth(operands.get(1));
        yield site.number(operands.get(0));
      }
    };
  }

  static Refusal unclear(Span span, String message, String... readings) {
    return Refusal.at("two-readings", span, message, readings);
  }

  private ValueType one(Idiom node) {
    Expression roll =
        site.roll(
            node.span(), node.faces().isEmpty() ? Site.Reads.NUMBERS : site.reads(node.faces()));
    ValueType type = site.type(roll);
    if (type.isUnknown()) {
      return type;
    } else if (type.isPool() && type.contents().most() != 1) {
      throw unclear(
          node.span(),
          "There are several here, so it is unclear which one `" + node.span().text() + "` means.",
          "For one of them, write `the first`, `the second` or `the last`.",
          type.hasWords()
              ? "For any or all, write `at least one is` or `all are`."
              : "For all of them together, write `the total`.");
    }
    return site.means(
        node,
        node.faces().isEmpty() ? roll : new Expression.Is(roll, false, node.faces(), node.span()));
  }

  private Contents ordered(Idiom node, Expression pool) {
    ValueType type = site.type(pool);
    if (!type.isUnknown() && type.contents().layout() != Contents.Layout.ORDERED) {
      throw unclear(
          node.span(),
          "After a keep, a reroll or arithmetic, `"
              + node.span().text()
              + "` could mean the dice as they fell, or as they are now.",
          "For the dice as they fell, give that a name above the change: `opener = the first`.",
          "For the dice as they are, write `highest`, `2nd highest` or `lowest`.");
    }
    if (!type.isUnknown()) {
      site.findings.orderRead.add(node);
      site.findings.facesRead.add(pool);
    }
    return type.contents();
  }

  private ValueType place(Idiom node, long place, Expression pool) {
    Contents contents = ordered(node, pool);
    if (contents.isBlank()) {
      return ValueType.UNKNOWN;
    } else if (place > contents.most()) {
      throw Refusal.at(
          "place",
          node.span(),
          "There is no `"
              + node.span().text()
              + "` here: the roll has only "
              + contents.most()
              + ".",
          "Roll or draw more, or add one with `another`.");
    }
    return ValueType.pool(contents.holding(1).rolledBy(null));
  }

  private ValueType sized(Idiom node, long size, Expression value) {
    site.rollRead = null;
    ValueType type = site.means(node, value);
    Expression roll =
        site.rollRead != null ? site.rollRead : site.roll(node.span(), Site.Reads.EITHER);
    Contents contents = type.isUnknown() ? Contents.EMPTY : site.pool(roll);
    if (!contents.isBlank() && contents.size() != size) {
      throw unclear(
          node.span(),
          "`"
              + node.span().text()
              + "` speaks of "
              + size
              + ", but the roll has "
              + (contents.size() < 0 ? "no fixed number" : Long.toString(contents.size()))
              + ".",
          "For every one of them, write `all are ...`; for the highest less the lowest, `range`.",
          "For some of them, write `at least " + size + " are ...`.");
    }
    return type;
  }

  private Expression alike(Idiom node) {
    Span span = node.span();
    Contents contents = site.pool(site.roll(span, Site.Reads.EITHER));
    if (contents.isBlank()) {
      return new Expression.Truth(true, span);
    } else if (contents.most() < 2 || site.hasEarlierRoll()) {
      throw unclear(
          span,
          "It is unclear what is compared here.",
          "Roll or draw two of one sort, or add one with `another`.");
    } else if (contents.isPartlyUnstated()) {
      throw Refusal.at(
          "incomplete",
          span,
          "The file does not say whether the others are alike.",
          "Say what they are: `the rest are white`.");
    } else if (node.form() == Idiom.Form.DIFFERENT && contents.size() != 2) {
      throw unclear(
          span,
          "Of more than two, this could mean that no two are alike, or only that they are not all"
              + " alike.",
          "For no two alike, write `all are different`.",
          "For the other, write `they are not all the same`.");
    }
    boolean differ = node.form() != Idiom.Form.SAME;
    if (contents.words().stream()
        .anyMatch(face -> face.words().size() > 1 || face.number() != null)) {
      return inKind(kinds(node, contents), differ, span);
    }
    long faces =
        contents.words().size()
            + contents.numbers().intervals().stream()
                .mapToLong(part -> part.high() - part.low() + 1)
                .sum();
    if (node.form() == Idiom.Form.ONE_OF_EACH && faces != contents.size()) {
      throw unclear(
          span,
          "There are not just as many as there are kinds, so this could mean several things.",
          "For no two alike, write `all are different`.",
          "Or say how many of which: `at least one red and at least one blue`.");
    }
    return new Expression.Binary(
        Operator.EQUAL,
        new Phrase.Read(Phrase.Read.What.LARGEST_SET, null, span),
        differ ? Literal.of(1, span) : new Phrase.Read(Phrase.Read.What.SIZE, null, span),
        span);
  }

  /** The colours, the suits or the ranks of cards. */
  private static List<String> kinds(Idiom node, Contents contents) {
    String kind =
        contents.isPack() && !node.operands().isEmpty()
            ? ((Expression.Word) node.operands().get(0)).text()
            : "";
    if (kind.startsWith("colo") || kind.startsWith("suit")) {
      return kind.startsWith("suit") ? SUITS : COLOURS;
    } else if (kind.startsWith("rank") || kind.startsWith("value") || kind.startsWith("number")) {
      return contents.words().stream().map(card -> card.words().get(0)).distinct().toList();
    }
    throw unclear(
        node.span(),
        "These can be alike in several ways.",
        contents.isPack()
            ? "Say which: `the same suit`, `the same colour` or `the same rank`."
            : "Name what they share: `both are red or both are blue`.");
  }

  private static Expression inKind(List<String> kinds, boolean differ, Span span) {
    return kinds.stream()
        .<Expression>map(
            kind ->
                new Phrase.Has(
                    differ ? Quantifier.AT_MOST : Quantifier.ALL,
                    differ ? Literal.of(1, span) : null,
                    new Match(
                        null,
                        List.of(new Face.Single(new Expression.Word(kind, span), span)),
                        span),
                    null,
                    span))
        .reduce(
            (left, right) ->
                new Expression.Binary(differ ? Operator.AND : Operator.OR, left, right, span))
        .orElseThrow();
  }

  /** Rolls a die with as many sides as the probability's denominator. */
  private Expression chance(Expression probability, Span span) {
    BigFraction share = site.checker.constants().value(probability);
    if (share.signum() < 0 || share.subtract(1).signum() > 0) {
      throw Refusal.at(
          "probability",
          probability.span(),
          "A probability is from 0 to 1.",
          "Write it like `0.25`, `25%` or `1/4`.");
    } else if (share.getDenominator().compareTo(BigInteger.valueOf(site.checker.limits().sides()))
        > 0) {
      throw Refusal.at(
          "limit",
          probability.span(),
          "As a fraction, this has a denominator above the limit of "
              + Limits.grouped(site.checker.limits().sides())
              + ".",
          "Round it.");
    }
    return new Expression.Binary(
        Operator.AT_MOST,
        new Expression.Dice(
            null, Literal.of(share.getDenominator().longValue(), span), Suffixes.NONE, span),
        Literal.of(share.getNumerator().longValue(), span),
        span);
  }
}
