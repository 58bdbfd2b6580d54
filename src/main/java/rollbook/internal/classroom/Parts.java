package rollbook.internal.classroom;

import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Statement;

/** Visits the parts of one statement, each with the means to put another part in its place. */
final class Parts {
  /** Takes a part, and what makes a copy of the whole with that part replaced. */
  interface Visitor {
    void visit(Object part, UnaryOperator<Object> replacing);
  }

  private Parts() {}

  /** The statements inside the statement are not entered. */
  static void visit(Object whole, Visitor visitor) {
    visit(whole, UnaryOperator.identity(), visitor);
  }

  private static void visit(Object node, UnaryOperator<Object> replacing, Visitor visitor) {
    if (node instanceof List<?> list) {
      for (int at = 0; at < list.size(); at++) {
        int place = at;
        if (!(list.get(at) instanceof Statement)) {
          visit(list.get(at), part -> replacing.apply(with(list, place, part)), visitor);
        }
      }
    } else if (node instanceof Record record && !(node instanceof Span)) {
      visitor.visit(node, replacing);
      for (RecordComponent component : record.getClass().getRecordComponents()) {
        Object child = get(record, component);
        // What is declared as a name is being set or called, not read.
        if (child != null && component.getType() != Expression.Name.class) {
          visit(child, part -> replacing.apply(with(record, component.getName(), part)), visitor);
        }
      }
    }
  }

  /** A copy of a statement with another, or none, in place of one anywhere inside it. */
  static Statement swapped(Statement whole, Statement old, @Nullable Statement instead) {
    Record copy = (Record) whole;
    for (RecordComponent component : copy.getClass().getRecordComponents()) {
      if (get(copy, component) instanceof List<?> block
          && !block.isEmpty()
          && block.get(0) instanceof Statement) {
        List<Statement> changed =
            block.stream()
                .map(Statement.class::cast)
                .map(inner -> inner.equals(old) ? instead : swapped(inner, old, instead))
                .filter(Objects::nonNull)
                .toList();
        copy = (Record) with(copy, component.getName(), changed);
      }
    }
    return (Statement) copy;
  }

  /** Every part of a type. */
  static <T> List<T> of(Object whole, Class<T> type) {
    List<T> found = new ArrayList<>();
    visit(
        whole,
        (part, replacing) -> {
          if (type.isInstance(part)) {
            found.add(type.cast(part));
          }
        });
    return found;
  }

  private static List<Object> with(List<?> list, int place, Object part) {
    List<Object> copy = new ArrayList<>(list);
    copy.set(place, part);
    return copy;
  }

  private static Object with(Record record, String name, Object part) {
    RecordComponent[] components = record.getClass().getRecordComponents();
    Class<?>[] types = new Class<?>[components.length];
    @Nullable Object[] values = new Object[components.length];
    for (int at = 0; at < components.length; at++) {
      types[at] = components[at].getType();
      values[at] = components[at].getName().equals(name) ? part : get(record, components[at]);
    }
    try {
      return record.getClass().getConstructor(types).newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("the tree is made of public records", e);
    }
  }

  private static @Nullable Object get(Record record, RecordComponent component) {
    try {
      return component.getAccessor().invoke(record);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("the tree is made of public records", e);
    }
  }
}
