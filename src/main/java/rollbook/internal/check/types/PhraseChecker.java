package rollbook.internal.check.types;

import java.util.List;
import java.util.Set;
import rollbook.internal.core.Fault;
import rollbook.internal.source.Refusal;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Literal;
import rollbook.internal.syntax.Expression.Name;
import rollbook.internal.syntax.Match;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Phrase.Quantifier;
import rollbook.internal.syntax.Wording;

/** Types the phrases that read a pool. */
record PhraseChecker(Site site) implements Phrase.Visitor<ValueType> {
  private static final int MOST_FACTORS = 20;

  private Expression subject(Phrase phrase, Site.Reads reads) {
    Expression pool = phrase.pool() == null ? site.roll(phrase.span(), reads) : phrase.pool();
    site.typed.subjects.put(phrase, pool);
    return pool;
  }

  /** The pool of a phrase that tells which dice are equal. */
  private Contents pool(Phrase phrase) {
    Contents contents = site.pool(subject(phrase, Site.Reads.EITHER));
    if (contents.isPack()) {
      throw IdiomChecker.unclear(
          phrase.span(),
          "Cards can be alike in several ways.",
          "Say which: `all are the same suit`, `both are the same rank`, `at least two kings`.");
    }
    return contents;
  }

  private Contents pool(Phrase phrase, Match match) {
    return match.groupSize() != null
        ? pool(phrase)
        : site.pool(subject(phrase, site.reads(match.faces())));
  }

  private Contents numbers(Phrase phrase) {
    Contents contents = site.pool(subject(phrase, Site.Reads.NUMBERS));
    contents.requireNumbers(phrase.span());
    return contents;
  }

  @Override
  public ValueType visitRead(Phrase.Read node) {
    return switch (node.what()) {
      case SUM -> sum(subject(node, Site.Reads.NUMBERS));
      case SIZE -> {
        site.pool(subject(node, Site.Reads.EITHER));
        yield ValueType.WHOLE;
      }
      case LARGEST_SET -> {
        pool(node);
        yield ValueType.WHOLE;
      }
      case PRODUCT -> {
        if (numbers(node).most() > MOST_FACTORS) {
          throw Refusal.at(
              "limit",
              node.span(),
              "A product is of dice whose number is written out, up to the limit of "
                  + MOST_FACTORS
                  + ".",
              "Multiply in a loop: `for face in the roll`, `all_of_them = all_of_them * face`,"
                  + " `end`.");
        }
        yield ValueType.WHOLE;
      }
      case LONGEST_STRAIGHT, RANGE -> {
        numbers(node);
        yield ValueType.WHOLE;
      }
      case MOST_COMMON -> pool(node).face(node.span());
      case FACES -> ValueType.pool(site.pool(subject(node, Site.Reads.EITHER)).passedOn());
      case DISTINCT_FACES -> ValueType.pool(pool(node).loose());
      case SET_SIZES -> {
        long most = pool(node).most();
        yield ValueType.pool(
            new Contents(NumberSet.of(1, most), Set.of(), most, null, "the sizes of these sets"));
      }
      case FULL_HOUSE -> {
        pool(node);
        yield ValueType.TRUTH;
      }
    };
  }

  /** The sum of dice, of arithmetic, or of a name that once held dice; an input never did. */
  private ValueType sum(Expression pool) {
    ValueType type = site.type(pool);
    if (pool instanceof Name name
        && !type.isPool()
        && !type.isUnknown()
        && (name.key().equals("dice") || site.scope.variable(name) == null)) {
      throw DiceChecker.noDice(pool, type);
    }
    return type.asNumber(pool.span());
  }

  @Override
  public ValueType visitRanked(Phrase.Ranked node) {
    numbers(node);
    return ValueType.WHOLE;
  }

  @Override
  public ValueType visitPlaced(Phrase.Placed node) {
    numbers(node);
    site.whole(node.place());
    return ValueType.WHOLE;
  }

  @Override
  public ValueType visitPairedOff(Phrase.PairedOff node) {
    numbers(node);
    site.pool(node.other()).requireNumbers(node.span());
    return ValueType.WHOLE;
  }

  @Override
  public ValueType visitBest(Phrase.Best node) {
    Contents contents = numbers(node);
    site.whole(node.count());
    return ValueType.pool(contents.numbersOnly().keeping(Contents.mostOf(node.count()), false));
  }

  @Override
  public ValueType visitCount(Phrase.Count node) {
    match(pool(node, node.match()), node.match());
    return ValueType.WHOLE;
  }

  private void match(Contents contents, Match match) {
    if (match.groupSize() instanceof Literal size && size.is(0)) {
      throw Refusal.of(List.of(Fault.emptyGroup(size.span(), 0).diagnostic()));
    }
    site.whole(match.groupSize());
    FaceSet faces = new FaceChecker(site).among(contents, match.faces());
    if (match.groupSize() != null && contents.isNumbered() && !faces.words().isEmpty()) {
      throw Refusal.at(
          "type",
          match.span(),
          "Faces here have a number and words, and a group is of equal numbers.",
          "Count the word instead: `count of \"word\"`.");
    }
  }

  @Override
  public ValueType visitSumOf(Phrase.SumOf node) {
    Contents contents = pool(node);
    if (!new FaceChecker(site).among(contents, node.faces()).words().isEmpty()) {
      contents.requireNumbers(node.span());
    }
    return ValueType.WHOLE;
  }

  @Override
  public ValueType visitHas(Phrase.Has node) {
    Contents contents = pool(node, node.match());
    Expression count = node.count();
    if (node.quantifier() == Quantifier.PLAIN
        && count instanceof Literal literal
        && literal.is(0)) {
      throw Refusal.at(
          "always-true",
          node.span(),
          "A count before faces means at least so many, so this is always true.",
          "Write `no " + node.match().span().text() + "`.");
    }
    boolean someOrNone =
        node.quantifier() == Quantifier.NO
            || node.quantifier() == Quantifier.ANY
            || (node.quantifier() == Quantifier.PLAIN && count instanceof Expression.Article);
    if (node.match().groupSize() != null && !someOrNone) {
      throw Refusal.at(
          "count-of-groups",
          node.span(),
          "Games differ on whether four equal dice are two pairs, so groups are counted in the"
              + " open.",
          "To count them so, write `"
              + Wording.of(new Phrase.Count(node.match(), node.pool(), node.span()))
              + " "
              + node.quantifier().comparison().symbol()
              + " "
              + (count == null ? "1" : Wording.of(count))
              + "`.",
          "To leave them out, add `and largest set = 2`.");
    }
    site.whole(count);
    match(contents, node.match());
    return ValueType.TRUTH;
  }

  @Override
  public ValueType visitOfAKind(Phrase.OfAKind node) {
    pool(node);
    site.whole(node.count());
    return ValueType.TRUTH;
  }

  @Override
  public ValueType visitStraight(Phrase.Straight node) {
    numbers(node);
    site.whole(node.length());
    return ValueType.TRUTH;
  }

  @Override
  public ValueType visitSeveral(Phrase.Several node) {
    return new DiceChecker(site).several(node);
  }
}
