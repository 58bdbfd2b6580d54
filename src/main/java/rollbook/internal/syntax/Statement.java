package rollbook.internal.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression.Name;

/** A step of a trial, or a {@link Declaration}. A block's span runs to its {@code end}. */
public sealed interface Statement
    permits Statement.Setter,
        Statement.InPlace,
        Statement.Shuffle,
        Statement.Finish,
        Statement.Break,
        Statement.Stop,
        Statement.Give,
        Statement.If,
        Statement.Repeat,
        Statement.Loop,
        Statement.Rule,
        Statement.Broken,
        Declaration {
  Span span();

  <R> R accept(Statement.Visitor<R> visitor);

  /** Has a method for each form, so that a form which is not handled does not compile. */
  interface Visitor<R> {
    R visitRoll(Roll node);

    R visitDraw(Draw node);

    R visitShuffle(Shuffle node);

    R visitAssign(Assign node);

    R visitAdd(Add node);

    R visitChoose(Choose node);

    R visitFinish(Finish node);

    R visitBreak(Break node);

    R visitStop(Stop node);

    R visitGive(Give node);

    R visitIf(If node);

    R visitRepeat(Repeat node);

    R visitFor(For node);

    R visitForEach(ForEach node);

    R visitLoop(Loop node);

    R visitChange(Change node);

    R visitExplode(Explode node);

    R visitRule(Rule node);

    R visitBroken(Broken node);

    R visitDeclaration(Declaration node);
  }

  /** A statement that gives a name a new value. */
  sealed interface Setter extends Statement {
    /** Null only for a roll that has no name. */
    @Nullable Name name();
  }

  /** A statement that makes the roll. */
  sealed interface Rolling extends Setter {
    /** The same statement, with a name for its roll. */
    Rolling called(Name name);
  }

  /** A statement that changes a pool. */
  sealed interface InPlace extends Statement {
    /** Null for the latest roll. */
    @Nullable Name pool();
  }

  /** Every form of {@code roll}, and {@code flip}. */
  record Roll(List<Expression> dice, @Nullable Name name, Span span) implements Rolling {
    @Override
    public Roll called(Name other) {
      return new Roll(dice, other, span);
    }

    @Override
    public <R> R accept(Statement.Visitor<R> visitor) {
      return visitor.visitRoll(this);
    }
  }

  /**
   * {@code draw N from DECK}.
   *
   * @param adds whether the cards join the roll
   * @param replaced whether each goes back before the next is drawn
   */
  record Draw(
      Expression count, Name deck, @Nullable Name name, boolean adds, boolean replaced, Span span)
      implements Rolling {
    public Draw(Expression count, Name deck, @Nullable Name name, Span span) {
      this(count, deck, name, false, false, span);
    }

    @Override
    public Draw called(Name other) {
      return new Draw(count, deck, other, adds, replaced, span);
    }

    @Override
    public <R> R accept(Statement.Visitor<R> visitor) {
      return visitor.visitDraw(this);
    }
  }

  /** {@code shuffle DECK}. */
  record Shuffle(Name deck, Span span) implements Statement {
    @Override
    public <R> R accept(Statement.Visitor<R> visitor) {
      return visitor.visitShuffle(this);
    }
  }

  /** {@code NAME = X}. */
  record Assign(Name name, Expression value, Span span) implements Setter {
    @Override
    public <R> R accept(Statement.Visitor<R> visitor) {
      return visitor.visitAssign(this);
    }
  }

  /** {@code add X to NAME} or {@code subtract X from NAME}. */
  record Add(boolean subtract, Expression amount, Name name, Span span) implements Setter {
    @Override
    public <R> R accept(Statement.Visitor<R> visitor) {
      return visitor.visitAdd(this);
    }
  }

  /**
   * {@code choose NAME from} a range, a list or a pool.
   *
   * @param last the end of a range that starts at the only option; else null
   */
  record Choose(
      Name name, boolean opponent, List<Expression> options, @Nullable Expression last, Span span)
      implements Setter {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visitChoose(this);
    }

    /** Whether it picks any of a pool's dice. */
    public boolean picksDice() {
      return last == null && options.size() == 1;
    }
  }

  /** {@code win}, {@code lose}, {@code tie} or {@code outcome "word"}. */
  record Finish(String outcome, Span span) implements Statement {
    @Override
    public <R> R accept(Statement.Visitor<R> visitor) {
      return visitor.visitFinish(this);
    }
  }

  /** Leaves a loop. */
  record Break(Span span) implements Statement {
    @Override
    public <R> R accept(Statement.Visitor<R> visitor) {
      return visitor.visitBreak(this);
    }
  }

  /** Ends the trial undecided. */
  record Stop(Span span) implements Statement {
    @Override
    public <R> R accept(Statement.Visitor<R> visitor) {
      return visitor.visitStop(this);
    }
  }

  /** Ends a definition with its value. */
  record Give(Expression value, Span span) implements Statement {
    @Override
    public <R> R accept(Statement.Visitor<R> visitor) {
      return visitor.visitGive(this);
    }
  }

  /**
   * Every form of {@code if}. An {@code otherwise if} is the only statement of the otherwise
   * branch.
   *
   * @param block false when it stands on one line, with one statement in a branch
   */
  record If(
      Expression condition,
      List<Statement> then,
      List<Statement> otherwise,
      boolean block,
      Span span)
      implements Statement {
    @Override
    public <R> R accept(Statement.Visitor<R> visitor) {
      return visitor.visitIf(this);
    }
  }

  /** {@code repeat N times}. */
  record Repeat(Expression count, List<Statement> body, Span span) implements Statement {
    @Override
    public <R> R accept(Statement.Visitor<R> visitor) {
      return visitor.visitRepeat(this);
    }
  }

  /** {@code for NAME from A to B}. */
  record For(Name name, Expression from, Expression to, List<Statement> body, Span span)
      implements Setter {
    @Override
    public <R> R accept(Statement.Visitor<R> visitor) {
      return visitor.visitFor(this);
    }
  }

  /** {@code for NAME in POOL}: a pass for each die, from the highest. */
  record ForEach(Name name, Expression pool, List<Statement> body, Span span) implements Setter {
    @Override
    public <R> R accept(Statement.Visitor<R> visitor) {
      return visitor.visitForEach(this);
    }
  }

  /** A loop with no count; its condition is null only when it has no test. */
  record Loop(Test test, @Nullable Expression condition, List<Statement> body, Span span)
      implements Statement {
    @Override
    public <R> R accept(Statement.Visitor<R> visitor) {
      return visitor.visitLoop(this);
    }

    /** When the loop looks at its condition. */
    public enum Test {
      NONE,
      WHILE,
      UNTIL,
      UNTIL_AFTER
    }
  }

  /** {@code keep}, {@code drop} or {@code reroll}; the pool is null for the latest roll. */
  record Change(Action action, boolean allBut, Selection selection, @Nullable Name pool, Span span)
      implements InPlace {
    @Override
    public <R> R accept(Statement.Visitor<R> visitor) {
      return visitor.visitChange(this);
    }

    /** Whether the selected dice are those that stay as they are. */
    public boolean keepsSelected() {
      return (action == Action.KEEP) != allBut;
    }

    /** What is done to the selected dice. */
    public enum Action {
      KEEP,
      DROP,
      REROLL_ONCE,
      REROLL_UNTIL_NONE
    }
  }

  /** Which dice a {@link Change} is about. */
  sealed interface Selection {

    <R> R accept(Selection.Visitor<R> visitor);

    /** Has a method for each form. */
    interface Visitor<R> {
      R visitEnd(End node);

      R visitShowing(Showing node);

      R visitMostCommon(MostCommon node);

      R visitSingles(Singles node);
    }

    /** The highest or lowest dice. */
    record End(boolean highest, Expression count) implements Selection {
      @Override
      public <R> R accept(Selection.Visitor<R> visitor) {
        return visitor.visitEnd(this);
      }
    }

    /** The dice that show some faces. */
    record Showing(List<Face> faces) implements Selection {
      @Override
      public <R> R accept(Selection.Visitor<R> visitor) {
        return visitor.visitShowing(this);
      }
    }

    /** The dice whose face no other die shows. */
    record Singles() implements Selection {
      @Override
      public <R> R accept(Selection.Visitor<R> visitor) {
        return visitor.visitSingles(this);
      }
    }

    /** The dice that show the most common face. */
    record MostCommon() implements Selection {
      @Override
      public <R> R accept(Selection.Visitor<R> visitor) {
        return visitor.visitMostCommon(this);
      }
    }
  }

  /** {@code explode FACES [up to N times] [into the same die]}. */
  record Explode(
      List<Face> faces, @Nullable Expression limit, boolean sameDie, @Nullable Name pool, Span span)
      implements InPlace {
    @Override
    public <R> R accept(Statement.Visitor<R> visitor) {
      return visitor.visitExplode(this);
    }
  }

  /**
   * A scoring rule.
   *
   * @param trigger a {@link Phrase.Count}, which fires once a match, or a truth phrase
   * @param amount null for cancel
   * @param tally the name after the amount, which may turn out to be a die's
   */
  record Rule(
      boolean otherwise,
      Expression trigger,
      Verb verb,
      @Nullable Expression amount,
      @Nullable Name tally,
      Span span)
      implements Statement {
    @Override
    public <R> R accept(Statement.Visitor<R> visitor) {
      return visitor.visitRule(this);
    }
  }

  /** What a scoring rule does, and to which tally unless it names another. */
  enum Verb {
    DEAL("deal", "damage"),
    SCORE("score", "score"),
    PAY("pay", "payout"),
    COST("cost", "payout"),
    CANCEL("cancel", "");

    private final String word;
    private final String tally;

    Verb(String word, String tally) {
      this.word = word;
      this.tally = tally;
    }

    public String word() {
      return word;
    }

    public String tally() {
      return tally;
    }
  }

  /**
   * Text that could not be read, kept so that the rest of the file can still be checked.
   *
   * @param words those in it, in lower case: it may have set any of them
   * @param body the block that it seems to open
   */
  record Broken(List<String> words, List<Statement> body, Span span) implements Statement {
    @Override
    public <R> R accept(Statement.Visitor<R> visitor) {
      return visitor.visitBroken(this);
    }
  }
}
