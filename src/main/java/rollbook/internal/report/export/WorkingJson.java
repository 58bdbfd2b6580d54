package rollbook.internal.report.export;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.math.BigInteger;
import java.util.List;
import rollbook.internal.answer.Fraction;
import rollbook.internal.answer.Working;
import rollbook.internal.report.export.JsonReport.Fields;

/** The fields of a sample space, a tree or lines of working. Chances are in lowest terms here. */
record WorkingJson(JsonGenerator json) implements Working.Visitor<Fields> {
  @Override
  public Fields sampleSpace(Working.SampleSpace space) {
    return new Fields(
        "sample_space",
        () -> {
          texts("stages", space.stages());
          json.writeArrayFieldStart("outcomes");
          for (Working.Sample sample : space.outcomes()) {
            json.writeStartObject();
            texts("faces", sample.faces());
            json.writeStringField("value", sample.value());
            end(sample.chance(), sample.marked());
          }
          json.writeEndArray();
          texts("summary", space.summary());
        });
  }

  @Override
  public Fields tree(Working.Tree tree) {
    return new Fields(
        "tree",
        () -> {
          texts("stages", tree.stages());
          branches(tree.branches());
          texts("summary", tree.summary());
        });
  }

  private void branches(List<Working.Branch> branches) throws IOException {
    json.writeArrayFieldStart("branches");
    for (Working.Branch branch : branches) {
      json.writeStartObject();
      json.writeStringField("label", branch.label());
      branches(branch.next());
      end(branch.chance(), branch.marked());
    }
    json.writeEndArray();
  }

  @Override
  public Fields lines(Working.Lines lines) {
    return new Fields("working", () -> texts("lines", lines.lines()));
  }

  private void end(String chance, boolean marked) throws IOException {
    String[] parts = (chance + "/1").split("/", -1);
    json.writeStringField(
        "chance", Fraction.of(new BigInteger(parts[0]), new BigInteger(parts[1])).toString());
    json.writeBooleanField("marked", marked);
    json.writeEndObject();
  }

  private void texts(String name, List<String> texts) throws IOException {
    json.writeFieldName(name);
    json.writeArray(texts.toArray(String[]::new), 0, texts.size());
  }
}
