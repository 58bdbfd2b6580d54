package rollbook.internal.parse.prose;

import static rollbook.internal.parse.prose.Sentences.whole;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.CoinSide;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Declaration.OwnDie;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Idiom;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Suffixes;
import rollbook.internal.syntax.Walk;
import rollbook.internal.syntax.Wording;

/** A die, coin, spinner or bag, of which later sentences may say more. */
final class Thing {
  enum Sort {
    DIE,
    COIN,
    SPINNER,
    BAG
  }

  /** Words that tell plain dice apart, and say nothing of their faces. */
  static final List<String> COLOURS =
      List.of(
          "red", "blue", "green", "yellow", "white", "black", "orange", "purple", "pink", "grey",
          "gray", "brown");

  final Sort sort;
  final Name name;

  /** The letter or word that tells it from others; empty if it has none. */
  final String tag;

  final List<Declaration.Side> sides = new ArrayList<>();

  /** The faces whose probabilities are stated. */
  private final List<Declaration.Side> chances = new ArrayList<>();

  /** How many faces or items it is said to have. */
  @Nullable Long total;

  boolean fair;

  /** Whether it says only how likely its faces are, as a ratio does, and not what a draw leaves. */
  boolean ratio;

  boolean biased;

  /** Whether it was described as `one coin`, which suggests that others differ. */
  boolean singledOut;

  /** Whether an item could be of two of its kinds: `18 are girls. 10 are blonde.` */
  boolean mayOverlap;

  /** What its items are called; empty if that is not said. */
  String noun = "";

  /** Whether the plain grammar has taken it for an ordinary die, so that no more can be said. */
  boolean settled;

  /** How many like it have been spoken of: `two dice are numbered 1 to 4`; 0 for `n dice`. */
  long copies = 1;

  /** How many kinds it is said to hold; 0 if that is not said. */
  int kinds;

  /** Whether a plain {@code die} or {@code deck} line declares it. */
  boolean declared;

  /** How many draws from it have not been put back. */
  int drawsOut;

  Thing(Sort sort, Name name, String tag) {
    this.sort = sort;
    this.name = name;
    this.tag = tag;
  }

  boolean isDescribed() {
    return !sides.isEmpty() || !chances.isEmpty();
  }

  void add(Expression face, @Nullable Expression weight) {
    sides.add(new Declaration.Side(face, null, weight, face.span()));
  }

  void addChance(Expression face, Expression chance) {
    NoReading.unless(
        !fair
            && !declared
            && sort != Sort.BAG
            && chances.stream().noneMatch(side -> same(side.face(), face)));
    chances.add(new Declaration.Side(face, null, chance, face.span()));
  }

  private static boolean same(Expression one, Expression other) {
    return Wording.of(one).equals(Wording.of(other));
  }

  /** Every word that it can show. */
  Set<String> words() {
    Set<String> words =
        new LinkedHashSet<>(sort == Sort.COIN && sides.isEmpty() ? CoinSide.WORDS : List.of());
    Stream.concat(sides.stream(), chances.stream())
        .forEach(
            side ->
                Walk.only(Walk.expressions(side.face()), Expression.Word.class)
                    .forEach(word -> words.add(word.text())));
    return words;
  }

  /** So many of it, in plain notation; null if it needs a declaration. */
  @Nullable Expression plain(Expression count, Span span) {
    if (isDescribed() || sort == Sort.BAG) {
      return null;
    }
    return sort == Sort.COIN
        ? new Phrase.Several(count, new Name("coins", span), null, span)
        : new Expression.Dice(
            count, Literal.of(total == null ? 6 : total, span), Suffixes.NONE, span);
  }

  /** Its declaration, if it needs one; refuses a thing of which too little has been said. */
  @Nullable OwnDie declaration() {
    if (declared) {
      return null;
    } else if (biased
        && chances.isEmpty()
        && sides.stream().allMatch(side -> side.weight() == null)) {
      throw incomplete(
          "The file does not say how this is biased.",
          "Add a line such as `it lands on heads with probability 0.6`.");
    } else if (!isDescribed()) {
      boolean usual = tag.length() <= 1 || COLOURS.contains(tag);
      if (sort == Sort.BAG || (total == null && (sort == Sort.SPINNER || !usual))) {
        throw incomplete(
            "The file does not say what can come up here.",
            sort == Sort.BAG
                ? "Say what it holds: `a bag contains 3 red and 5 blue counters`."
                : "Say what it shows: `a spinner has the numbers 1, 1, 3`.");
      }
      return null;
    }
    return new OwnDie(
        name, sort == Sort.BAG, chances.isEmpty() ? counted() : weighted(), name.span());
  }

  private Refusal incomplete(String message, String fix) {
    return Refusal.at("incomplete", name.span(), message, fix);
  }

  /** What is left of the total; null if a weight is not a plain number. */
  @Nullable Long left() {
    long sum = 0;
    for (Declaration.Side side : sides) {
      if (side.weight() != null && !(side.weight() instanceof Literal)) {
        return null;
      }
      sum +=
          side.last() != null
              ? whole(side.last()) - whole(side.face()) + 1
              : side.weight() == null ? 1 : whole(side.weight());
    }
    return total == null ? null : total - sum;
  }

  private List<Declaration.Side> counted() {
    if (kinds > 0 && kinds != sides.size() && total == null) {
      throw incomplete(
          "The file does not say how many there are of each kind.",
          "Give each its number: `3 red and 5 blue`.");
    }
    Long left = left();
    boolean listed = sides.stream().allMatch(side -> side.weight() == null);
    if (left != null && (left < 0 || (left > 0 && listed))) {
      throw incomplete(
          "This is said to have "
              + total
              + ", but "
              + (Objects.requireNonNull(total) - left)
              + " are listed.",
          "Make the two agree.");
    }
    List<Declaration.Side> all = new ArrayList<>(sides);
    if (left != null && left > 0 && mayOverlap && sides.size() > 1) {
      throw incomplete(
          "The file does not say whether one of these can be of two kinds at once.",
          "If none can, say what the others are: `the rest are plain`.");
    } else if (left != null && left > 0) {
      all.add(
          new Declaration.Side(
              new Expression.Word(Idiom.UNSTATED, name.span()),
              null,
              Literal.of(left, name.span()),
              name.span()));
    }
    return all;
  }

  /**
   * What the stated chances leave goes to the one other face, or else to faces that cannot be told
   * apart.
   */
  private List<Declaration.Side> weighted() {
    Span span = name.span();
    List<Expression> others = new ArrayList<>(sides.stream().map(Declaration.Side::face).toList());
    if (sort == Sort.COIN && sides.isEmpty()) {
      CoinSide.WORDS.forEach(word -> others.add(new Expression.Word(word, span)));
    }
    boolean listed = sides.stream().allMatch(side -> side.last() == null && side.weight() == null);
    Expression rest = Literal.of(1, span);
    BigFraction left = BigFraction.ONE;
    for (Declaration.Side side : chances) {
      Expression chance = Objects.requireNonNull(side.weight());
      others.removeIf(face -> same(face, side.face()));
      rest = new Expression.Binary(Operator.MINUS, rest, chance, span);
      left = left.subtract(constant(chance));
    }
    List<Declaration.Side> all = new ArrayList<>(chances);
    if (left.signum() != 0) {
      all.add(
          new Declaration.Side(
              listed && others.size() == 1
                  ? others.get(0)
                  : new Expression.Word(Idiom.UNSTATED, span),
              null,
              rest,
              span));
    }
    return all;
  }

  /** A chance that is written out; 0 for one that depends on an input. */
  private static BigFraction constant(Expression chance) {
    if (chance instanceof Expression.Binary part
        && part.operator() == Operator.OVER
        && constant(part.right()).signum() != 0) {
      return constant(part.left()).divide(constant(part.right()));
    }
    return chance instanceof Literal number
        ? BigFraction.of(number.value().movePointRight(20).toBigInteger(), BigInteger.TEN.pow(20))
        : BigFraction.ZERO;
  }

  /** Refuses to make several of a thing that was singled out. */
  void requireLikeOthers(Expression count, Span span) {
    if (singledOut && !Sentences.isOne(count)) {
      throw Sentences.unclear(
          span,
          "Only one of these is described, so the others could be like it, or ordinary.",
          "If all are alike, describe it with `a` in place of `one`.",
          sort == Sort.DIE
              ? "If not, declare it, as in `die Low = 1, 1, 2`, and write `roll Low, d6`."
              : "If not, give each a letter, as in `coin A` or `spinner B`, and say what each"
                  + " shows.");
    }
  }
}
