package rollbook.internal.syntax;

import java.util.List;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Operator.Level;

/**
 * Words from a sentence whose meaning depends on the dice. The checker refuses them where they have
 * two readings, and else says what plainer expression most of them stand for.
 */
public record Idiom(Form form, List<Expression> operands, List<Face> faces, Span span)
    implements Expression {
  /** The name of the earlier of a roll with words and one with numbers that stand together. */
  public static final String EARLIER_ROLL = "earlier_roll";

  /** The name of the deck whose 52 cards have a rank, a suit and a colour. */
  public static final String STANDARD_PACK = "standard_pack";

  /** The word on the faces of which a sentence says only how likely they are together. */
  public static final String UNSTATED = "something else";

  /** Each form, with its operands. */
  public enum Form {
    /** (value): a whole condition or value, which is written back in its own words. */
    SAID,
    /** "It": the roll's one die; with faces, whether it shows them. */
    ONE,
    /** (place, pool): the die that was rolled at a place, counted from 1; the last for 0. */
    PLACE,
    /** (pool): the most dice in a row that show the faces. */
    RUN,
    /** (counts...): plain counts such as "two heads", which must account for the whole roll. */
    HAND,
    /** (size, value): the value, of a roll that must have just so many dice. */
    SIZED,
    /** (kind): whether all the dice are alike; on cards, in the kind that the word names. */
    SAME,
    /** (kind): whether two dice differ. */
    DIFFERENT,
    /** (kind): whether no two dice are alike. */
    ALL_DIFFERENT,
    /** Whether each face shows once. */
    ONE_OF_EACH,
    /** (probability): a new truth. */
    CHANCE,
    /** (condition): what {@code NAME if} sets. */
    EVENT,
    /** (count): what {@code 6s are NAME} sets. */
    COUNTED,
    /** (amount, won): the amount, or a fault if another prize has been won. */
    PRIZE
  }

  @Override
  public Level level() {
    return form == Form.PLACE || form == Form.RUN ? Level.PHRASE : Level.COMPARISON;
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.visitIdiom(this);
  }
}
