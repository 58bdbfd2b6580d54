package rollbook.internal.lower;

import java.util.List;
import rollbook.internal.check.types.Contents;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.End;
import rollbook.internal.core.Expr;
import rollbook.internal.core.ExprRewriter;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Reading;
import rollbook.internal.core.Type;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Face;
import rollbook.internal.syntax.Match;
import rollbook.internal.syntax.Phrase;
import rollbook.internal.syntax.Phrase.Quantifier;

/**
 * Lowers the phrases that read a pool. No method here sees the expression that makes the pool: each
 * writes {@link #POOL} as often as it likes, and {@link #lower} binds that to one roll.
 */
record PhraseLowerer(FrameLowerer frame, Bindings lets) implements Phrase.Visitor<Expr> {
  private static final Expr POOL = new Expr.Load(-1, Type.POOL);

  /** The pool as sets, runs and ranks read it: with no words beside its numbers. */
  private static final Expr NUMBERS = new Expr.Load(-2, Type.POOL);

  /** The operands are worked out first, and then the pool, once. */
  static Expr lower(Phrase phrase, FrameLowerer frame) {
    Bindings lets = new Bindings(frame);
    Expr code = phrase.acceptPhrase(new PhraseLowerer(frame, lets));
    int whole = uses(code, POOL);
    int uses = whole + uses(code, NUMBERS);
    if (uses == 0) {
      return code;
    }
    Expression subject = frame.body.subject(phrase);
    Expr dice = uses == 1 ? frame.dice(subject) : lets.shared(frame.dice(subject));
    Expr numbers =
        uses == whole
            ? dice
            : new FaceNumbers(frame, frame.body.type(subject).contents())
                .numbers(dice, subject.span());
    return lets.around(with(code, dice, numbers));
  }

  private static int uses(Expr code, Expr placeholder) {
    // No placeholder stands in new dice, whose sides may share parts many times over.
    return code.equals(placeholder)
        ? 1
        : code instanceof Expr.Dice
            ? 0
            : ExprRewriter.operands(code).stream()
                .mapToInt(operand -> uses(operand, placeholder))
                .sum();
  }

  private static Expr with(Expr code, Expr dice, Expr numbers) {
    return code.equals(POOL)
        ? dice
        : code.equals(NUMBERS)
            ? numbers
            : code instanceof Expr.Dice
                ? code
                : ExprRewriter.map(code, operand -> with(operand, dice, numbers));
  }

  private static Expr measure(Reading reading, Phrase node) {
    return new Expr.Measure(
        reading instanceof Reading.Count ? POOL : NUMBERS, reading, node.span());
  }

  private Faces faces(List<Face> faces, Phrase node) {
    return new FaceLowerer(frame)
        .among(frame.body.type(frame.body.subject(node)).contents(), faces, lets);
  }

  @Override
  public Expr visitRead(Phrase.Read node) {
    return switch (node.what()) {
      // Arithmetic has a sum too, and a sum needs no faces.
      case SUM -> frame.number(frame.body.subject(node));
      case SIZE -> measure(Reading.SIZE, node);
      case RANGE ->
          ExprBuilder.binary(
              BinaryOp.SUBTRACT,
              measure(new Reading.Rank(End.HIGHEST, 1), node),
              measure(new Reading.Rank(End.LOWEST, 1), node),
              node.span());
      case PRODUCT -> product(node);
      case LARGEST_SET -> measure(Reading.Shape.LARGEST_SET, node);
      case LONGEST_STRAIGHT -> measure(Reading.Shape.LONGEST_STRAIGHT, node);
      case MOST_COMMON -> measure(Reading.Shape.MOST_COMMON, node);
      case FULL_HOUSE -> measure(Reading.Shape.FULL_HOUSE, node);
      case DISTINCT_FACES -> new Expr.Distinct(POOL);
      case SET_SIZES -> new Expr.SetSizes(NUMBERS);
      case FACES -> POOL;
    };
  }

  private Expr product(Phrase node) {
    Contents contents = frame.body.type(frame.body.subject(node)).contents();
    Expr product = ExprBuilder.ONE;
    for (int place = 1; place <= contents.most(); place++) {
      Expr there =
          contents.size() >= 0
              ? ExprBuilder.ONE
              : ExprBuilder.binary(
                  BinaryOp.AT_LEAST,
                  measure(Reading.SIZE, node),
                  new Expr.Const(place),
                  node.span());
      product =
          ExprBuilder.binary(
              BinaryOp.MULTIPLY,
              product,
              ExprBuilder.choose(
                  there, measure(new Reading.Rank(End.HIGHEST, place), node), ExprBuilder.ONE),
              node.span());
    }
    return product;
  }

  @Override
  public Expr visitRanked(Phrase.Ranked node) {
    return measure(new Reading.Rank(ExprBuilder.end(node.highest()), node.place()), node);
  }

  /** The first of the dice that are left when those before the place are dropped. */
  @Override
  public Expr visitPlaced(Phrase.Placed node) {
    End end = ExprBuilder.end(node.highest());
    Span span = node.place().span();
    Expr.Atom place = lets.whole(node.place());
    Expr.Atom before =
        lets.shared(
            ExprBuilder.binary(
                BinaryOp.SUBTRACT,
                ExprBuilder.binary(BinaryOp.MAX, place, ExprBuilder.ONE, span),
                ExprBuilder.ONE,
                span));
    Expr face =
        new Expr.Measure(
            new Expr.Keep(NUMBERS, end, before, true, span), new Reading.Rank(end, 1), node.span());
    return ExprBuilder.choose(
        ExprBuilder.binary(BinaryOp.AT_LEAST, place, ExprBuilder.ONE, span),
        face,
        ExprBuilder.ZERO);
  }

  @Override
  public Expr visitPairedOff(Phrase.PairedOff node) {
    return new Expr.PairOff(
        NUMBERS, frame.numbers(node.other()), ExprBuilder.op(node.counted().comparison()));
  }

  @Override
  public Expr visitBest(Phrase.Best node) {
    return new Expr.Keep(
        NUMBERS, ExprBuilder.end(node.highest()), lets.whole(node.count()), false, node.span());
  }

  @Override
  public Expr visitCount(Phrase.Count node) {
    return count(node.match(), node);
  }

  private Expr count(Match match, Phrase node) {
    if (match.groupSize() == null) {
      return ExprBuilder.count(POOL, faces(match.faces(), node), match.span());
    }
    Expr.Atom size = lets.whole(match.groupSize());
    return new Expr.Measure(
        NUMBERS,
        new Reading.Groups(match.faces().isEmpty() ? Faces.ALL : faces(match.faces(), node), size),
        match.span());
  }

  @Override
  public Expr visitSumOf(Phrase.SumOf node) {
    Faces faces = faces(node.faces(), node);
    Contents contents = frame.body.type(frame.body.subject(node)).contents();
    return contents.words().stream().anyMatch(face -> face.number() != null)
        ? new FaceNumbers(frame, contents).sum(new Expr.Filter(POOL, faces), node.span())
        : measure(new Reading.Sum(faces), node);
  }

  @Override
  public Expr visitHas(Phrase.Has node) {
    if (node.quantifier() == Quantifier.ALL) {
      Expr others = measure(new Reading.Count(faces(node.match().faces(), node).negate()), node);
      return ExprBuilder.binary(BinaryOp.EQUAL, others, ExprBuilder.ZERO, node.span());
    }
    Expr wanted =
        node.count() != null
            ? lets.whole(node.count())
            : node.quantifier() == Quantifier.NO ? ExprBuilder.ZERO : ExprBuilder.ONE;
    return ExprBuilder.binary(
        ExprBuilder.op(node.quantifier().comparison()),
        count(node.match(), node),
        wanted,
        node.span());
  }

  @Override
  public Expr visitOfAKind(Phrase.OfAKind node) {
    return atLeast(measure(Reading.Shape.LARGEST_SET, node), node.count());
  }

  @Override
  public Expr visitStraight(Phrase.Straight node) {
    return atLeast(measure(Reading.Shape.LONGEST_STRAIGHT, node), node.length());
  }

  private Expr atLeast(Expr read, Expression count) {
    return ExprBuilder.binary(BinaryOp.AT_LEAST, read, lets.whole(count), count.span());
  }

  @Override
  public Expr visitSeveral(Phrase.Several node) {
    return new DiceLowerer(frame).dice(node, null);
  }
}
