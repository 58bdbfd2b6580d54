package rollbook.internal.check.types;

import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import rollbook.internal.source.InputValue;
import rollbook.internal.source.Refusal;
import rollbook.internal.source.Spelling;
import rollbook.internal.syntax.BuiltIn;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Operator;
import rollbook.internal.syntax.Query;

/**
 * Checks arithmetic on answers, and searches of an input's range.
 *
 * @param question checks a question in brackets
 * @param simulated whether a simulated answer will do
 */
record FormulaChecker(Site site, Consumer<Query> question, boolean simulated) {
  void search(Query query) {
    Expression.Name name = (Expression.Name) Objects.requireNonNull(query.number());
    Declaration.InputLine input = site.file.input(name);
    if (input == null && !site.file.doubts(name.key())) {
      throw Refusal.at(
          "unknown-name",
          name.span(),
          "Only an input can be searched, and `" + name.text() + "` is none.",
          Spelling.didYouMean(
              name.text(),
              site.file.inputNames(),
              "Declare it with `input " + name.text() + " = 1 from 1 to 50`."));
    } else if (input != null
        && Stream.of(input.standard(), input.least(), input.most())
            .anyMatch(value -> value != null && value.kind() != InputValue.Kind.WHOLE)) {
      throw Refusal.at(
          "search",
          name.span(),
          "A search tries whole numbers, and `" + name.text() + "` takes other values.",
          "Search a whole number of hundredths, and divide it by 100 where it is used; or sweep the"
              + " input.");
    } else if (input != null && input.least() == null) {
      throw Refusal.at(
          "search",
          name.span(),
          "A search tries every value of the input's range, and `" + name.text() + "` has none.",
          "Give it one on line " + input.span().line() + ", such as `from 1 to 50`.");
    }
    new FormulaChecker(site, question, false)
        .check(
            query.values().get(0),
            query.kind() == Query.Kind.LEAST || query.kind() == Query.Kind.GREATEST);
  }

  void calculation(Query query) {
    check(query.values().get(0), false);
  }

  private void check(Expression formula, boolean truth) {
    if (isTruth(formula) != truth) {
      throw Refusal.at(
          "type",
          formula.span(),
          truth
              ? "A test is needed here, and this is a number."
              : "A number is needed here, and this is true or false.",
          truth
              ? "Compare it with something, as in `>= 50%`."
              : "Show the difference of the two sides, or use `compare`.");
    }
  }

  private boolean isTruth(Expression e) {
    if (e instanceof Expression.Answered answered) {
      asked(answered.query());
    } else if (e instanceof Expression.Unary unary) {
      check(unary.operand(), unary.kind() == Expression.Unary.Kind.NOT);
      return unary.kind() == Expression.Unary.Kind.NOT;
    } else if (e instanceof Expression.Binary binary && binary.operator() != Operator.WITHOUT) {
      boolean joins = binary.operator() == Operator.AND || binary.operator() == Operator.OR;
      List.of(binary.left(), binary.right()).forEach(side -> check(side, joins));
      return !binary.operator().isArithmetic();
    } else if (e instanceof Expression.Between between) {
      List.of(between.value(), between.low(), between.high()).forEach(part -> check(part, false));
      return true;
    } else if (e instanceof Expression.Conditional conditional) {
      check(conditional.condition(), true);
      List.of(conditional.then(), conditional.otherwise()).forEach(side -> check(side, false));
    } else if (e instanceof Expression.Call call
        && site.file.declared(call.name()) == null
        && BuiltIn.named(call.name()) != null) {
      CallChecker.checkArguments(call, Objects.requireNonNull(BuiltIn.named(call.name())));
      call.arguments().forEach(argument -> check(argument, false));
    } else if (e instanceof Expression.Literal
        || (e instanceof Expression.Name name && site.file.input(name) != null)) {
      site.checker.constants().value(e);
    } else if (!site.type(e).isUnknown()) {
      throw Refusal.at(
          "varies",
          e.span(),
          "`" + e.span().text() + "` belongs to one trial, and an answer speaks of them all.",
          "Ask about it in brackets: `("
              + (site.typed.type(e).isTruth() ? "chance" : "mean")
              + " of "
              + e.span().text()
              + ")`.");
    }
    return false;
  }

  private void asked(Query query) {
    if (query.kind() == Query.Kind.TIMES && !simulated) {
      throw Refusal.at(
          "one-number",
          query.span(),
          "`times` changes from one simulation to the next, and this needs an exact figure.",
          "Write `chance of` in its place.");
    }
    question.accept(query);
  }
}
