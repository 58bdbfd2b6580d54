package rollbook.internal.check.types;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import rollbook.internal.check.resolve.NameErrors;
import rollbook.internal.source.Refusal;
import rollbook.internal.syntax.BuiltIn;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Expression.Name;

/** Types calls of built-in functions, definitions and tables. */
record CallChecker(Site site) {
  ValueType call(Expression.Call call) {
    Name name = call.name();
    Declaration.Named declared = site.file.declared(name);
    BuiltIn function = BuiltIn.named(name);
    if (declared instanceof Declaration.Callable callable) {
      return declared(call, callable);
    } else if (declared == null && function != null) {
      checkArguments(call, function);
      if (function == BuiltIn.SQRT) {
        throw Refusal.at(
            "sqrt",
            call.span(),
            "A trial holds only exact fractions, so `sqrt` works on answers alone.",
            "Write `show sqrt(mean of x)`; in a test, square the other side instead.");
      }
      ValueType type =
          call.arguments().stream().map(site::number).reduce(ValueType.WHOLE, ValueType::or);
      return function == BuiltIn.FLOOR || function == BuiltIn.CEIL ? ValueType.WHOLE : type;
    } else if (declared == null && site.file.doubts(name.key())) {
      return ValueType.UNKNOWN;
    }
    throw NameErrors.notCallable(name, site.scope);
  }

  /** Refuses a call of a built-in function with the wrong number of values. */
  static void checkArguments(Expression.Call call, BuiltIn function) {
    String name = function.word();
    boolean extreme = function == BuiltIn.MIN || function == BuiltIn.MAX;
    if (extreme && call.arguments().size() < 2) {
      throw Refusal.at(
          "arguments",
          call.span(),
          "`" + name + "` picks among two or more values.",
          "For one die of a pool, write `"
              + (function == BuiltIn.MAX ? "highest" : "lowest")
              + " of 3d6`.");
    } else if (!extreme && call.arguments().size() != 1) {
      throw Refusal.at(
          "arguments", call.span(), "`" + name + "` takes one value.", "Write `" + name + "(x)`.");
    }
  }

  private ValueType declared(Expression.Call call, Declaration.Callable declared) {
    String name = call.name().text();
    List<Name> parameters = declared.parameters();
    if (parameters.size() != call.arguments().size()) {
      throw Refusal.at(
          "arguments",
          call.span(),
          "`"
              + name
              + "` takes "
              + parameters.size()
              + (parameters.size() == 1 ? " value" : " values")
              + ", but here it is given "
              + call.arguments().size()
              + ".",
          "Write it as `"
              + name
              + parameters.stream().map(Name::text).collect(Collectors.joining(", ", "(", ")"))
              + "`, with no space before the bracket.");
    }
    List<ValueType> arguments = new ArrayList<>();
    for (Expression argument : call.arguments()) {
      arguments.add(site.type(argument).passedOn());
    }
    TypedBody callee = site.checker.definitions.instance(declared, arguments, call.span());
    site.typed.callees.put(call, callee);
    site.findings.calls.add(call);
    site.findings.uses.add(callee);
    site.findings.dicePlaces += Math.min(callee.dicePlaces(), 1);
    site.variableReads++;
    ValueType result = callee.type(callee.scope().result());
    return result.isClash() ? ValueType.UNKNOWN : result.passedOn();
  }
}
