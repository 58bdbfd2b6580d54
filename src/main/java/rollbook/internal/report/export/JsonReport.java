package rollbook.internal.report.export;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.ChoiceTable;
import rollbook.internal.answer.Estimate;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Outcome;
import rollbook.internal.answer.Results;
import rollbook.internal.answer.Run;
import rollbook.internal.source.InputValue;

/** Results as JSON. Fields may be added, but none ever changes. */
public final class JsonReport implements Answer.Visitor<JsonReport.Fields> {
  // The JDK's own digits for a double differ between versions.
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .build();

  private final JsonGenerator json;

  private JsonReport(JsonGenerator json) {
    this.json = json;
  }

  public static String render(Results results) {
    StringWriter text = new StringWriter();
    write(results, text);
    return text.toString();
  }

  /** Writes one document and a line end, and leaves the writer open. */
  public static void write(Results results, Writer out) {
    DefaultIndenter lines = new DefaultIndenter("  ", "\n");
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withArrayEmptySeparator("")
            .withObjectEmptySeparator("");
    try (JsonGenerator json = FACTORY.createGenerator(out)) {
      json.setPrettyPrinter(
          new DefaultPrettyPrinter(separators).withObjectIndenter(lines).withArrayIndenter(lines));
      write(results, json);
      json.writeRaw('\n');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void write(Results results, JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("game", results.game());
    json.writeArrayFieldStart("runs");
    for (Run run : results.runs()) {
      new JsonReport(json).run(run);
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private void run(Run run) throws IOException {
    json.writeStartObject();
    json.writeObjectFieldStart("inputs");
    for (Map.Entry<String, InputValue> input : run.inputs().entrySet()) {
      BigDecimal number = input.getValue().decimal();
      json.writeFieldName(input.getKey());
      if (number == null) {
        json.writeString(input.getValue().text());
      } else {
        json.writeNumber(number.toPlainString());
      }
    }
    json.writeEndObject();
    if (run.variant() != null) {
      json.writeStringField("variant", run.variant());
    }
    Run.Sampling sampling = run.sampling();
    if (sampling != null) {
      json.writeStringField("seed", Long.toString(sampling.seed()));
      json.writeNumberField("trials", sampling.trials());
      number("confidence", sampling.confidence());
      if (sampling.partial()) {
        json.writeBooleanField("partial", true);
      }
    }
    json.writeArrayFieldStart("answers");
    for (int at = 0; at < run.answers().size(); at++) {
      Answer answer = run.answers().get(at);
      Fields fields = answer.accept(this);
      json.writeStartObject();
      json.writeStringField("kind", fields.kind());
      json.writeStringField("label", answer.label());
      fields.rest().write();
      if (!run.warningsOf(at).isEmpty()) {
        texts("warnings", run.warningsOf(at));
      }
      json.writeEndObject();
    }
    json.writeEndArray();
    texts("said", run.said());
    if (!run.notes().isEmpty()) {
      texts("notes", run.notes());
    }
    json.writeEndObject();
  }

  /** An answer's kind, and what writes its other fields. */
  public record Fields(String kind, Writing rest) {}

  /** Writes to the report. */
  public interface Writing {
    void write() throws IOException;
  }

  @Override
  public Fields figure(Answer.Figure figure) {
    return new Fields(name(figure.kind()), () -> sides(figure));
  }

  @Override
  public Fields table(Answer.Table table) {
    return new Fields("distribution", () -> rows(table));
  }

  @Override
  public Fields samples(Answer.Samples samples) {
    return new Fields(
        "first",
        () -> {
          texts("columns", samples.columns());
          json.writeFieldName("samples");
          outcomes(samples.samples());
        });
  }

  @Override
  public Fields comparison(Answer.Comparison comparison) {
    return new Fields("compare", () -> verdicts(comparison));
  }

  @Override
  public Fields ways(Answer.Ways ways) {
    return new Fields("ways", () -> combinations(ways));
  }

  @Override
  public Fields worked(Answer.Worked worked) {
    Fields own = worked.working().accept(new WorkingJson(json));
    return new Fields(
        own.kind(),
        () -> {
          exact("exact", worked.result() == null ? null : worked.result().exact());
          own.rest().write();
        });
  }

  @Override
  public Fields unanswered(Answer.Unanswered unanswered) {
    return new Fields(
        unanswered.kind(), () -> json.writeStringField("unanswered", unanswered.reason()));
  }

  @Override
  public Fields strategy(Answer.Strategy strategy) {
    return new Fields("choices", () -> choices(strategy.choices()));
  }

  private void choices(List<ChoiceTable> choices) throws IOException {
    json.writeArrayFieldStart("choices");
    for (ChoiceTable choice : choices) {
      json.writeStartObject();
      json.writeStringField("name", choice.name());
      json.writeNumberField("line", choice.line());
      json.writeNumberField("call", Math.max(1, choice.use()));
      json.writeBooleanField("opponent", choice.opponent());
      texts("columns", choice.factors().stream().map(ChoiceTable.Column::label).toList());
      json.writeArrayFieldStart("rows");
      for (int row = 0; row < choice.rows(); row++) {
        json.writeStartObject();
        json.writeFieldName("when");
        outcomes(choice.position(row));
        json.writeFieldName("choose");
        outcome(choice.best().value(row));
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void sides(Answer.Figure figure) throws IOException {
    boolean counted = figure.kind() == Answer.Kind.CHANCE || figure.kind() == Answer.Kind.TIMES;
    exact("exact", figure.exact());
    estimate("simulated", figure.simulated(), counted);
    if (figure.caveat() != null) {
      json.writeStringField("caveat", figure.caveat());
    }
  }

  private void rows(Answer.Table table) throws IOException {
    texts("columns", table.columns());
    json.writeArrayFieldStart("rows");
    for (Answer.Row row : table.rows()) {
      json.writeStartObject();
      json.writeFieldName("outcome");
      outcome(row.outcome());
      exact("exact", row.exact());
      estimate("simulated", row.simulated(), true);
      json.writeEndObject();
    }
    json.writeEndArray();
    summary("mean", table.mean());
    summary("deviation", table.deviation());
  }

  private void summary(String name, Answer.@Nullable Figure figure) throws IOException {
    if (figure != null) {
      json.writeObjectFieldStart(name);
      sides(figure);
      json.writeEndObject();
    }
  }

  private void verdicts(Answer.Comparison comparison) throws IOException {
    Answer.Proof proof = comparison.exact();
    if (proof != null) {
      json.writeObjectFieldStart("exact");
      json.writeStringField("verdict", name(proof.verdict()));
      exact("first", proof.first());
      exact("second", proof.second());
      json.writeEndObject();
    }
    Answer.Evidence evidence = comparison.simulated();
    if (evidence != null) {
      json.writeObjectFieldStart("simulated");
      json.writeStringField("verdict", name(evidence.verdict()));
      json.writeNumberField("trials", evidence.trials());
      json.writeStringField("within", evidence.within().toString());
      estimate("first", evidence.first(), true);
      estimate("second", evidence.second(), true);
      estimate("difference", evidence.difference(), false);
      json.writeEndObject();
    }
  }

  private void combinations(Answer.Ways ways) throws IOException {
    json.writeStringField("combinations", ways.combinations().toString());
    json.writeStringField("orderings", ways.orderings().toString());
    json.writeStringField("rolls", ways.rolls().toString());
    json.writeArrayFieldStart("listed");
    for (Answer.Combination combination : ways.listed()) {
      json.writeStartObject();
      json.writeFieldName("faces");
      outcomes(combination.faces());
      json.writeStringField("orderings", combination.orderings().toString());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void exact(String name, @Nullable Exact exact) throws IOException {
    if (exact == null) {
      return;
    }
    json.writeObjectFieldStart(name);
    number("value", exact.value());
    if (exact.approximate()) {
      json.writeBooleanField("approximate", true);
      number("unresolved", exact.unresolved());
      if (exact.error() > 0) {
        number("error", exact.error());
      }
    } else if (exact.fraction() != null) {
      json.writeStringField("fraction", exact.fraction().toString());
    }
    json.writeEndObject();
  }

  private void estimate(String name, @Nullable Estimate estimate, boolean counted)
      throws IOException {
    if (estimate == null) {
      return;
    }
    json.writeObjectFieldStart(name);
    number("value", estimate.value());
    number("low", estimate.low());
    number("high", estimate.high());
    if (counted) {
      json.writeNumberField("count", estimate.count());
    }
    json.writeNumberField("trials", estimate.trials());
    json.writeEndObject();
  }

  private void outcome(Outcome outcome) throws IOException {
    outcome
        .accept(
            new Outcome.Visitor<Writing>() {
              @Override
              public Writing numeric(Outcome.Numeric number) {
                return number.text().contains("/")
                    ? () -> json.writeString(number.text())
                    : () -> json.writeNumber(number.text());
              }

              @Override
              public Writing word(Outcome.Word word) {
                return () -> json.writeString(word.text());
              }

              @Override
              public Writing truth(Outcome.Truth truth) {
                return () -> json.writeBoolean(truth.value());
              }

              @Override
              public Writing joint(Outcome.Joint joint) {
                return () -> outcomes(joint.parts());
              }

              @Override
              public Writing hand(Outcome.Hand hand) {
                return () -> outcomes(hand.faces());
              }
            })
        .write();
  }

  private void outcomes(List<Outcome> outcomes) throws IOException {
    json.writeStartArray();
    for (Outcome outcome : outcomes) {
      outcome(outcome);
    }
    json.writeEndArray();
  }

  /** JSON has no infinity, so an interval's open end is null. */
  private void number(String name, double value) throws IOException {
    if (Double.isFinite(value)) {
      json.writeNumberField(name, value);
    } else {
      json.writeNullField(name);
    }
  }

  private void texts(String name, List<String> texts) throws IOException {
    json.writeArrayFieldStart(name);
    for (String text : texts) {
      json.writeString(text);
    }
    json.writeEndArray();
  }

  /** What JSON and CSV call a kind of figure. */
  static String name(Answer.Kind kind) {
    return switch (kind) {
      case CHANCE -> "chance";
      case TIMES -> "times";
      case MEAN -> "mean";
      case VARIANCE -> "variance";
      case DEVIATION -> "deviation";
      case MEDIAN -> "median";
      case PERCENTILE -> "percentile";
      case MODE -> "mode";
      case NUMBER -> "number";
      case SEARCH -> "search";
    };
  }

  static String name(Answer.Verdict verdict) {
    return switch (verdict) {
      case MORE -> "more";
      case LESS -> "less";
      case EQUAL -> "equal";
      case UNDECIDED -> "undecided";
    };
  }
}
