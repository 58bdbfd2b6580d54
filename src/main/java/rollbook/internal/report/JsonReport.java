package rollbook.internal.report;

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
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rollbook.internal.answer.Answer;
import rollbook.internal.answer.Estimate;
import rollbook.internal.answer.Exact;
import rollbook.internal.answer.Outcome;
import rollbook.internal.answer.Results;
import rollbook.internal.answer.Run;

/** Results as JSON. Fields may be added, but none ever changes. */
public final class JsonReport {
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
    for (Map.Entry<String, Long> input : run.inputs().entrySet()) {
      json.writeNumberField(input.getKey(), input.getValue());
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
    for (Answer answer : run.answers()) {
      json.writeStartObject();
      answer(answer);
      json.writeEndObject();
    }
    json.writeEndArray();
    texts("said", run.said());
    if (!run.notes().isEmpty()) {
      texts("notes", run.notes());
    }
    json.writeEndObject();
  }

  private void answer(Answer answer) throws IOException {
    if (answer instanceof Answer.Figure figure) {
      heading(lower(figure.kind()), answer);
      figure(figure);
    } else if (answer instanceof Answer.Table table) {
      heading("distribution", answer);
      table(table);
    } else if (answer instanceof Answer.Samples samples) {
      heading("first", answer);
      texts("columns", samples.columns());
      json.writeFieldName("samples");
      outcomes(samples.samples());
    } else if (answer instanceof Answer.Comparison comparison) {
      heading("compare", answer);
      comparison(comparison);
    } else if (answer instanceof Answer.Ways ways) {
      heading("ways", answer);
      ways(ways);
    } else if (answer instanceof Answer.Unanswered unanswered) {
      heading(unanswered.kind(), answer);
      json.writeStringField("unanswered", unanswered.reason());
    }
  }

  private void heading(String kind, Answer answer) throws IOException {
    json.writeStringField("kind", kind);
    json.writeStringField("label", answer.label());
  }

  private void figure(Answer.Figure figure) throws IOException {
    boolean counted = figure.kind() == Answer.Kind.CHANCE || figure.kind() == Answer.Kind.TIMES;
    exact("exact", figure.exact());
    estimate("simulated", figure.simulated(), counted);
    if (figure.caveat() != null) {
      json.writeStringField("caveat", figure.caveat());
    }
  }

  private void table(Answer.Table table) throws IOException {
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
      figure(figure);
      json.writeEndObject();
    }
  }

  private void comparison(Answer.Comparison comparison) throws IOException {
    Answer.Proof proof = comparison.exact();
    if (proof != null) {
      json.writeObjectFieldStart("exact");
      json.writeStringField("verdict", lower(proof.verdict()));
      exact("first", proof.first());
      exact("second", proof.second());
      json.writeEndObject();
    }
    Answer.Evidence evidence = comparison.simulated();
    if (evidence != null) {
      json.writeObjectFieldStart("simulated");
      json.writeStringField("verdict", lower(evidence.verdict()));
      json.writeNumberField("trials", evidence.trials());
      json.writeStringField("within", evidence.within().toString());
      estimate("first", evidence.first(), true);
      estimate("second", evidence.second(), true);
      estimate("difference", evidence.difference(), false);
      json.writeEndObject();
    }
  }

  private void ways(Answer.Ways ways) throws IOException {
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
    if (outcome instanceof Outcome.Joint joint) {
      outcomes(joint.parts());
    } else if (outcome instanceof Outcome.Truth truth) {
      json.writeBoolean(truth.value());
    } else if (outcome instanceof Outcome.Numeric number && number.denominator() == 1) {
      json.writeNumber(number.numerator());
    } else {
      json.writeString(outcome.text());
    }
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

  private static String lower(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
