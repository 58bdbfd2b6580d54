package rollbook.internal.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression.Name;

/** A statement that stands outside blocks and is no step of the trial, so its place is free. */
public sealed interface Declaration extends Statement {

  @Override
  default <R> R accept(Statement.Visitor<R> visitor) {
    return visitor.visitDeclaration(this);
  }

  <R> R acceptDeclaration(Declaration.Visitor<R> visitor);

  /** Has a method for each declaration. */
  interface Visitor<R> extends Asking.Visitor<R> {
    R visitTitle(Title node);

    R visitInputLine(InputLine node);

    R visitTrials(Trials node);

    R visitUse(Use node);

    R visitOwnDie(OwnDie node);

    R visitDefine(Define node);

    R visitTable(Table node);

    R visitExampleLine(ExampleLine node);
  }

  /** {@code game "Title"}. */
  record Title(String text, Span span) implements Declaration {
    @Override
    public <R> R acceptDeclaration(Declaration.Visitor<R> visitor) {
      return visitor.visitTitle(this);
    }
  }

  /** {@code input NAME = N [from A to B] [asks "Prompt"]}. */
  record InputLine(
      Name name,
      InputValue standard,
      @Nullable InputValue least,
      @Nullable InputValue most,
      @Nullable String prompt,
      Span span)
      implements Declaration {
    @Override
    public <R> R acceptDeclaration(Declaration.Visitor<R> visitor) {
      return visitor.visitInputLine(this);
    }
  }

  /** {@code trials N}. */
  record Trials(long count, Span span) implements Declaration {
    @Override
    public <R> R acceptDeclaration(Declaration.Visitor<R> visitor) {
      return visitor.visitTrials(this);
    }
  }

  /** {@code use "file"}. */
  record Use(String file, Span span) implements Declaration {
    @Override
    public <R> R acceptDeclaration(Declaration.Visitor<R> visitor) {
      return visitor.visitUse(this);
    }
  }

  /** What a file can lend to another through {@code use}. */
  sealed interface Named extends Declaration {
    Name name();
  }

  /** What is used with values in brackets. */
  sealed interface Callable extends Named {
    List<Name> parameters();
  }

  /** {@code die} or {@code deck}. */
  record OwnDie(Name name, boolean deck, List<Side> sides, Span span) implements Named {
    @Override
    public <R> R acceptDeclaration(Declaration.Visitor<R> visitor) {
      return visitor.visitOwnDie(this);
    }
  }

  /** One face, or the range of faces up to {@code last}. */
  record Side(Expression face, @Nullable Expression last, @Nullable Expression weight, Span span) {}

  /** {@code define}; the one-line form has one {@link Statement.Give} as its body. */
  record Define(Name name, List<Name> parameters, List<Statement> body, Span span)
      implements Callable {
    @Override
    public <R> R acceptDeclaration(Declaration.Visitor<R> visitor) {
      return visitor.visitDefine(this);
    }
  }

  /** {@code table NAME(X) = FACES -> VALUE, ... otherwise VALUE}. */
  record Table(Name name, Name parameter, List<Row> rows, @Nullable Expression otherwise, Span span)
      implements Callable {
    @Override
    public List<Name> parameters() {
      return List.of(parameter);
    }

    @Override
    public <R> R acceptDeclaration(Declaration.Visitor<R> visitor) {
      return visitor.visitTable(this);
    }
  }

  /** A row of a table. */
  record Row(List<Face> faces, Expression value) {}

  /** A line about many trials. */
  sealed interface Asking extends Declaration {
    @Override
    default <R> R acceptDeclaration(Declaration.Visitor<R> visitor) {
      return acceptAsking(visitor);
    }

    <R> R acceptAsking(Asking.Visitor<R> visitor);

    /** Has a method for each form. */
    interface Visitor<R> {
      R visitShow(Show node);

      R visitCompare(Compare node);

      R visitSay(Say node);

      R visitExpect(Expect node);

      R visitAim(Aim node);

      R visitBestChoices(BestChoices node);

      R visitSampleSpace(SampleSpace node);

      R visitTree(Tree node);

      R visitWorkingFor(WorkingFor node);
    }
  }

  /** {@code show}. */
  record Show(Query query, @Nullable String label, Span span) implements Asking {
    @Override
    public <R> R acceptAsking(Asking.Visitor<R> visitor) {
      return visitor.visitShow(this);
    }
  }

  /** {@code aim for the highest QUESTION}, or the lowest. */
  record Aim(boolean highest, Query query, Span span) implements Asking {
    @Override
    public <R> R acceptAsking(Asking.Visitor<R> visitor) {
      return visitor.visitAim(this);
    }
  }

  /** {@code show best choices}. */
  record BestChoices(@Nullable String label, Span span) implements Asking {
    @Override
    public <R> R acceptAsking(Asking.Visitor<R> visitor) {
      return visitor.visitBestChoices(this);
    }
  }

  /** {@code show sample space [of X] [where C]}. */
  record SampleSpace(
      @Nullable Expression value, @Nullable Expression condition, @Nullable String label, Span span)
      implements Asking {
    @Override
    public <R> R acceptAsking(Asking.Visitor<R> visitor) {
      return visitor.visitSampleSpace(this);
    }
  }

  /** {@code show tree [of C]}. */
  record Tree(@Nullable Expression condition, @Nullable String label, Span span) implements Asking {
    @Override
    public <R> R acceptAsking(Asking.Visitor<R> visitor) {
      return visitor.visitTree(this);
    }
  }

  /** {@code show working for QUESTION}. */
  record WorkingFor(Query query, @Nullable String label, Span span) implements Asking {
    @Override
    public <R> R acceptAsking(Asking.Visitor<R> visitor) {
      return visitor.visitWorkingFor(this);
    }
  }

  /** {@code compare C versus D [within V]}. */
  record Compare(
      Expression first,
      Expression second,
      @Nullable Expression within,
      @Nullable String label,
      Span span)
      implements Asking {
    @Override
    public <R> R acceptAsking(Asking.Visitor<R> visitor) {
      return visitor.visitCompare(this);
    }
  }

  /** {@code say "text {X}"}. */
  record Say(List<Piece> pieces, Span span) implements Asking {
    @Override
    public <R> R acceptAsking(Asking.Visitor<R> visitor) {
      return visitor.visitSay(this);
    }
  }

  /** A piece of what is said. A pattern is null, "fraction", or a decimal format. */
  sealed interface Piece {

    <R> R accept(Piece.Visitor<R> visitor);

    /** Has a method for each form. */
    interface Visitor<R> {
      R visitText(Text node);

      R visitValue(Value node);

      R visitFigure(Figure node);
    }

    /** Text as it is to be printed. */
    record Text(String text) implements Piece {
      @Override
      public <R> R accept(Piece.Visitor<R> visitor) {
        return visitor.visitText(this);
      }
    }

    /** An input, or {@code trials}. */
    record Value(Name name, @Nullable String pattern) implements Piece {
      @Override
      public <R> R accept(Piece.Visitor<R> visitor) {
        return visitor.visitValue(this);
      }
    }

    /** A question. */
    record Figure(Query query, @Nullable String pattern) implements Piece {
      @Override
      public <R> R accept(Piece.Visitor<R> visitor) {
        return visitor.visitFigure(this);
      }
    }
  }

  /** {@code expect QUESTION to be V [within V]}. */
  record Expect(Query query, Expression value, @Nullable Expression within, Span span)
      implements Asking {
    @Override
    public <R> R acceptAsking(Asking.Visitor<R> visitor) {
      return visitor.visitExpect(this);
    }
  }

  /**
   * {@code example [NAME = N, ...] rolling FACE, ... gives C}; words stand without their quotes.
   */
  record ExampleLine(List<Setting> inputs, List<String> faces, Expression claim, Span span)
      implements Declaration {
    @Override
    public <R> R acceptDeclaration(Declaration.Visitor<R> visitor) {
      return visitor.visitExampleLine(this);
    }
  }

  /** An input's value in an example. */
  record Setting(Name name, InputValue value) {}
}
