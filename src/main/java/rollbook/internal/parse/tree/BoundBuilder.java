package rollbook.internal.parse.tree;

import rollbook.internal.parse.generated.RollbookParser.AtLeastContext;
import rollbook.internal.parse.generated.RollbookParser.AtMostContext;
import rollbook.internal.parse.generated.RollbookParser.ExactlyContext;
import rollbook.internal.parse.generated.RollbookParser.FewerThanContext;
import rollbook.internal.parse.generated.RollbookParser.MoreThanContext;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Phrase.Quantifier;

/** Reads {@code at least} and its like, which compare a value or count dice. */
final class BoundBuilder extends Builder<BoundBuilder.Meaning> {
  /** The same words after {@code is}, and before a count. */
  record Meaning(Operator operator, Quantifier quantifier) {}

  BoundBuilder(Builders all) {
    super(all);
  }

  @Override
  public Meaning visitAtLeast(AtLeastContext words) {
    return new Meaning(Operator.AT_LEAST, Quantifier.AT_LEAST);
  }

  @Override
  public Meaning visitAtMost(AtMostContext words) {
    return new Meaning(Operator.AT_MOST, Quantifier.AT_MOST);
  }

  @Override
  public Meaning visitMoreThan(MoreThanContext words) {
    return new Meaning(Operator.MORE, Quantifier.MORE_THAN);
  }

  @Override
  public Meaning visitFewerThan(FewerThanContext words) {
    return new Meaning(Operator.LESS, Quantifier.FEWER_THAN);
  }

  @Override
  public Meaning visitExactly(ExactlyContext words) {
    return new Meaning(Operator.EQUAL, Quantifier.EXACTLY);
  }
}
