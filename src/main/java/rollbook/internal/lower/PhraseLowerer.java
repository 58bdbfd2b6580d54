package rollbook.internal.lower;

import java.util.List;
import rollbook.internal.core.BinaryOp;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Faces;
import rollbook.internal.core.Reading;
import rollbook.internal.core.Rewriter;
import rollbook.internal.core.Type;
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

  /** The operands are worked out first, and then the pool, once. */
  static Expr lower(Phrase phrase, FrameLowerer frame) {
    Bindings lets = new Bindings(frame);
    Expr code = phrase.acceptPhrase(new PhraseLowerer(frame, lets));
    int uses = uses(code);
    if (uses == 0) {
      return code;
    }
    Expr dice = frame.dice(frame.body.subject(phrase));
    return lets.around(with(code, uses == 1 ? dice : lets.shared(dice)));
  }

  private static int uses(Expr code) {
    return code.equals(POOL)
        ? 1
        : Rewriter.operands(code).stream().mapToInt(PhraseLowerer::uses).sum();
  }

  private static Expr with(Expr code, Expr dice) {
    return code.equals(POOL) ? dice : Rewriter.map(code, operand -> with(operand, dice));
  }

  private static Expr measure(Reading reading, Phrase node) {
    return new Expr.Measure(POOL, reading, node.span());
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
      case LARGEST_SET -> measure(Reading.Shape.LARGEST_SET, node);
      case LONGEST_STRAIGHT -> measure(Reading.Shape.LONGEST_STRAIGHT, node);
      case MOST_COMMON -> measure(Reading.Shape.MOST_COMMON, node);
      case FULL_HOUSE -> measure(Reading.Shape.FULL_HOUSE, node);
      case DISTINCT_FACES -> new Expr.Distinct(POOL);
    };
  }

  @Override
  public Expr visitRanked(Phrase.Ranked node) {
    return measure(new Reading.Rank(ExprBuilder.end(node.highest()), node.place()), node);
  }

  @Override
  public Expr visitBest(Phrase.Best node) {
    return new Expr.Keep(
        POOL, ExprBuilder.end(node.highest()), lets.whole(node.count()), false, node.span());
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
        POOL,
        new Reading.Groups(match.faces().isEmpty() ? Faces.ALL : faces(match.faces(), node), size),
        match.span());
  }

  @Override
  public Expr visitSumOf(Phrase.SumOf node) {
    return measure(new Reading.Sum(faces(node.faces(), node)), node);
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
