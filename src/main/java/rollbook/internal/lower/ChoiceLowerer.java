package rollbook.internal.lower;

import java.util.List;
import rollbook.internal.check.resolve.Variable;
import rollbook.internal.check.types.ValueType;
import rollbook.internal.core.Expr;
import rollbook.internal.core.Options;
import rollbook.internal.core.Stmt;
import rollbook.internal.core.Type;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Statement;

/** Lowers a choice. */
record ChoiceLowerer(FrameLowerer frame, List<Stmt> out) {
  List<Stmt> choose(Statement.Choose node) {
    Variable variable = frame.body.scope().target(node.name());
    Expression first = node.options().get(0);
    ValueType type =
        frame.body.findings().stream()
            .flatMap(found -> found.given.stream())
            .filter(given -> given.span().equals(node.span()))
            .findFirst()
            .orElseThrow()
            .type();
    Options options =
        node.last() != null
            ? new Options.Between(frame.whole(first), frame.whole(node.last()))
            : node.picksDice()
                ? new Options.Subsets(frame.dice(first))
                : new Options.Listed(node.options().stream().map(frame::plain).toList());
    Expr.Load chosen =
        frame.standIn(
            variable,
            node.picksDice()
                ? Type.POOL
                : type.sort() == ValueType.Sort.FRACTION ? Type.FRACTION : Type.WHOLE);
    out.add(new Stmt.Choice(chosen.slot(), options, node.opponent(), node.span()));
    frame.store(variable, chosen, type, node.span(), out);
    return out;
  }
}
