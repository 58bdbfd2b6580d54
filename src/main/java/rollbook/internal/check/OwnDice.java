package rollbook.internal.check;

import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Deck;
import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Routine;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;
import rollbook.internal.core.Words;
import rollbook.internal.source.Diagnostic;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.CoinSide;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Declaration.OwnDie;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Wording;

/** Lowers each {@code die} and {@code deck} once. */
final class OwnDice {
  private final Lowering lowering;
  private final Map<String, Made> made = new HashMap<>();
  private final List<Deck> decks = new ArrayList<>();

  /** A faulty declaration has empty contents; {@code deck} is its place among the decks. */
  private record Made(Contents contents, int deck, List<Diagnostic> diagnostics) {}

  /**
   * So many equally likely faces from the lowest up, or one that is computed; each has the weight.
   */
  private record Share(long lowest, long count, @Nullable Expr computed, BigFraction weight) {}

  OwnDice(Lowering lowering) {
    this.lowering = lowering;
  }

  List<Deck> decks() {
    return decks;
  }

  /** Every word on a die or card of the file. */
  Set<String> declaredWords() {
    Set<String> all = new HashSet<>();
    for (Declaration.Named named : lowering.outline.declared.values()) {
      for (Declaration.Side side :
          named instanceof OwnDie die ? die.sides() : List.<Declaration.Side>of()) {
        all.addAll(Objects.requireNonNullElse(words(side.face(), true), List.of()));
      }
    }
    return all;
  }

  Contents coin() {
    List<Die.Side> sides = new ArrayList<>();
    Set<Long> codes = new TreeSet<>();
    for (String word : CoinSide.WORDS) {
      codes.add(lowering.words.code(word));
      sides.add(
          new Die.Side(new Die.Numbered(lowering.words.code(word), Core.ONE), BigInteger.ONE));
    }
    return new Contents(
        Intervals.NONE,
        codes,
        1,
        new Contents.OneDie("a coin", new Die.Custom("coin", sides), true),
        "a coin");
  }

  /** What one such die or card may show; its mistakes are reported to the frame that uses it. */
  Contents die(OwnDie declared, Span use, Frame user) {
    Made die = made.get(declared.name().key());
    if (die == null) {
      die = lowering.once(declared, use, () -> make(declared));
      made.put(declared.name().key(), die);
    }
    user.report(die.diagnostics());
    return die.contents();
  }

  /** The place among the decks of one that has been lowered. */
  int deck(OwnDie declared) {
    return Objects.requireNonNull(made.get(declared.name().key())).deck();
  }

  private Made make(OwnDie declared) {
    List<Diagnostic> diagnostics = new ArrayList<>();
    List<Share> shares = new ArrayList<>();
    List<Intervals> numbers = new ArrayList<>();
    Set<Long> codes = new TreeSet<>();
    boolean wordy = declared.sides().stream().anyMatch(side -> words(side.face(), false) != null);
    try {
      for (Declaration.Side side : declared.sides()) {
        List<String> words = side.last() == null ? words(side.face(), wordy) : null;
        Share share =
            words != null
                ? new Share(lowering.words.code(words), 1, null, weight(side, declared))
                : numbered(side, declared, diagnostics);
        if (words != null) {
          codes.add(share.lowest());
        } else {
          numbers.add(
              isWritten(side.face()) && isWritten(side.last())
                  ? Intervals.of(share.lowest(), share.lowest() + (share.count() - 1))
                  : Intervals.ALL);
        }
        shares.add(share);
      }
      checkWeights(declared, shares);
      shares.removeIf(share -> share.weight().signum() == 0);
      String name = declared.name().text();
      Contents contents = new Contents(Intervals.union(numbers), codes, 1, null, "`" + name + "`");
      if (declared.deck()) {
        decks.add(deck(declared, shares));
        return new Made(contents, decks.size() - 1, diagnostics);
      }
      return new Made(
          contents.rolledBy(
              new Contents.OneDie("die " + declared.name().key(), custom(name, shares), true)),
          0,
          diagnostics);
    } catch (Refusal refusal) {
      diagnostics.addAll(refusal.diagnostics());
      return new Made(Contents.EMPTY, 0, diagnostics);
    }
  }

  private static boolean isWritten(@Nullable Expression face) {
    return face == null
        || face instanceof Literal
        || (face instanceof Expression.Unary minus && minus.operand() instanceof Literal);
  }

  /** The words of a face; null if it is a number, as {@code blank} is among numbers. */
  private static @Nullable List<String> words(Expression face, boolean blankIsWord) {
    if (face instanceof Expression.Binary both
        && both.operator() == Operator.PLUS
        && both.right() instanceof Expression.Word last) {
      List<String> words = words(both.left(), false);
      if (words != null) {
        words.add(last.text());
      }
      return words;
    }
    return face instanceof Expression.Word word
        ? new ArrayList<>(List.of(word.text()))
        : blankIsWord && isBlank(face) ? List.of(WordTable.BLANK) : null;
  }

  private static boolean isBlank(Expression face) {
    return face instanceof Expression.Name name && name.key().equals(WordTable.BLANK);
  }

  private Share numbered(Declaration.Side side, OwnDie declared, List<Diagnostic> diagnostics) {
    BigFraction weight = weight(side, declared);
    if (side.face() instanceof Expression.Binary range
        && range.operator() == Operator.MINUS
        && range.left() instanceof Literal
        && range.right() instanceof Literal) {
      throw Refusal.at(
          "range-or-difference",
          range.span(),
          "This could be a range of faces or a difference.",
          "For the range, write `"
              + range.left().span().text()
              + " to "
              + range.right().span().text()
              + "`.",
          "For the difference, write its value.");
    }
    if (side.face() instanceof Expression.Join list
        && list.parts().size() > 1
        && list.parts().stream().allMatch(OwnDice::isWritten)) {
      String faces = list.parts().stream().map(Wording::of).collect(Collectors.joining(", "));
      throw Refusal.at(
          "list-or-sum",
          list.span(),
          "In square brackets, these would be added up into one face.",
          "For a face each, leave the brackets out: `" + faces + "`.");
    }
    Expr first = isBlank(side.face()) ? Core.ZERO : face(side.face(), declared, diagnostics);
    Expr last = side.last() == null ? first : face(side.last(), declared, diagnostics);
    if (!(first instanceof Expr.Const low && last instanceof Expr.Const high)) {
      if (side.last() != null || declared.deck()) {
        throw Refusal.at(
            "not-constant",
            side.span(),
            declared.deck()
                ? "A card is one whole number or word, never a roll."
                : "The ends of a range are whole numbers or inputs.",
            "Write a range as `1 to 6`.");
      }
      return new Share(0, 1, first, weight);
    }
    if (low.value() > high.value()) {
      throw Refusal.at(
          "backward-range",
          side.span(),
          "This range is empty: it runs from " + low.value() + " down to " + high.value() + ".",
          "Put the lower end first.");
    } else if (Words.isWord(low.value())) {
      throw Refusal.at(
          "limit",
          side.span(),
          "This face is below the limit of " + Limits.grouped(Words.LEAST_NUMBER) + ".");
    } else if (Long.compareUnsigned(high.value() - low.value(), lowering.limits.sides()) >= 0) {
      throw Refusal.at(
          "limit",
          side.span(),
          "This range has more than the limit of "
              + Limits.grouped(lowering.limits.sides())
              + " sides.",
          "Use a smaller die.");
    }
    return new Share(low.value(), high.value() - low.value() + 1, null, weight);
  }

  /** Lowers a face so that it reads no slot of whoever rolls it. */
  private Expr face(Expression face, OwnDie declared, List<Diagnostic> diagnostics) {
    Frame frame = new Frame(lowering, Map.of(), false);
    Expr value = frame.settle(face.span(), () -> frame.values.whole(face));
    diagnostics.addAll(frame.diagnostics());
    if (frame.slots().isEmpty()) {
      return value;
    }
    int result = frame.temporary(Type.WHOLE);
    return new Expr.Call(
        new Routine(
            declared.name().text(), frame.slots(), List.of(new Stmt.Assign(result, value)), result),
        List.of(),
        face.span());
  }

  private BigFraction weight(Declaration.Side side, OwnDie declared) {
    Expression written = side.weight();
    if (written == null) {
      return BigFraction.ONE;
    }
    BigFraction weight = new Constants(lowering).value(written);
    if (weight.signum() < 0) {
      throw Refusal.at(
          "weight",
          written.span(),
          "A weight cannot be negative.",
          "Use 0 for a face that never comes up.");
    } else if (declared.deck()
        && (!weight.getDenominator().equals(BigInteger.ONE) || isPercent(written))) {
      throw Refusal.at(
          "weight",
          written.span(),
          "In a deck, the weight is the number of copies, so it must be whole.",
          "For shares, use a `die`.");
    }
    return weight;
  }

  private static boolean isPercent(@Nullable Expression weight) {
    return weight instanceof Expression.Binary both
        ? isPercent(both.left()) || isPercent(both.right())
        : weight instanceof Literal literal && literal.percent();
  }

  private static void checkWeights(OwnDie declared, List<Share> shares) {
    BigFraction total = BigFraction.ZERO;
    Span percent = null;
    boolean allPercent = true;
    for (int at = 0; at < shares.size(); at++) {
      total = total.add(shares.get(at).weight().multiply(shares.get(at).count()));
      Expression weight = declared.sides().get(at).weight();
      allPercent &= isPercent(weight);
      percent = percent == null && weight != null && isPercent(weight) ? weight.span() : percent;
    }
    if (percent != null && !(allPercent && total.equals(BigFraction.ONE))) {
      String now =
          allPercent
              ? " They now make "
                  + total
                      .multiply(100)
                      .bigDecimalValue(4, RoundingMode.HALF_UP)
                      .stripTrailingZeros()
                      .toPlainString()
                  + "%."
              : "";
      throw Refusal.at(
          "share-or-weight",
          percent,
          "A percentage could be this face's share of all rolls, or just its weight beside the"
              + " others.",
          "For shares, give every face one so that they make 100%; a range's is for each of its"
              + " faces."
              + now,
          "For a weight, write a plain number: `weight 2` is twice as likely as a face with none.");
    } else if (total.signum() == 0) {
      throw Refusal.at(
          "weight",
          declared.name().span(),
          "Every face of `" + declared.name().text() + "` has weight 0.",
          "Give at least one a weight above 0.");
    }
  }

  private static Die custom(String name, List<Share> shares) {
    BigInteger scale = BigInteger.ONE;
    for (Share share : shares) {
      BigInteger bottom = share.weight().getDenominator();
      scale = scale.multiply(bottom.divide(scale.gcd(bottom)));
    }
    List<Die.Side> sides = new ArrayList<>();
    for (Share share : shares) {
      Die die =
          share.computed() != null
              ? new Die.Computed(share.computed())
              : new Die.Numbered(share.lowest(), new Expr.Const(share.count()));
      sides.add(
          new Die.Side(
              die, share.weight().multiply(scale).multiply(share.count()).getNumerator().abs()));
    }
    return new Die.Custom(name, sides);
  }

  private Deck deck(OwnDie declared, List<Share> shares) {
    Map<Long, Long> copies = new TreeMap<>();
    BigInteger cards = BigInteger.ZERO;
    for (Share share : shares) {
      cards = cards.add(share.weight().getNumerator().multiply(BigInteger.valueOf(share.count())));
      if (cards.compareTo(BigInteger.valueOf(lowering.limits.dice())) > 0) {
        throw Refusal.at(
            "limit",
            declared.name().span(),
            "This deck has more than the limit of "
                + Limits.grouped(lowering.limits.dice())
                + " cards.",
            "So large a deck hardly changes as it is drawn: use a `die`.");
      }
      for (long offset = 0; offset < share.count(); offset++) {
        copies.merge(share.lowest() + offset, share.weight().longValue(), Long::sum);
      }
    }
    return new Deck(
        declared.name().text(),
        copies.entrySet().stream()
            .map(card -> new Deck.Cards(card.getKey(), card.getValue()))
            .toList());
  }
}
