package rollbook.internal.lower;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rollbook.internal.core.Derivation;
import rollbook.internal.core.Shown;
import rollbook.internal.core.WorkingQuestion;
import rollbook.internal.core.WorkingQuestion.Form;
import rollbook.internal.source.Span;
import rollbook.internal.syntax.Declaration;
import rollbook.internal.syntax.Expression;
import rollbook.internal.syntax.Query;
import rollbook.internal.syntax.Wording;

/** Lowers the lines that ask for a sample space, a tree or working. */
record WorkingLowerer(FrameLowerer frame) {
  Derivation sampleSpace(Declaration.SampleSpace node) {
    Shown value = shown(node.value());
    Shown condition = shown(node.condition());
    return of(
        node.label(),
        "sample space" + after(" of ", value) + after(" where ", condition),
        Form.SAMPLE_SPACE,
        value,
        condition,
        null,
        node.span());
  }

  /** With no condition, the leaves show how the trial ends, if the rules name its outcomes. */
  Derivation tree(Declaration.Tree node) {
    Shown condition = shown(node.condition());
    boolean ends = condition == null && !frame.program.file.symbols().outcomes().isEmpty();
    Shown outcome = ends ? new Shown("outcome", frame.program.outcome(), Shown.Style.WORD) : null;
    return of(
        node.label(),
        "tree" + after(" of ", condition),
        Form.TREE,
        outcome,
        condition,
        null,
        node.span());
  }

  Derivation workingFor(Declaration.WorkingFor node) {
    Query query = node.query();
    String label = "working for " + Wording.of(query, frame.body.scope()::spelled);
    Shown given = shown(query.given());
    Shown asked = shown(query.values().get(0));
    return query.kind() == Query.Kind.CHANCE
        ? of(node.label(), label, Form.CHANCE, null, asked, given, node.span())
        : of(
            node.label(),
            label,
            query.kind() == Query.Kind.MEAN ? Form.MEAN : Form.DISTRIBUTION,
            asked,
            null,
            given,
            node.span());
  }

  private @Nullable Shown shown(@Nullable Expression written) {
    return written == null
        ? null
        : frame.shown(Wording.of(written, frame.body.scope()::spelled), written);
  }

  private static String after(String words, @Nullable Shown shown) {
    return shown == null ? "" : words + shown.label();
  }

  private Derivation of(
      @Nullable String label,
      String wording,
      Form form,
      @Nullable Shown value,
      @Nullable Shown condition,
      @Nullable Shown given,
      Span span) {
    List<Shown> names =
        frame.names().stream().filter(name -> name.label().matches("\\S+")).toList();
    return new Derivation.Explanation(
        new WorkingQuestion(
            Objects.requireNonNullElse(label, wording),
            form,
            value,
            condition,
            given,
            names,
            span));
  }
}
