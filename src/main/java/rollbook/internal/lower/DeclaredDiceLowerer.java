package rollbook.internal.lower;

import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;
import rollbook.internal.check.types.DeclaredDice;
import rollbook.internal.check.types.NumberedSide;
import rollbook.internal.check.types.TypedBody;
import rollbook.internal.check.types.WordFace;
import rollbook.internal.core.Deck;
import rollbook.internal.core.Die;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Words;
import rollbook.internal.source.Limits;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.CoinSide;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Declaration.OwnDie;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;

/**
 * Lowers each {@code die} and {@code deck} once, and refuses ranges and weights that these inputs
 * make faulty.
 */
final class DeclaredDiceLowerer {
  /**
   * So many equally likely faces from the lowest up, or one that is computed; each has the weight.
   */
  private record Share(long lowest, long count, @Nullable Expr computed, BigFraction weight) {}

  private final ProgramLowerer program;
  private final Map<String, Die> dice = new HashMap<>();
  private final Map<String, Integer> places = new HashMap<>();
  private final List<Deck> decks = new ArrayList<>();

  DeclaredDiceLowerer(ProgramLowerer program) {
    this.program = program;
  }

  List<Deck> decks() {
    return decks;
  }

  Die coin() {
    return custom(
        "coin",
        CoinSide.WORDS.stream()
            .map(word -> new Share(program.words.code(word), 1, null, BigFraction.ONE))
            .toList());
  }

  void check(OwnDie declared) {
    if (declared.deck()) {
      deck(declared);
    } else {
      die(declared);
    }
  }

  Die die(OwnDie declared) {
    Die die = dice.get(declared.name().key());
    if (die == null) {
      die = custom(declared.name().text(), shares(declared));
      dice.put(declared.name().key(), die);
    }
    return die;
  }

  /** A deck's place among the program's. */
  int deck(OwnDie declared) {
    return places.computeIfAbsent(
        declared.name().key(),
        key -> {
          decks.add(deck(declared, shares(declared)));
          return decks.size() - 1;
        });
  }

  private List<Share> shares(OwnDie declared) {
    List<Share> shares = new ArrayList<>();
    List<WordFace> words = DeclaredDice.words(declared);
    for (int at = 0; at < words.size(); at++) {
      Declaration.Side side = declared.sides().get(at);
      BigFraction weight = weight(side, declared);
      List<WordFace> both = NumberedSide.faces(side, program.file.constants());
      if (!both.isEmpty()) {
        both.forEach(face -> shares.add(new Share(program.words.code(face), 1, null, weight)));
        continue;
      }
      shares.add(
          words.get(at).words().isEmpty()
              ? numbered(side, declared, weight)
              : new Share(program.words.code(words.get(at)), 1, null, weight));
    }
    checkWeights(declared, shares);
    shares.removeIf(share -> share.weight().signum() == 0);
    return shares;
  }

  private Share numbered(Declaration.Side side, OwnDie declared, BigFraction weight) {
    TypedBody faces = Objects.requireNonNull(program.file.dice().faces(declared));
    String name = declared.name().text();
    Expr first = program.routines.closed(name, faces, side.face());
    Expr last = side.last() == null ? first : program.routines.closed(name, faces, side.last());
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
    } else if (Long.compareUnsigned(high.value() - low.value(), program.file.limits().sides())
        >= 0) {
      throw Refusal.at(
          "limit",
          side.span(),
          "This range has more than the limit of "
              + Limits.grouped(program.file.limits().sides())
              + " sides.",
          "Use a smaller die.");
    }
    return new Share(low.value(), high.value() - low.value() + 1, null, weight);
  }

  private BigFraction weight(Declaration.Side side, OwnDie declared) {
    Expression written = side.weight();
    if (written == null) {
      return BigFraction.ONE;
    }
    BigFraction weight = program.file.constants().value(written);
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
    for (Share share : shares) {
      total = total.add(share.weight().multiply(share.count()));
    }
    for (Declaration.Side side : declared.sides()) {
      Expression weight = side.weight();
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
      if (cards.compareTo(BigInteger.valueOf(program.file.limits().dice())) > 0) {
        throw Refusal.at(
            "limit",
            declared.name().span(),
            "This deck has more than the limit of "
                + Limits.grouped(program.file.limits().dice())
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
